#include "render/tile_patch_cache.hpp"

#include "image/blend.hpp"

namespace ecotone {
namespace {

constexpr std::size_t max_patch_bytes = std::size_t{256} << 20;

template <class T>
T& get_or_grow(std::vector<T>& items, TileId tile) {
    if (tile >= items.size()) {
        items.resize(std::size_t{tile} + 1);
    }
    return items[tile];
}

} // namespace

TilePatchCache::TilePatchCache(std::shared_ptr<Atlas> atlas)
    : atlas_(std::move(atlas)), full_size_{PatchPool(atlas_->get_tile_size())},
      downscaled_{PatchPool()} {}

const PatchPool& TilePatchCache::prepare_pool(Vec cell_size) {
    const Size full_size = atlas_->get_tile_size();
    if (full_size_.pool.get_byte_count() > max_patch_bytes) {
        full_size_ = {PatchPool(full_size)};
    }
    const Size size{std::min(int(std::ceil(cell_size.x)), full_size.width),
                    std::min(int(std::ceil(cell_size.y)), full_size.height)};
    is_downscaling_ = size != full_size;
    if (is_downscaling_ &&
        (size != downscaled_.pool.size() || downscaled_.pool.get_byte_count() > max_patch_bytes)) {
        downscaled_ = {PatchPool(size)};
    }
    return is_downscaling_ ? downscaled_.pool : full_size_.pool;
}

bool TilePatchCache::get_patches(std::span<const TileId> tiles, std::optional<std::int64_t> time_ms,
                                 std::span<PatchPool::Patch> out) {
    const std::vector<Entry>& entries = (is_downscaling_ ? downscaled_ : full_size_).entries;
    bool any_animated = false;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const TileId tile = tiles[i];
        const Entry& entry = tile < entries.size() && entries[tile].is_cached
                                 ? entries[tile]
                                 : get_display_entry(tile);
        if (entry.is_animated && time_ms) {
            any_animated = true;
            out[i] = get_display_entry(atlas_->get_frame_at(tile, *time_ms)).patch;
        } else {
            out[i] = entry.patch;
        }
    }
    return any_animated;
}

Color TilePatchCache::get_mean_color(TileId tile) {
    std::optional<Color>& cached_color = get_or_grow(mean_colors_, tile);
    if (!cached_color) {
        cached_color = premultiply_alpha(atlas_->render_tile(tile).compute_mean_color());
    }
    return *cached_color;
}

const TilePatchCache::Entry& TilePatchCache::get_full_size_entry(TileId tile) {
    Entry& entry = get_or_grow(full_size_.entries, tile);
    if (!entry.is_cached) {
        entry = {
            full_size_.pool.add_patch(premultiply_alpha(atlas_->render_tile(tile)).get_pixels()),
            true, !atlas_->get_tile(tile).frames.empty()};
    }
    return entry;
}

const TilePatchCache::Entry& TilePatchCache::get_display_entry(TileId tile) {
    if (!is_downscaling_) {
        return get_full_size_entry(tile);
    }
    Entry& entry = get_or_grow(downscaled_.entries, tile);
    if (!entry.is_cached) {
        entry = get_full_size_entry(tile);
        if (entry.patch.offset != PatchPool::Patch::no_offset) {
            Image downscaled_image(downscaled_.pool.size());
            downscale_pixels(full_size_.pool.get_pixels(entry.patch).data(), full_size_.pool.size(),
                             downscaled_image.get_pixels().data(), downscaled_image.size());
            entry.patch = downscaled_.pool.add_patch(downscaled_image.get_pixels());
        }
    }
    return entry;
}

} // namespace ecotone
