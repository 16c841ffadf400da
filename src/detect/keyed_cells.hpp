#pragma once

#include "detect/detect.hpp"

#include <map>

namespace ecotone {

/// Maps sheet cells to keys.
using KeyedCells = std::map<Point, Key>;

inline constexpr Key blob_fill_key = side_bits | corner_bits;

/// The `blob` key of a tile whose terrain ends at `first` and `second`, and continues elsewhere.
constexpr Key make_border_key(Direction first, std::optional<Direction> second = {}) {
    return to_blob_key(blob_fill_key & ~to_bit(first) & ~to_bit(second.value_or(first)));
}

/// False for the tiles of shapes that are one cell wide, which `corners` cannot draw.
bool has_corner_equivalent(Key blob_key);

/// The `blob` keys of a `blob` or corner block. A corner tile continues at each side that touches
/// one of its corners; one without corners is omitted.
KeyedCells get_blob_cells(const PlacedBlock& block);

/// The first cell that has `key`.
std::optional<Point> find_cell(const KeyedCells& cells, Key key);

Rect compute_bounds(const KeyedCells& cells);

/// A block with a synthesized layout. `cells` has keys of `scheme`.
PlacedBlock make_gathered_block(const KeyedCells& cells, Scheme scheme);

/// A `corners` block of those `blob_cells` that have a corner equivalent.
PlacedBlock make_corner_block(const KeyedCells& blob_cells);

/// Labels a rectangle by its outline. The corner cells are those of `bounds`; the edges and the
/// fill are in the row and the column of `center`, unless those are the outermost ones.
KeyedCells label_patch(Rect bounds, Point center);

} // namespace ecotone
