#pragma once

#include "core/flips.hpp"
#include "terrain/field.hpp"

namespace ecotone {

/// The points that define the terrain of `tiles`: their cells, corners or sides.
PointSet tiles_to_points(Scheme scheme, const PointSet& tiles);

/// The cell or corner that contains `position`, in tiles.
inline Point get_point_at(Scheme scheme, Vec position) {
    return scheme == Scheme::corners ? position.round_to_point() : position.floor_to_point();
}

/// The terrain that a path layer displays at `tile`: the most senior on its sides.
inline Terrain get_path_terrain(const TerrainField& field, Point tile) {
    return std::ranges::max(field.get_neighborhood(tile).neighbors);
}

/// Converts an offset in tiles to an offset in points.
Point to_point_offset(Scheme scheme, Point tile_offset);

/// The position of `point` after flipping a map of `size_in_tiles`.
Point flip_point(Scheme scheme, Point point, Flips flips, Size size_in_tiles);
PointSet flip_points(Scheme scheme, const PointSet& points, Flips flips, Size size_in_tiles);

/// An arbitrary scheme with one point per tile.
inline constexpr Scheme cell_scheme = Scheme::blob;

} // namespace ecotone
