#include "render/overview.hpp"

#include "render/renderer.hpp"

#include <ranges>

namespace ecotone {
namespace {

constexpr std::size_t max_overview_bytes = std::size_t{48} << 20;

Rect scale_to_level(Rect tiles, int level) {
    const int round_up = (1 << level) - 1;
    return Rect::from_edges(tiles.x >> level, tiles.y >> level,
                            (tiles.get_right() + round_up) >> level,
                            (tiles.get_bottom() + round_up) >> level);
}

void average_rows(std::span<Color> row, const Color* other_row) {
    auto* row_bytes = reinterpret_cast<std::uint8_t*>(row.data());
    std::transform(row_bytes, row_bytes + row.size_bytes(),
                   reinterpret_cast<const std::uint8_t*>(other_row), row_bytes,
                   [](std::uint8_t a, std::uint8_t b) { return std::uint8_t((a + b + 1) / 2); });
}

} // namespace

void Overview::invalidate(Rect tiles) {
    for (auto&& [level, pages] : std::views::enumerate(pages_)) {
        const Rect pixels = scale_to_level(tiles, int(level));
        const Rect indices = get_overlapping_chunks(pixels);
        for (int y = indices.y; y < indices.get_bottom() && !pages.empty(); ++y) {
            for (auto& [index, page] :
                 std::ranges::subrange(pages.lower_bound({indices.x, y}),
                                       pages.lower_bound({indices.get_right(), y}))) {
                page.dirty_rect =
                    page.dirty_rect |
                    (pixels.get_translated({-index.x * page_side, -index.y * page_side}) &
                     Rect::from_size(pool_.size()));
            }
        }
    }
}

void Overview::draw(const Surface& surface, Vec cell_size, const Sampler& sample) {
    if (pool_.get_byte_count() > max_overview_bytes) {
        *this = Overview(grid_size_);
    }

    // All levels together have fewer than twice the pages of level 0, plus one for each level.
    const auto page_count =
        std::size_t(get_overlapping_chunks(Rect::from_size(grid_size_)).size().get_area());
    pool_.reserve_bytes(
        std::min((2 * page_count + max_level) * chunk_area * sizeof(Color), max_overview_bytes));
    const int level =
        std::clamp(int(std::ceil(-std::log2(std::min(cell_size.x, cell_size.y)))), 0, max_level);
    static_assert(page_side == chunk_side);
    const Size page_grid_size =
        get_overlapping_chunks(scale_to_level(Rect::from_size(grid_size_), level)).size();
    draw_patch_grid(surface, page_grid_size, cell_size * double(page_side << level), pool_,
                    [&](Point index, std::span<PatchPool::Patch> patches) {
                        for (PatchPool::Patch& patch : patches) {
                            Page& page = pages_[level][index];
                            if (!page.dirty_rect.empty()) {
                                refresh_page(page, level, index, sample, surface.refresh_budget);
                            }
                            patch = page.patch;
                            ++index.x;
                        }
                    });
}

void Overview::refresh_page(Page& page, int level, Point index, const Sampler& sample,
                            RefreshBudget* budget) {
    // A new page has no pixels to show in the meantime.
    if (!std::exchange(page.is_new, false) && budget != nullptr) {
        if (budget->pixel_count <= 0) {
            budget->is_exceeded = true;
            return;
        }
        budget->pixel_count -= page.dirty_rect.size().get_area();
    }
    const bool is_allocated = page.patch.offset != PatchPool::Patch::no_offset;
    Image new_image(is_allocated ? Size{} : pool_.size());
    const std::span<Color> pixels =
        is_allocated ? pool_.get_pixels(page.patch) : new_image.get_pixels();
    const Point corner{index.x * page_side, index.y * page_side};
    const Rect dirty_rect = std::exchange(page.dirty_rect, {});
    for (int y = dirty_rect.y; y < dirty_rect.get_bottom(); ++y) {
        const auto row = pixels.subspan(y * page_side + dirty_rect.x, dirty_rect.width);
        sample_row(level, corner + Point{dirty_rect.x, y}, row, sample);
        page.patch.opaque =
            page.patch.opaque && std::ranges::all_of(row, [](Color c) { return c.a == 255; });
    }
    if (!is_allocated) {
        page.patch = pool_.add_patch(pixels);
    }
}

/// Averages two samples on each pixel's diagonal, which reduces aliasing at constant cost per
/// pixel.
void Overview::sample_row(int level, Point first, std::span<Color> out,
                          const Sampler& sample) const {
    const int step = 1 << level;
    const Point corner{first.x * step, first.y * step};
    sample(corner + Point{step / 4, step / 4}, step, out);
    if (step > 1) {
        std::array<Color, page_side> second_samples;
        sample(corner + Point{step * 3 / 4, step * 3 / 4}, step,
               std::span(second_samples).first(out.size()));
        average_rows(out, second_samples.data());
    }
}

} // namespace ecotone
