#include "detect/tile_summary.hpp"

#include <ranges>

namespace ecotone {

TileSummary TileSummary::from_image(const Image& tile) {
    TileSummary summary;
    for (const Direction side : sides) {
        summary.edges[side] = EdgeSignature::from_image(tile, tile.get_bounds(), side, 1);
    }
    const auto [width, height] = tile.size();
    ColorAccumulator tile_sum;
    for (int row = 0; row < 4; ++row) {
        const Rect band = Rect::from_edges(0, row * height / 4, width, (row + 1) * height / 4);
        sample_edge(tile, band, north, summary.regions[row], band.height);
        for (const Color color : summary.regions[row]) {
            tile_sum.add(color);
        }
    }
    summary.mean = tile_sum.get_mean();
    return summary;
}

double TileSummary::measure_seam(Direction side, const TileSummary& neighbor) const {
    return measure_edge_difference(edges[side], neighbor.edges[get_opposite(side)]);
}

double TileSummary::measure_asymmetry(const TileSummary& other) const {
    int sum = 0;
    for_each_point({0, 0, 4, 4}, [&](Point p) {
        sum += compute_color_difference(regions[p.y][p.x], other.regions[p.y][3 - p.x]);
    });
    return sum / 16.0;
}

int TileSummary::measure_nonuniformity() const {
    return std::ranges::max(regions | std::views::join | std::views::transform([&](Color color) {
                                return compute_color_difference(color, mean);
                            }));
}

Color TileSummary::get_edge_color(Direction side) const {
    ColorAccumulator sum;
    for (const Color color : edges[side].get_colors()) {
        sum.add(color);
    }
    return sum.get_mean();
}

TileSummaries::TileSummaries(const EdgeCache& edges) : bounds_(edges.get_cell_bounds()) {
    for_each_point(bounds_, [&](Point cell) {
        summaries_.push_back(TileSummary::from_image(edges.get_tile_image(cell)));
    });
}

bool has_texture(const Image& tile) {
    const Rect interior =
        tile.get_bounds().get_expanded(-1 - std::min(tile.get_width(), tile.get_height()) / 8);
    // Horizontal and vertical lines change along one axis only, except where they meet.
    int change_count = 0;
    for_each_point(interior, [&](Point p) {
        const Color diagonal = tile[p + Point{1, 1}];
        const Color right = tile[p + Point{1, 0}];
        const Color below = tile[p + Point{0, 1}];
        change_count +=
            (tile[p] != right || below != diagonal) && (tile[p] != below || right != diagonal);
    });
    return 2 * change_count > interior.width;
}

Rect get_side_rect(const Image& tile, Direction side, int depth) {
    const auto [width, height] = tile.size();
    const Point normal = to_offset(side);
    return tile.get_bounds() & tile.get_bounds().get_translated(
                                   {normal.x * (width - depth), normal.y * (height - depth)});
}

} // namespace ecotone
