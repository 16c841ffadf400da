#pragma once

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"

#include <set>

namespace ecotone {

/// Returns `examples`, which have `blob` keys, with the tiles of `area` that draw the keys that
/// they lack: inner corners, strips, the isolated tile, and the rest of a full set. A key that
/// `transforms` supplies is not lacking. Of `used_cells`, only inner corners and fills are taken.
KeyedCells complete_patch(EdgeCache& edges, const KeyedCells& examples, Transforms transforms,
                          Rect area, const std::set<Point>& used_cells = {});

} // namespace ecotone
