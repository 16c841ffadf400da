#pragma once

#include "terrain/field.hpp"

namespace ecotone {

/// The path-layer points that a stroke from tile `start` to tile `end` crosses.
PointSet get_crossed_sides(Point start, Point end);
/// The sides shared by two of `tiles`; painting them connects all adjacent tiles.
PointSet get_shared_sides(const PointSet& tiles);
/// All four sides of each tile.
PointSet get_all_sides(const PointSet& tiles);

} // namespace ecotone
