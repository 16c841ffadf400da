#pragma once

#include "tileset/composer.hpp"

namespace ecotone {

/// A tile's index in its atlas.
using TileId = std::uint32_t;
inline constexpr TileId blank_tile = 0;

struct Frame {
    TileId tile = blank_tile;
    int duration_ms = 0;
};

struct BakedTile {
    Variant variant{};
    /// Unset for an animation frame, and for a stamped or pinned tile that no pattern produced.
    std::optional<Pattern> pattern{};
    /// The frames follow the tile in the atlas.
    std::vector<Frame> frames{};
    /// Start time within the animation, if this tile is a frame.
    int start_ms = 0;
    /// The faces or slope drawn over the plain tile of `pattern`.
    CellFeatures features{};
    /// The tile that `features` are drawn over. If they hide it, any of the tiles that they hide.
    TileId plain_tile = blank_tile;
};

/// Handle to one pattern's weighted variants: the offset of its buckets (high 24 bits) and a mask
/// for the bucket index (low 8 bits). It is 32 bits wide so that lookups vectorize.
enum class VariantSelector : std::uint32_t { unresolved = 0 };

/// All tiles of a tileset, by `TileId`. The standard patterns come first, in a fixed order that is
/// independent of the map; other tiles are appended on first use. Pixels are rendered on demand.
/// Not thread-safe.
class Atlas {
public:
    /// Selected by an unresolved `VariantSelector`, until the retiler resolves it.
    static constexpr TileId pending_tile = ~TileId{0};

    Atlas(TilesetPtr tileset, Scheme scheme);

    const Tileset& get_tileset() const { return *tileset_; }
    const TerrainRules& get_rules() const { return composer_.get_rules(); }
    Scheme get_scheme() const { return scheme_; }
    Size get_tile_size() const { return tileset_->tile_size; }

    TileId get_tile_count() const { return TileId(tiles_.size()); }
    /// Appending a tile invalidates the reference.
    const BakedTile& get_tile(TileId id) const { return tiles_[id]; }
    Image render_tile(TileId id) const;
    /// The frame of tile `id` at `time_ms`, or `id` if it is not animated.
    TileId get_frame_at(TileId id, std::int64_t time_ms) const;

    /// `pattern` must be normalized with `normalize_pattern`.
    std::vector<TileId> get_variants(const Pattern& pattern);
    /// The variant with the highest weight.
    TileId get_dominant_variant(const Pattern& pattern);
    VariantSelector get_selector(const Pattern& pattern);
    /// Selects among the variants of `plain_tile` with `features` drawn in.
    VariantSelector get_selector(TileId plain_tile, const CellFeatures& features);

    /// The atlas tile for an unmodified sheet tile.
    TileId get_stamped_tile(SheetTile tile);
    /// The variant of `pattern` whose source is `pin`, or else the unmodified `pin`.
    TileId get_pinned_tile(const Pattern& pattern, SheetTile pin);

    /// The tile that `selector` selects for a position's `hash`.
    static TileId select_variant(const TileId* buckets, VariantSelector selector,
                                 std::uint32_t hash) {
        return buckets[(std::uint32_t(selector) >> 8) + (std::uint32_t(selector) & hash >> 24)];
    }
    const TileId* get_buckets() const { return buckets_.data(); }

    /// Lookup table indexed by `TileCode`. The retiler populates it lazily.
    std::span<VariantSelector> get_selector_table() { return selector_table_; }

private:
    struct Entry {
        std::vector<TileId> variants;
        VariantSelector selector = VariantSelector::unresolved;
    };

    struct FeatureKey {
        TileId plain_tile;
        CellFeatures features;
        friend bool operator==(const FeatureKey&, const FeatureKey&) = default;
    };
    struct FeatureKeyHash {
        std::size_t operator()(const FeatureKey& key) const;
    };

    VariantSelector create_selector(const std::vector<TileId>& variants);
    Entry& get_or_create_entry(const Pattern& pattern);
    TileId append_tile(Variant variant, const std::optional<Pattern>& pattern,
                       const CellFeatures& features = {}, TileId plain_tile = blank_tile);

    TilesetPtr tileset_;
    Scheme scheme_;
    TileComposer composer_;
    std::vector<BakedTile> tiles_{1};
    std::unordered_map<Pattern, Entry, PatternHash> entries_;
    std::unordered_map<std::uint64_t, TileId> stamped_tiles_;
    std::unordered_map<FeatureKey, VariantSelector, FeatureKeyHash> feature_selectors_;
    /// Plain tiles that a feature hides completely give the same tile.
    std::map<std::pair<Recipe, CellFeatures>, TileId> feature_tiles_;
    std::vector<TileId> buckets_{pending_tile};
    std::vector<VariantSelector> selector_table_;
};

/// Bakes one atlas per tileset and scheme, shared by all layers that use it.
class AtlasCache {
public:
    /// A cache miss evicts the atlases that have no other owner.
    std::shared_ptr<Atlas> get_atlas(const TilesetPtr& tileset, Scheme scheme);

private:
    std::map<std::pair<const Tileset*, Scheme>, std::shared_ptr<Atlas>> atlases_;
};

} // namespace ecotone
