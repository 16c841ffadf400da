#pragma once

#include "formats/tiled/read/tile_resolver.hpp"

#include <bitset>

namespace ecotone::tiled {

/// A set of Wang color indices. Index 0 is "no terrain".
using WangColorSet = std::bitset<256>;

/// A Wang set with properties inferred from its tiles: the scheme, the transparent colors and the
/// available transitions.
class TerrainSet {
public:
    struct Tile {
        ResolvedTile resolved_tile;
        /// Wang color per direction. `center` is unused.
        Pattern labels;
        /// The scheme cannot represent its labels, so it is not a valid variant.
        bool is_irregular = false;

        WangColorSet get_colors() const;
    };

    /// Keeps only the tiles that are drawn at `cell_size`.
    TerrainSet(const SourceTileset& tileset, const WangSet& set, Size cell_size,
               Diagnostics& diagnostics);

    const SourceTileset& get_tileset() const { return *tileset_; }
    const WangSet& get_wang_set() const { return *set_; }
    /// `paths` for an edge set.
    Scheme get_scheme() const { return scheme_; }
    /// Keyed by tile id.
    const std::map<int, Tile>& get_tiles() const { return tiles_; }
    /// Returns null if the tile is not in this set.
    const Tile* find_tile(const ResolvedTile& resolved_tile) const;

    /// Whether a tile has only `color`. Always true for "no terrain".
    bool has_fill_tile(Terrain color) const { return fill_colors_[color]; }
    /// Number of distinct transition tiles between two colors; if transitions are directed, with
    /// `upper_color` on top.
    int get_transition_count(int upper_color, int lower_color) const {
        return transition_counts_[upper_color * get_color_count() + lower_color];
    }
    /// Whether the transitions, instead of the list order, determine which terrain is on top.
    bool has_directed_transitions() const { return scheme_ == Scheme::blob; }
    int get_color_count() const { return int(set_->colors.size()); }
    /// Connected components of the transition graph, largest first. Isolated colors join the
    /// largest.
    const std::vector<WangColorSet>& get_groups() const { return groups_; }

private:
    void merge_transparent_colors(Diagnostics& diagnostics);
    void choose_scheme();
    void count_transitions();
    void find_groups();

    const SourceTileset* tileset_;
    const WangSet* set_;
    Scheme scheme_ = Scheme::corners;
    std::map<int, Tile> tiles_;
    WangColorSet fill_colors_{1};
    std::vector<int> transition_counts_;
    std::vector<WangColorSet> groups_;
};

/// Returns the indices in ascending order.
std::vector<Terrain> to_color_indices(const WangColorSet& colors);

} // namespace ecotone::tiled
