#pragma once

#include "map/tile_source.hpp"
#include "render/patch_grid.hpp"

#include <map>

namespace ecotone {

/// Mipmap of a layer, used when tiles are too small to draw individually. At level k one pixel
/// covers 2^k by 2^k tiles. Pages are created when first visible and updated in place.
class Overview {
public:
    /// Must give premultiplied colors.
    using Sampler = TileSource::ColorSampler;

    explicit Overview(Size grid_size) : grid_size_(grid_size) {}

    void invalidate(Rect tiles);
    /// `cell_size` is the size of a tile in target pixels.
    void draw(const Surface& surface, Vec cell_size, const Sampler& sample);

private:
    static constexpr int page_side = 64;
    static constexpr int max_level = 14;

    struct Page {
        PatchPool::Patch patch{};
        /// In page-local pixels.
        Rect dirty_rect{0, 0, page_side, page_side};
        bool is_new = true;
    };

    void refresh_page(Page& page, int level, Point index, const Sampler& sample,
                      RefreshBudget* budget);
    void sample_row(int level, Point first, std::span<Color> out, const Sampler& sample) const;

    Size grid_size_;

    PatchPool pool_{{page_side, page_side}};
    /// By level, then by page index.
    std::array<std::map<Point, Page>, max_level + 1> pages_;
};

} // namespace ecotone
