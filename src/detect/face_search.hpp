#pragma once

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"
#include "tileset/features.hpp"

#include <set>

namespace ecotone {

/// Labels `wall` by position, as a face of its height on sheet 0. One column is all middle; two
/// are the ends.
Face label_face(Rect wall);

/// Finds the rows of wall that continue the south edge of `blob_cells`, on sheet 0. Returns a
/// height of 0 if there are none.
Face find_face(EdgeCache& edges, const KeyedCells& blob_cells, const std::set<Point>& used_cells);

/// A pack may draw only the bottom row of a wall again, for another ground. If `face` is one row
/// of the same material as `donor`, it takes the upper rows and the height of `donor`.
void share_upper_rows(Face& face, const Face& donor, const EdgeCache& edges);

} // namespace ecotone
