#pragma once

#include "tileset/atlas.hpp"
#include "tileset/feature_finder.hpp"
#include "tileset/terrain_layer.hpp"
#include "tileset/tile_codes.hpp"

namespace ecotone {

/// Converts terrain to atlas tiles, one chunk at a time. Results are not cached.
class TilePicker {
public:
    explicit TilePicker(std::shared_ptr<Atlas> atlas)
        : atlas_(std::move(atlas)), feature_finder_(atlas_->get_tileset(), atlas_->get_scheme()) {}

    Atlas& get_atlas() const { return *atlas_; }
    const FeatureFinder& get_feature_finder() const { return feature_finder_; }
    /// True if any tile picked so far was near a raised or alias terrain.
    bool has_seen_features() const { return !feature_cache_.empty(); }

    /// Writes the tiles of `area`, which must be inside the map, to `output`.
    void pick_area(const TerrainLayer& layer, Rect area, GridView<TileId> output);
    TileId pick_tile(const TerrainLayer& layer, Point cell);
    /// Writes only `tiles`, which must be in one chunk, to the 64×64 array `chunk`.
    void pick_strips(const TerrainLayer& layer, std::span<const Strip> tiles, TileId* chunk);

private:
    void load_window(const TerrainField& field, Rect area);
    void pick_run(const TerrainLayer& layer, Point start, int count, TileId* output);
    void apply_pins(const TileGrid& pin_grid, Point start, int count, TileId* output);
    void apply_features(std::uint32_t seed, Point start, int count, TileId* output);
    Pattern get_pattern_at(Point tile) const;

    struct FeatureCacheEntry {
        FeatureFinder::Signature signature;
        TileId plain_tile = blank_tile;
        VariantSelector selector = VariantSelector::unresolved;
    };

    std::shared_ptr<Atlas> atlas_;
    FeatureFinder feature_finder_;
    /// Direct-mapped. Empty until a window has features.
    std::vector<FeatureCacheEntry> feature_cache_;
    /// The tile area last loaded, and the point area that it depends on.
    Rect area_;
    Rect window_area_;
    bool window_has_features_ = false;
    std::vector<Terrain> window_;
    std::vector<Terrain> juniors_;
    /// Rows of `code_stride_`, from the origin of `area_`.
    std::vector<TileCode> codes_;
    int code_stride_ = 0;
};

} // namespace ecotone
