#pragma once

#include "image/image.hpp"

namespace ecotone::generator {

/// Converts `texture` to one seamless tile. It is repeated if its size divides `tile_size`, and
/// scaled otherwise. Opposite sides that do not match are then blended.
Image make_tileable(const Image& texture, Size tile_size);

} // namespace ecotone::generator
