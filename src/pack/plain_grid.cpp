#include "pack/plain_grid.hpp"

#include "core/limits.hpp"
#include "detect/edges.hpp"

#include <bit>
#include <numeric>

namespace ecotone {
namespace {

/// Statistics of the columns or of the rows of an image.
struct LineStatistics {
    explicit LineStatistics(int line_count)
        : gradients(line_count), opacities(line_count), is_uniform(line_count, true) {}

    /// The difference from the previous line, as a z-score.
    std::vector<double> gradients;
    /// The number of visible pixels, as a z-score.
    std::vector<double> opacities;
    std::vector<bool> is_uniform;

    int get_length() const { return int(gradients.size()); }
};

void standardize_values(std::span<double> values) {
    const double mean = std::reduce(values.begin(), values.end()) / double(values.size());
    double variance = 0;
    for (double& value : values) {
        value -= mean;
        variance += value * value / double(values.size());
    }
    for (double& value : values) {
        value /= std::sqrt(variance) + 1e-6;
    }
}

std::array<LineStatistics, 2> compute_line_statistics(const Image& image) {
    constexpr int max_gradient = 48;
    std::array axes{LineStatistics(image.get_width()), LineStatistics(image.get_height())};
    auto& [columns, rows] = axes;
    for_each_point(image.get_bounds(), [&](Point p) {
        const auto measure_gradient = [&](Point neighbor) {
            return std::min(max_gradient,
                            compute_color_difference(premultiply_fast(image[p]),
                                                     premultiply_fast(image[neighbor])));
        };
        const int left_gradient = measure_gradient({std::max(p.x - 1, 0), p.y});
        const int up_gradient = measure_gradient({p.x, std::max(p.y - 1, 0)});
        columns.gradients[p.x] += left_gradient;
        rows.gradients[p.y] += up_gradient;
        columns.is_uniform[p.x] = columns.is_uniform[p.x] && up_gradient == 0;
        rows.is_uniform[p.y] = rows.is_uniform[p.y] && left_gradient == 0;
        columns.opacities[p.x] += image[p].a > 0 ? 1 : 0;
        rows.opacities[p.y] += image[p].a > 0 ? 1 : 0;
    });
    for (LineStatistics& lines : axes) {
        // The first line has no gradient, and 0 is the mean.
        standardize_values(std::span(lines.gradients).subspan(1));
        standardize_values(lines.opacities);
    }
    return axes;
}

/// The combined z-score of every `period`th value, from index `start`.
double measure_phase(std::span<const double> values, int start, int period) {
    double sum = 0;
    int count = 0;
    for (int index = start; index < std::ssize(values); index += period, ++count) {
        sum += values[index];
    }
    return sum / std::sqrt(std::max(count, 1));
}

bool fills_axis(const LineStatistics& lines, const SheetGrid& grid, int margin) {
    return (lines.get_length() - 2 * margin + grid.spacing) %
               (grid.tile_size.width + grid.spacing) ==
           0;
}

bool has_uniform_gutters(const LineStatistics& lines, const SheetGrid& grid, int margin) {
    const int period = grid.tile_size.width + grid.spacing;
    for (int line = margin + grid.tile_size.width; line < lines.get_length(); ++line) {
        if ((line - margin) % period >= grid.tile_size.width && !lines.is_uniform[line]) {
            return false;
        }
    }
    return true;
}

/// Tiles start at strong edges, sprites leave gaps at cell borders, and both repeat in between.
double measure_grid_evidence(const LineStatistics& lines, int period, int margin) {
    double chi_squared = 0;
    for (int phase = 0; phase < period; ++phase) {
        chi_squared += std::pow(measure_phase(lines.gradients, phase, period), 2);
    }
    const double gap_score = -(measure_phase(lines.opacities, margin, period) +
                               measure_phase(lines.opacities, margin + period - 1, period)) /
                             2;
    return std::max(measure_phase(lines.gradients, margin, period), 0.0) +
           std::max(gap_score, 0.0) + std::sqrt(std::max(chi_squared - period, 0.0));
}

double get_tile_side_prior(int side) {
    return (std::has_single_bit(unsigned(side)) ? 1
            : side % 8 == 0                     ? 0.9
                                                : 0.75) *
           (side > 64 ? 0.7 : 1);
}

/// Negative if `grid`, whose tiles are square, is impossible.
double score_plain_grid(std::span<const LineStatistics, 2> axes, const SheetGrid& grid,
                        const SheetHints& hints) {
    // The constant lets the priors decide if there is no evidence.
    double score = 1;
    double prior = get_tile_side_prior(grid.tile_size.width);
    for (const auto& [lines, margin] :
         {std::pair(&axes.front(), grid.margin.x), std::pair(&axes.back(), grid.margin.y)}) {
        const bool is_filled = fills_axis(*lines, grid, margin);
        if (grid.spacing > 0 && !hints.spacing &&
            !(is_filled && has_uniform_gutters(*lines, grid, margin))) {
            return -1;
        }
        score += measure_grid_evidence(*lines, grid.tile_size.width + grid.spacing, margin);
        prior *= is_filled ? 1 : 0.7;
    }
    return score * prior;
}

} // namespace

SheetGrid find_plain_grid(const Image& image, const SheetHints& hints) {
    const auto clamp_side = [](int side) {
        return std::clamp(side, limits::min_tile_size, limits::max_tile_size);
    };
    const int shorter_side = clamp_side(std::min(image.get_width(), image.get_height()));
    SheetGrid best_grid{hints.tile_size.value_or({shorter_side, shorter_side}),
                        hints.margin.value_or({}), hints.spacing.value_or(0)};
    if (best_grid.tile_size.width != best_grid.tile_size.height || shorter_side <= 16) {
        return best_grid;
    }
    const std::array<LineStatistics, 2> axes = compute_line_statistics(image);
    const int max_side = best_grid.tile_size.width;
    double best_score = 0;
    for (int side = hints.tile_size ? max_side : 8; side <= max_side; ++side) {
        // A margin equals the spacing, or half of it if the tiles are padded.
        for (const auto& [spacing, margin] :
             std::to_array<std::pair<int, int>>({{0, 0}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {2, 2}})) {
            const SheetGrid grid{{side, side},
                                 hints.margin.value_or({margin, margin}),
                                 hints.spacing.value_or(spacing)};
            if (const double score = score_plain_grid(axes, grid, hints); score > best_score) {
                best_score = score;
                best_grid = grid;
            }
        }
    }
    return best_grid;
}

} // namespace ecotone
