#include "detect/edge_cache.hpp"

namespace ecotone {
namespace {

constexpr std::int64_t max_entry_count = 4'096;

/// Beyond this, two colors are simply different.
constexpr int max_color_difference = 96;

double measure_segment_difference(std::span<const Color, 4> a, std::span<const Color, 4> b) {
    const auto measure = [](Color first, Color second) {
        return std::min(compute_color_difference(first, second), max_color_difference);
    };
    ColorAccumulator a_sum;
    ColorAccumulator b_sum;
    int difference_sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        difference_sum += measure(a[i], b[i]);
        a_sum.add(a[i]);
        b_sum.add(b[i]);
    }
    return (difference_sum / 4.0 + measure(a_sum.get_mean(), b_sum.get_mean())) / 2;
}

} // namespace

double measure_edge_difference(const EdgeSignature& a, const EdgeSignature& b) {
    const auto a_colors = a.get_colors();
    const auto b_colors = b.get_colors();
    const std::span a_span(a_colors);
    const std::span b_span(b_colors);
    return (measure_segment_difference(a_span.first<4>(), b_span.first<4>()) +
            measure_segment_difference(a_span.last<4>(), b_span.last<4>())) /
           2;
}

EdgeSignature EdgeSignature::from_image(const Image& image, Rect area, Direction side, int depth) {
    std::array<Color, segment_count> colors;
    sample_edge(image, area, side, colors, depth);
    return std::bit_cast<EdgeSignature>(colors);
}

EdgeCache::EdgeCache(const Image& image, const SheetGrid& grid)
    : image_(image), grid_(grid), grid_size_(grid.get_size_in_cells(image.size())),
      entries_(std::bit_ceil(std::size_t(std::min(grid_size_.get_area(), max_entry_count)))) {}

const TileProfile& EdgeCache::get_profile(Point cell, Flips flips) {
    const int index = (cell.y * grid_size_.width + cell.x) * 8 + int(flips.to_bits());
    if (const auto it = profiles_.find(index); it != profiles_.end()) {
        return it->second;
    }
    TileProfile profile =
        flips == Flips{} ? TileProfile::from_image(image_, grid_.get_cell_rect(cell))
                         : TileProfile::from_pixels(get_profile(cell).pixels.get_flipped(flips));
    return profiles_.emplace(index, std::move(profile)).first->second;
}

EdgeSignature EdgeCache::sample_signature(Point cell, const EdgeLocation& location) const {
    const Rect tile = grid_.get_cell_rect(cell);
    // The outermost pixels may be only an outline in the fill color, so sample a band.
    const int tile_extent = to_offset(location.side).x != 0 ? tile.width : tile.height;
    return EdgeSignature::from_image(
        image_, location.quarter ? get_quarter_rect(tile, *location.quarter) : tile, location.side,
        (tile_extent + 4) / 8);
}

} // namespace ecotone
