#pragma once

#include "render/patch_grid.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

/// Lazily rasterized atlas tiles, both at full size and downscaled to the current zoom to prevent
/// aliasing.
class TilePatchCache {
public:
    explicit TilePatchCache(std::shared_ptr<Atlas> atlas);

    const std::shared_ptr<Atlas>& get_atlas() const { return atlas_; }

    /// Selects the patch size for tiles of `cell_size` target pixels, and returns the pool for that
    /// size.
    const PatchPool& prepare_pool(Vec cell_size);
    /// Returns whether any of the tiles is animated.
    bool get_patches(std::span<const TileId> tiles, std::optional<std::int64_t> time_ms,
                     std::span<PatchPool::Patch> out);

    /// Premultiplied.
    Color get_mean_color(TileId tile);

private:
    struct Entry {
        PatchPool::Patch patch{};
        bool is_cached = false;
        bool is_animated = false;
    };
    struct Cache {
        PatchPool pool;
        std::vector<Entry> entries{};
    };

    const Entry& get_full_size_entry(TileId tile);
    const Entry& get_display_entry(TileId tile);

    std::shared_ptr<Atlas> atlas_;
    Cache full_size_;
    Cache downscaled_;
    bool is_downscaling_ = false;
    std::vector<std::optional<Color>> mean_colors_;
};

} // namespace ecotone
