#pragma once

// Block art, such as a platformer's ground or a room's wall, fills its cells and ends in an
// outline. Other art has its border near the middle of a tile, and a background beyond it.

#include "detect/block_analysis.hpp"
#include "detect/keyed_cells.hpp"

#include <set>

namespace ecotone {

/// Analyzes a block of any layout but `base-n`, and finds whether it is block art and has a face.
/// `used_cells` are the cells of the sheet's blocks.
BlockAnalysis analyze_block_art(const Sheet& sheet, EdgeCache& edges, const PlacedBlock& block,
                                const std::set<Point>& used_cells);

/// Reads a corner block as a `blob` block. A ring around
/// a pit becomes the raised terrain outside it.
BlockAnalysis convert_to_blob(const Sheet& sheet, EdgeCache& edges, const BlockAnalysis& analysis);

/// True if the north and south edge tiles among the `blob` `cells` have the same mean color, unlike
/// those of a platformer's ground.
bool has_top_like_bottom(const Sheet& sheet, const KeyedCells& cells);

/// True for block art that is walked on: its top is like its bottom, and unlike a wall it has a
/// plain fill, and neither its fill nor its outline is dark or white.
bool is_top_down_floor(const Sheet& sheet, const KeyedCells& cells);

} // namespace ecotone
