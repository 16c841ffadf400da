#include "render/tile_painter.hpp"

#include "render/sprite.hpp"

namespace ecotone {

TilePainter::TilePainter(std::unique_ptr<TileSource> source, Projection projection,
                         std::shared_ptr<TilePatchCache> patches)
    : source_(std::move(source)), projection_(projection), patches_(std::move(patches)),
      overview_(source_->size()) {}

std::optional<Rect> TilePainter::update(const Layer& layer) {
    return source_->update(layer).transform([this](const std::vector<Rect>& dirty_rects) {
        Rect dirty_cells;
        for (const Rect rect : dirty_rects) {
            overview_.invalidate(rect);
            dirty_cells = dirty_cells | rect;
        }
        return projection_.get_pixel_bounds(dirty_cells);
    });
}

bool TilePainter::draw(const Surface& surface) {
    constexpr double min_tile_pixels = 2;
    const Vec cell_size = projection_.get_cell_size() * surface.zoom;
    if (std::min(cell_size.x, cell_size.y) >= min_tile_pixels) {
        return source_->is_dense() ? draw_dense_tiles(surface, cell_size) : draw_instances(surface);
    }
    overview_.draw(surface, cell_size, source_->make_color_sampler([this](TileId tile) {
        return patches_->get_mean_color(tile);
    }));
    return false;
}

bool TilePainter::draw_dense_tiles(const Surface& surface, Vec cell_size) {
    bool has_animation = false;
    std::vector<TileId> row;
    draw_patch_grid(surface, source_->size(), cell_size, patches_->prepare_pool(cell_size),
                    [&](Point first, std::span<PatchPool::Patch> patches) {
                        const Size size{int(patches.size()), 1};
                        row.resize(patches.size());
                        source_->read_tiles(Rect::from_origin_size(first, size),
                                            make_grid_view(row, size));
                        has_animation |= patches_->get_patches(row, surface.time_ms, patches);
                    });
    return has_animation;
}

bool TilePainter::draw_instances(const Surface& surface) {
    const Atlas& atlas = *source_->get_atlas();
    bool has_animation = false;
    std::map<std::pair<TileId, Flips>, Sprite> sprites;
    const auto draw_row = [&](std::span<const TileInstance> instances) {
        for (const TileInstance& instance : instances) {
            const TileId frame = surface.time_ms
                                     ? atlas.get_frame_at(instance.tile, *surface.time_ms)
                                     : instance.tile;
            has_animation |= frame != instance.tile;
            const std::pair key(frame, instance.flips);
            if (!sprites.contains(key)) {
                sprites.emplace(key, atlas.render_tile(frame).get_flipped(instance.flips));
            }
            sprites.at(key).draw(surface.with_opacity(instance.opacity),
                                 instance.get_frame(projection_));
        }
    };
    const Rect cells = projection_.get_overlapping_cells(surface.get_visible_layer_rect());
    source_->for_each_instance_row(cells & Rect::from_size(source_->size()), projection_, draw_row);
    return has_animation;
}

} // namespace ecotone
