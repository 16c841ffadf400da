#pragma once

// A platformer's ground is a fill and a top tile, which is the fill under a cap such as grass. Its
// other tiles are optional, and may lie anywhere on the sheet.

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"

namespace ecotone {

/// Returns a `blob` block for each ground. Several grounds may share a fill.
std::vector<PlacedBlock> find_grounds(const EdgeCache& edges);

} // namespace ecotone
