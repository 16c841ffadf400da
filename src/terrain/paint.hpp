#pragma once

#include "core/progress.hpp"
#include "terrain/field.hpp"

#include <functional>

namespace ecotone {

/// Sets `points` to `terrain` and adds the transition rings that keep every border legal.
/// Out-of-bounds points are ignored. Returns the changed points. Each ring is a cancellation point.
PointSet paint_terrain(TerrainGrid& grid, const TerrainRules& rules, Terrain terrain,
                       const PointSet& points, const Progress& progress = {});

/// Returns the subset of its argument that must not change.
using ProtectionFilter = std::function<PointSet(const PointSet&)>;

/// The subset of `points` that can be painted without a transition ring changing a protected point.
PointSet find_paintable_points(const TerrainGrid& grid, const TerrainRules& rules, Terrain terrain,
                               PointSet points, const ProtectionFilter& filter_protected,
                               const Progress& progress = {});

/// Both points of every border that `rules` forbids.
PointSet find_illegal_points(const TerrainGrid& grid, const TerrainRules& rules);
/// Limited to the borders that touch `area`.
PointSet find_illegal_points(const TerrainGrid& grid, const TerrainRules& rules, Rect area);

/// Makes `grid` legal by repainting each terrain's points over terrain 0, junior first. Returns the
/// changed points.
PointSet repair_borders(TerrainGrid& grid, const TerrainRules& rules);

} // namespace ecotone
