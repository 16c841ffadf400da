#pragma once

// A plateau is drawn as an example: a top, and the rows of wall under it. The wall is evidence
// enough for tops that are no patch: one without a fill tile or a north rim, or a ring of thin
// wall.

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"

#include <set>

namespace ecotone {

/// Returns a block for each top, under which `find_face` finds a face.
std::vector<PlacedBlock> find_plateaus(EdgeCache& edges, std::set<Point> used_cells);

} // namespace ecotone
