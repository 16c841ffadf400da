#pragma once

#include "formats/map_format.hpp"

namespace ecotone {

/// Reads any supported image as terrain, and writes the rendered map as a PNG.
MapFormat make_image_format();

} // namespace ecotone
