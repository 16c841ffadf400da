#pragma once

#include "grid/grid.hpp"

#include <vector>

namespace ecotone {

enum class BrushShape { round, square };

struct Brush {
    BrushShape shape = BrushShape::round;
    int size = 1;

    /// An even-sized brush has no center point and extends one point further right and down.
    PointSet rasterize_dab(Point position) const { return rasterize_stroke(position, position); }
    /// The points covered by sweeping the brush from `start` to `end`.
    PointSet rasterize_stroke(Point start, Point end) const;

    friend bool operator==(Brush, Brush) = default;
};

/// The points of an 8-connected line, in order, including `start` and `end`.
std::vector<Point> trace_line(Point start, Point end);
/// Like `trace_line`, with a point inserted at each diagonal step.
std::vector<Point> trace_4_connected_line(Point start, Point end);

/// The points of the line inside `area`. Time is proportional to `area`, not to the line's length.
PointSet rasterize_line(Point start, Point end, Rect area);
PointSet rasterize_ellipse(Rect bounds);

/// The 4-connected component of `region` that contains `start`.
PointSet find_connected_component(const PointSet& region, Point start);

/// The 4-connected region of points with the same value as `start`.
template <class T>
PointSet find_flood_region(const Grid<T>& grid, Point start) {
    if (!grid.get_bounds().contains(start)) {
        return {};
    }
    // Most regions are small, so start with a small search area and enlarge it while the region
    // touches its border.
    const auto matches_start_value = [value = grid.at(start)](T cell_value) {
        return cell_value == value;
    };
    for (int radius = chunk_side;; radius *= 4) {
        const Rect area = Rect::from_corners(start, start).get_expanded(radius) & grid.get_bounds();
        PointSet component =
            find_connected_component(grid.find_points(PointSet(area), matches_start_value), start);
        const Rect expanded_bounds = component.get_bounds().get_expanded(1) & grid.get_bounds();
        if ((expanded_bounds & area) == expanded_bounds) {
            return component;
        }
    }
}

} // namespace ecotone
