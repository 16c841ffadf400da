#pragma once

#include "map/tile_source.hpp"
#include "render/layer_painter.hpp"
#include "render/overview.hpp"
#include "render/tile_patch_cache.hpp"

namespace ecotone {

/// Draws any `TileSource`.
class TilePainter final : public LayerPainter {
public:
    /// `patches` must be for the atlas of `source`.
    TilePainter(std::unique_ptr<TileSource> source, Projection projection,
                std::shared_ptr<TilePatchCache> patches);

    std::optional<Rect> update(const Layer& layer) override;
    bool draw(const Surface& surface) override;

private:
    bool draw_dense_tiles(const Surface& surface, Vec cell_size);
    bool draw_instances(const Surface& surface);

    std::unique_ptr<TileSource> source_;
    Projection projection_;
    std::shared_ptr<TilePatchCache> patches_;
    Overview overview_;
};

} // namespace ecotone
