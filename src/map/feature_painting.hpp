#pragma once

#include "tileset/terrain_layer.hpp"

#include <functional>

namespace ecotone {

// What a user's stroke means on a layer with faces and slopes. Pasting and moving bypass this.

using PaintFunction = std::function<void(Terrain, const PointSet&)>;

/// True if `points` all lie on openings, and `terrain` is terrain 0 or one that they are cut into.
bool is_opening_removal(const TerrainLayer& layer, Terrain terrain, const PointSet& points);

/// Calls `paint`, which may modify `layer`, with the terrains and points for a stroke of `terrain`:
/// - An opening is painted on the rims of the walls that `points` touch.
/// - A slope gains the points that connect its diagonal steps by their sides.
/// - With `removes_openings`, only the openings that `points` touch are replaced, by their walls.
///   It defaults to `is_opening_removal`.
///
/// Returns the reason if the stroke is an opening that paints nothing, and otherwise "".
std::string resolve_stroke(const TerrainLayer& layer, Terrain terrain, const PointSet& points,
                           const PaintFunction& paint, std::optional<bool> removes_openings = {});

/// Sweeps a diamond that is two points wide at its tips along the one-point `line`, so that the
/// outline of the result has no step that a slope cannot replace.
PointSet widen_slope_line(PointSet line, int brush_size);

/// Like `find_flood_region`, but the region of a terrain includes its openings and slopes.
PointSet find_terrain_region(const TerrainLayer& layer, Point start);
/// All points that `find_terrain_region` treats as equal to one of `terrain`.
PointSet find_terrain_points(const TerrainLayer& layer, Terrain terrain);

/// The faces and slope of `cell`, which must be inside the map. Needs no atlas.
CellFeatures find_cell_features(const TerrainLayer& layer, Point cell);

} // namespace ecotone
