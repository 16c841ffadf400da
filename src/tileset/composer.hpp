#pragma once

#include "tileset/drawn_tile_index.hpp"

namespace ecotone {

/// How a tile was produced, in descending order of quality.
enum class TileOrigin {
    /// Drawn by the artist, as a whole tile or as the quarters or pieces of its layout.
    drawn,
    /// Composited from transparent transition sets.
    stacked,
    /// Assembled from parts of other tiles.
    assembled,
    /// Partly or fully a terrain's solid color, because no art exists.
    flat,
};

struct Variant {
    Recipe recipe{};
    double weight = 1;
    TileOrigin origin = TileOrigin::drawn;
    /// The sheet tile that a pin refers to, if this variant comes from a single tile.
    SheetTile source{};
    /// Drawn without the junior's fill as a background.
    bool is_exact = false;
    /// The number of leading pieces of `recipe` that are the junior's art.
    int background_piece_count = 0;
};

using Variants = std::vector<Variant>;

/// The variant with the highest weight.
const Variant& get_dominant_variant(const Variants& variants);

/// Looks up or synthesizes the art for any pattern, so that no position is blank.
class TileComposer {
public:
    TileComposer(TilesetPtr tileset, Scheme scheme);

    const Tileset& get_tileset() const { return *tileset_; }
    Scheme get_scheme() const { return scheme_; }
    const TerrainRules& get_rules() const { return rules_; }
    const DrawnTileIndex& get_tile_index() const { return tile_index_; }

    /// Returns at least one variant. The empty terrain has one, with an empty recipe.
    Variants compose(const Pattern& pattern);

    /// The variants for `key` in the transition set of `terrain`, without a background. Returns at
    /// least one. See `Block::against`.
    Variants get_transition_variants(Terrain terrain, Key key, std::optional<Terrain> against = {});
    /// Only the sheet tiles drawn for `pattern`; may be empty.
    Variants get_drawn_variants(const Pattern& pattern) const;

    /// Removes the pieces under the last whole opaque one.
    void remove_hidden_pieces(Recipe& recipe);

private:
    Variants compose_fill(Terrain terrain);
    Variants compose_cell(const Pattern& pattern);
    /// Empty unless the center has a block against one of its neighbors.
    Variants compose_further_borders(const Pattern& pattern, Key key);
    Variants compose_corners(const Pattern& pattern);
    Variants compose_overlay(const Pattern& pattern);
    Variants compose_path(const Pattern& pattern);

    bool has_block_against(Terrain terrain, Terrain other) const;
    Pattern get_transition_pattern(Terrain terrain, Key key,
                                   std::optional<Terrain> against = {}) const;
    Variants assemble_from_layout_quarters(Terrain terrain, Key key,
                                           std::optional<Terrain> against) const;
    Variant assemble_from_donor_quarters(Terrain terrain, Key key, std::optional<Terrain> against);
    Variant assemble_from_triangles(const Pattern& pattern);
    Variant make_flat_variant(Terrain terrain, Key key) const;
    /// Prepends the background to each variant of `foreground` that is neither exact nor opaque.
    Variants add_background(Variants foreground, const std::function<Variants()>& get_background);
    bool is_recipe_opaque(const Recipe& recipe);

    TilesetPtr tileset_;
    Scheme scheme_;
    TerrainRules rules_;
    DrawnTileIndex tile_index_;
    std::map<Piece, bool> opacity_cache_;
    /// Drawn patterns, indexed by side signature. Built on first use.
    std::unordered_map<std::uint32_t, std::vector<Pattern>> patterns_by_side_;
};

} // namespace ecotone
