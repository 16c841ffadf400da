#include "detect/recolorings.hpp"

#include "detect/color_histogram.hpp"
#include "detect/edges.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// A palette swap keeps the detail, so this correlation of detail is sufficient.
constexpr double good_detail_correlation = 0.72;
/// Art with another texture qualifies by these correlations together.
constexpr double min_detail_correlation = 0.45;
constexpr double min_layout_correlation = 0.75;
constexpr int thumbnail_side = 4;

/// For each pixel, the local contrast. It saturates early, so it hardly depends on the palette.
using ContrastMap = std::vector<std::uint8_t>;

ContrastMap compute_contrast_map(const Image& image) {
    constexpr int max_contrast = 16;
    const auto [width, height] = image.size();
    ContrastMap contrasts;
    contrasts.reserve(image.get_pixels().size());
    for_each_point(image.get_bounds(), [&](Point p) {
        const auto get_contrast = [&](Point neighbor) {
            return std::min(compute_color_difference(premultiply_fast(image[p]),
                                                     premultiply_fast(image[neighbor])),
                            max_contrast);
        };
        contrasts.push_back(std::uint8_t(get_contrast({std::min(p.x + 1, width - 1), p.y}) +
                                         get_contrast({p.x, std::min(p.y + 1, height - 1)})));
    });
    return contrasts;
}

/// The mean colors of a grid of regions of `tile`, premultiplied.
std::vector<Color> compute_thumbnail(const Image& tile) {
    std::array<ColorAccumulator, std::size_t{thumbnail_side} * thumbnail_side> sums;
    for_each_point(tile.get_bounds(), [&](Point p) {
        sums[p.y * thumbnail_side / tile.get_height() * thumbnail_side +
             p.x * thumbnail_side / tile.get_width()]
            .add(premultiply_fast(tile[p]));
    });
    return sums | std::views::transform(&ColorAccumulator::get_mean) |
           std::ranges::to<std::vector>();
}

/// How far each of `colors` is from their median, which is the fill. Shows the layout of a block,
/// whatever its texture.
ContrastMap compute_distances_from_median(std::span<const Color> colors) {
    const Color median = compute_median_color(colors);
    ContrastMap distances;
    for (const Color color : colors) {
        distances.push_back(std::uint8_t(compute_color_difference(color, median)));
    }
    return distances;
}

/// Pearson's correlation coefficient of pairs of contrast maps.
class ContrastCorrelation {
public:
    ContrastCorrelation& add(const ContrastMap& first, const ContrastMap& second) {
        std::array<std::int64_t, 5> sums = sums_;
        for (std::size_t i = 0; i < first.size(); ++i) {
            const std::int64_t a = first[i];
            const std::int64_t b = second[i];
            sums = {sums[0] + a, sums[1] + b, sums[2] + a * a, sums[3] + b * b, sums[4] + a * b};
        }
        sums_ = sums;
        count_ += double(first.size());
        return *this;
    }

    /// 0 if either side is constant.
    double get_value() const {
        const auto get_covariance = [&](int product, int first, int second) {
            return double(sums_[product]) - double(sums_[first]) * double(sums_[second]) / count_;
        };
        return get_covariance(4, 0, 1) /
               std::sqrt(std::max(get_covariance(2, 0, 0) * get_covariance(3, 1, 1), 1.0));
    }

private:
    /// Of a, b, a², b² and ab.
    std::array<std::int64_t, 5> sums_{};
    double count_ = 0;
};

/// The offsets at which the shape of `cells` recurs, best first.
std::vector<Point> find_offsets_with_same_shape(const Sheet& sheet, std::span<const Point> cells) {
    const Size grid_size = sheet.get_size_in_cells();
    std::vector<ContrastMap> contrast_maps;
    std::vector<std::vector<Color>> thumbnails;
    for_each_point(Rect::from_size(grid_size), [&](Point cell) {
        const Image tile = sheet.get_tile_image(cell);
        contrast_maps.push_back(compute_contrast_map(tile));
        thumbnails.push_back(compute_thumbnail(tile));
    });
    const auto get_index = [&](Point cell) {
        return std::size_t(cell.y) * grid_size.width + cell.x;
    };
    const auto compute_layout_map = [&](Point offset) {
        std::vector<Color> colors;
        for (const Point cell : cells) {
            colors.append_range(thumbnails[get_index(cell + offset)]);
        }
        return compute_distances_from_median(colors);
    };
    Rect bounds;
    for (const Point cell : cells) {
        bounds = bounds | Rect::from_corners(cell, cell);
    }
    if ((bounds & Rect::from_size(grid_size)) != bounds) {
        return {};
    }
    const ContrastMap layout_map = compute_layout_map({});
    // One tile with much detail rejects most offsets.
    const Point key_cell = std::ranges::max(cells, {}, [&](Point cell) {
        return std::ranges::fold_left(contrast_maps[get_index(cell)], 0, std::plus{});
    });
    std::vector<std::pair<double, Point>> matches;
    const Rect offsets{-bounds.x, -bounds.y, grid_size.width - bounds.width + 1,
                       grid_size.height - bounds.height + 1};
    for_each_point(offsets, [&](Point offset) {
        const auto correlate_detail = [&](std::span<const Point> compared_cells) {
            ContrastCorrelation correlation;
            for (const Point cell : compared_cells) {
                correlation.add(contrast_maps[get_index(cell)],
                                contrast_maps[get_index(cell + offset)]);
            }
            return correlation.get_value();
        };
        const double detail = correlate_detail({&key_cell, 1}) < min_detail_correlation / 2
                                  ? 0
                                  : correlate_detail(cells);
        if (detail < min_detail_correlation) {
            return;
        }
        const double layout =
            ContrastCorrelation().add(layout_map, compute_layout_map(offset)).get_value();
        if (detail >= good_detail_correlation || layout >= min_layout_correlation) {
            matches.emplace_back(-detail - layout, offset);
        }
    });
    std::ranges::sort(matches);
    return matches | std::views::values | std::ranges::to<std::vector>();
}

} // namespace

std::vector<Point> find_recolorings(const Sheet& sheet, std::span<const Point> cells) {
    if (cells.empty()) {
        return {};
    }
    const ColorHistogram original(stack_tiles(sheet, cells));
    std::set<Point> used_cells(std::from_range, cells);
    std::vector<Point> offsets;
    for (const Point offset : find_offsets_with_same_shape(sheet, cells)) {
        const auto moved_cells = cells | std::views::transform([=](Point p) { return p + offset; });
        if (std::ranges::none_of(moved_cells, [&](Point p) { return used_cells.contains(p); })) {
            used_cells.insert_range(moved_cells);
            if (original.has_other_palette_than(
                    ColorHistogram(stack_tiles(sheet, cells, offset)))) {
                offsets.push_back(offset);
            }
        }
    }
    std::ranges::sort(offsets);
    return offsets;
}

Image stack_tiles(const Sheet& sheet, std::span<const Point> cells, Point offset) {
    const auto [width, height] = sheet.grid.tile_size;
    Image column({width, height * int(cells.size())});
    for (int index = 0; const Point cell : cells) {
        column.paste(sheet.get_tile_image(cell + offset), {0, height * index++});
    }
    return column;
}

} // namespace ecotone
