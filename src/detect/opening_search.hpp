#pragma once

#include "detect/edge_cache.hpp"
#include "tileset/tileset.hpp"

#include <set>

namespace ecotone {

/// Finds the stairs, the doorway and the waterfall that are drawn for the face of `terrain`, which
/// is on sheet 0. Without stairs, a plateau gets a ladder or else a ramp, so that its top can be
/// reached. Each opening has a name, a role, a collision kind and face art, but no junior.
std::vector<TerrainDefinition> find_openings(const EdgeCache& edges,
                                             const TerrainDefinition& terrain,
                                             const std::set<Point>& used_cells);

} // namespace ecotone
