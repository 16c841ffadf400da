#pragma once

#include "detect/color_histogram.hpp"
#include "detect/detect.hpp"
#include "detect/edge_cache.hpp"
#include "detect/terrain_sample.hpp"
#include "tileset/features.hpp"

namespace ecotone {

/// Measurements taken from the pixels of one block.
struct BlockAnalysis {
    /// Slots whose pixels contradict the layout are corrected.
    PlacedBlock block;
    /// Sample of the block's own terrain.
    TerrainSample fill{};
    /// Sample of the area outside that terrain's border.
    TerrainSample surround{};
    /// Representative color of the terrain, for legends.
    Color color{};
    /// Signatures of the continuous edges, by side and kind.
    std::map<std::pair<Direction, EdgeKind>, std::vector<EdgeSignature>> edge_signatures{};
    /// Sheet cells in which the block contains its background.
    std::vector<Point> background_cells{};
    /// Sample of that background; equals `surround` if `background_cells` is empty.
    TerrainSample background{};
    std::optional<int> border_inset{};
    /// Most of what lies outside the border is transparent.
    bool has_transparent_rim = false;
    /// See block_art.hpp.
    bool is_block_art = false;
    Face face{};
    /// Of the tiles that show the border.
    ColorHistogram border_colors{};

    /// True if the edges of the two blocks match each other as well as they match within a block.
    bool is_variant_of(const BlockAnalysis& other) const;
    /// True if the borders have different colors, so that they must not be mixed.
    bool is_recoloring_of(const BlockAnalysis& other) const {
        return border_colors.has_other_palette_than(other.border_colors);
    }
};

/// Supports every layout except `base-n`.
BlockAnalysis analyze_block(const Sheet& sheet, const PlacedBlock& block);

/// Returns the most uniform sheet tile that matches `analysis.surround` and is not a keyed tile of
/// the block. Ties go to the nearest tile.
std::optional<Point> find_background_tile(const Sheet& sheet, const BlockAnalysis& analysis);

} // namespace ecotone
