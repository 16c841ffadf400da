#pragma once

#include "tileset/sheet.hpp"

#include <span>
#include <vector>

namespace ecotone {

// A recoloring is art that a sheet repeats with the same shape in other colors.

/// The offsets, in cells, at which `sheet` has a recoloring of `cells`, in row-major order. The
/// recolorings overlap neither `cells` nor each other. Animation frames and copies are excluded,
/// because they have the same colors.
std::vector<Point> find_recolorings(const Sheet& sheet, std::span<const Point> cells);

/// The tiles of `cells`, moved by `offset`, as one column. Cells outside `sheet` are transparent.
Image stack_tiles(const Sheet& sheet, std::span<const Point> cells, Point offset = {});

} // namespace ecotone
