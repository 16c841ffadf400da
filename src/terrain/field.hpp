#pragma once

#include "grid/grid.hpp"
#include "terrain/pattern.hpp"

#include <optional>

namespace ecotone {

using TerrainGrid = Grid<Terrain>;

/// The size of the terrain grid for a map of `size_in_tiles`: one point per cell, or per tile
/// corner for `corners`. `paths` has two per corner: the side running south from it, then the side
/// running east.
Size to_point_grid_size(Scheme scheme, Size size_in_tiles);
Size to_tile_grid_size(Scheme scheme, Size size_in_points);

/// The point in a path layer's grid that stores `side` of `tile`.
constexpr Point get_side_point(Point tile, Direction side) {
    const Point corner = tile + Point{side == east ? 1 : 0, side == south ? 1 : 0};
    return {2 * corner.x + (side == north || side == south ? 1 : 0), corner.y};
}

/// A terrain grid and the scheme that maps it onto tiles.
struct TerrainField {
    Scheme scheme = Scheme::blob;
    TerrainGrid points{};
    /// The terrain of out-of-bounds points. If unset, coordinates are clamped to the edge.
    std::optional<Terrain> outside_terrain{};

    Size get_size_in_tiles() const { return to_tile_grid_size(scheme, points.size()); }

    /// `point` may be out of bounds.
    Terrain at(Point point) const;
    /// Copies `area`, which must overlap the map, to `output` in row-major order.
    void read_area(Rect area, Terrain* output) const;

    Pattern get_neighborhood(Point tile) const;
    /// The tiles whose neighborhood contains any of `changed_points`.
    PointSet get_dependent_tiles(const PointSet& changed_points) const;
    /// A rectangle that covers the tiles that depend on the points in `area`.
    Rect get_dependent_area(Rect area) const;

    friend bool operator==(const TerrainField&, const TerrainField&) = default;
};

/// The neighborhood of `tile`, sampled with `get_terrain(point)`.
template <class TerrainGetter>
Pattern read_neighborhood(Scheme scheme, Point tile, TerrainGetter get_terrain) {
    Pattern pattern;
    if (scheme == Scheme::paths) {
        for (const Direction side : sides) {
            pattern[side] = get_terrain(get_side_point(tile, side));
        }
        return pattern;
    }
    pattern.center = get_terrain(tile);
    for (const Direction direction : directions) {
        const Point offset = to_offset(direction);
        const Point corner_offset{std::max(offset.x, 0), std::max(offset.y, 0)};
        pattern[direction] =
            get_terrain(tile + (scheme == Scheme::corners ? corner_offset : offset));
    }
    return pattern;
}

} // namespace ecotone
