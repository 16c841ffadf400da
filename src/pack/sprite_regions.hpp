#pragma once

#include "tileset/sheet.hpp"

namespace ecotone {

/// Returns the bounds of the free-standing sprites in `image`, in row-major order. Sprites that
/// touch are separated at the cell borders of `grid` where their art does not continue. Tiles, and
/// parts that are cut off at a cell border, are omitted.
std::vector<Rect> find_sprite_regions(const Image& image, const SheetGrid& grid);

} // namespace ecotone
