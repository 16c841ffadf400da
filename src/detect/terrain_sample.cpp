#include "detect/terrain_sample.hpp"

#include "detect/edges.hpp"

namespace ecotone {

TerrainSample TerrainSample::from_colors(std::span<const Color> colors) {
    // The median rejects outlines and outliers. The mean of the remaining colors is more stable for
    // textures.
    constexpr int outlier_threshold = 56;
    const Color median = compute_median_color(colors);
    ColorAccumulator inlier_sum;
    int deviation_sum = 0;
    for (const Color color : colors) {
        inlier_sum.add(compute_color_difference(color, median) < outlier_threshold ? color
                                                                                   : median);
        deviation_sum += std::min(compute_color_difference(color, median), outlier_threshold);
    }
    return {inlier_sum.get_mean(), deviation_sum / std::max(int(colors.size()), 1)};
}

TerrainSample TerrainSample::from_tile_edges(const Image& tile) {
    std::vector<Color> colors;
    for (const Direction side : sides) {
        std::ranges::copy(sample_edge_middle(tile, side), std::back_inserter(colors));
    }
    return from_colors(colors);
}

bool TerrainSample::matches(const TerrainSample& other) const {
    return compute_color_difference(color, other.color) <=
           10 + std::min(deviation, other.deviation);
}

std::vector<Color> sample_edge_middle(const Image& tile, Direction side) {
    std::array<Color, 32> edge;
    sample_edge(tile, tile.get_bounds(), side, edge);
    return {edge.begin() + edge.size() / 4, edge.end() - edge.size() / 4};
}

int measure_border_depth(const Image& tile, Direction side, const TerrainSample& background,
                         bool is_inverted) {
    const auto is_outer = [&](Color color) {
        return is_inverted != (color.a < 128 || compute_color_difference(color, background.color) <=
                                                    16 + 2 * background.deviation);
    };
    const int max_depth = std::min(tile.get_width(), tile.get_height()) / 2;
    int depth = 0;
    for (; depth < max_depth; ++depth) {
        const Point normal = to_offset(side);
        const Image remaining_image = tile.get_cropped(
            tile.get_bounds().get_translated({-normal.x * depth, -normal.y * depth}));
        const std::vector<Color> line = sample_edge_middle(remaining_image, side);
        if (2 * std::ranges::count_if(line, is_outer) <= std::ssize(line)) {
            break;
        }
    }
    return depth;
}

int measure_nonuniformity(const Image& tile) {
    constexpr int region_count = 3;
    const auto [width, height] = tile.size();
    const Color tile_mean = tile.compute_mean_color();
    int max_difference = 0;
    for_each_point(Rect::from_size({region_count, region_count}), [&](Point p) {
        const Rect region =
            Rect::from_edges(p.x * width / region_count, p.y * height / region_count,
                             (p.x + 1) * width / region_count, (p.y + 1) * height / region_count);
        max_difference = std::max(
            max_difference,
            compute_color_difference(tile.get_cropped(region).compute_mean_color(), tile_mean));
    });
    return max_difference;
}

bool is_uniform_tile(const Image& tile) {
    return tile.is_opaque() && measure_nonuniformity(tile) <= 32;
}

} // namespace ecotone
