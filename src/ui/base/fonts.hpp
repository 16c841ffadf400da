#pragma once

#include "io/assets.hpp"

namespace ecotone {

/// The text, heading and icon fonts embedded in the executable.
std::span<const EmbeddedFile> get_embedded_fonts();

} // namespace ecotone
