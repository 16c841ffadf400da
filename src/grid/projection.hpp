#pragma once

#include "core/geometry.hpp"

namespace ecotone {

/// Converts between cells and pixels, and defines the draw order. In an orthogonal grid the cell
/// (x, y) covers the cell positions from (x, y) to (x + 1, y + 1).
class Projection {
public:
    explicit Projection(Size tile_size) : tile_size_(tile_size) {}

    /// The size of one cell's bounding box, in pixels.
    Vec get_cell_size() const { return Vec::from_size(tile_size_); }

    Vec to_pixels(Vec cell_position) const { return cell_position * get_cell_size(); }
    /// The position of the origin of `cell`.
    Vec to_pixels(Point cell) const { return to_pixels(Vec::from_point(cell)); }
    Vec to_cells(Vec pixel_position) const { return pixel_position / get_cell_size(); }
    Point get_cell_at(Vec pixel_position) const {
        return to_cells(pixel_position).floor_to_point();
    }

    Rect get_pixel_bounds(Rect cells) const {
        return {cells.x * tile_size_.width, cells.y * tile_size_.height,
                cells.width * tile_size_.width, cells.height * tile_size_.height};
    }
    Size get_pixel_size(Size size_in_cells) const {
        return get_pixel_bounds(Rect::from_size(size_in_cells)).size();
    }

    /// The bounds of the cells that `pixels` overlaps, in a grid whose origin is at `grid_origin`.
    Rect get_overlapping_cells(Rect pixels, Vec grid_origin = {}) const {
        const Vec corner = Vec::from_point(pixels.get_origin()) - grid_origin;
        return Rect::from_extremes(to_cells(corner),
                                   to_cells(corner + Vec::from_size(pixels.size())));
    }

    /// Visits `cells` from back to front.
    template <class Visitor>
    void for_each_cell_in_draw_order(Rect cells, Visitor visit) const {
        for_each_point(cells, visit);
    }

    friend bool operator==(Projection, Projection) = default;

private:
    Size tile_size_;
};

} // namespace ecotone
