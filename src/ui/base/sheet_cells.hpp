#pragma once

#include "tileset/sheet.hpp"

namespace ecotone::ui {

/// The sheet cell that contains `pixel`. It may be outside the sheet.
inline Point pixel_to_sheet_cell(const SheetGrid& grid, Vec pixel) {
    const Vec pitch = Vec::from_size(grid.tile_size) + Vec{1, 1} * grid.spacing;
    return ((pixel - Vec::from_point(grid.margin)) / pitch).floor_to_point();
}

inline Rect sheet_cells_to_pixels(const SheetGrid& grid, Rect cells) {
    return grid.get_cell_rect(cells.get_origin()) |
           grid.get_cell_rect({cells.get_right() - 1, cells.get_bottom() - 1});
}

} // namespace ecotone::ui
