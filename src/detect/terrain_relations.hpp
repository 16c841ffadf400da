#pragma once

// The last steps of an import, which relate the terrains of a sheet to each other.

#include "detect/block_analysis.hpp"
#include "tileset/tileset.hpp"

#include <set>

namespace ecotone {

/// The analysis of each terrain's first block, by terrain; null for a terrain without blocks.
using TerrainAnalyses = std::vector<const BlockAnalysis*>;

/// Merges terrains that have the same fill and different juniors into one terrain, with a block
/// against each. Removes the merged entries from `analyses` too.
void merge_terrains_by_fill(Tileset& tileset, TerrainAnalyses& analyses);

/// Lets the terrains over nothing whose art has transparent rims lie on top of each other.
void stack_transparent_terrains(Tileset& tileset, const TerrainAnalyses& analyses);

/// Appends a slope terrain for each named terrain of block art that has slope tiles, a terrain for
/// each thin platform, which joins the block art, and one for a ladder.
void add_side_view_terrains(Tileset& tileset, const TerrainAnalyses& analyses, EdgeCache& edges,
                            const std::set<Point>& used_cells);

/// Appends a second level for each named plateau, and the openings of each face.
void add_raised_terrains(Tileset& tileset, const EdgeCache& edges, std::set<Point> used_cells);

} // namespace ecotone
