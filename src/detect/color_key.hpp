#pragma once

#include "image/image.hpp"

#include <optional>

namespace ecotone {

/// Detects the color key of a fully opaque image: magenta, or pure green or cyan if it frames the
/// whole image. Other colors are assumed to be art.
std::optional<Color> find_color_key(const Image& image);

} // namespace ecotone
