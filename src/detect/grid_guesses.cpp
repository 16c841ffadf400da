#include "detect/grid_guesses.hpp"

#include "core/limits.hpp"
#include "detect/edges.hpp"
#include "detect/periodicity.hpp"

#include <numeric>

namespace ecotone {
namespace {

constexpr int max_spacing = 32;

bool is_same_premultiplied(Color a, Color b) {
    return premultiply_fast(a) == premultiply_fast(b);
}

/// Projection of an image onto one axis. A line is one column or one row of pixels.
struct AxisProfile {
    int length = 0;
    /// Half-open range of lines inside the content bounds.
    int content_begin = 0;
    int content_end = 0;
    /// Difference between each line and the previous one.
    std::vector<double> gradients = std::vector<double>(length);
    /// Number of color changes along each line.
    std::vector<double> change_counts = std::vector<double>(length);

    std::optional<int> tile_size{};
    std::optional<int> margin{};
    std::optional<int> spacing{};
};

std::array<AxisProfile, 2> compute_axis_profiles(const Image& image, const SheetHints& hints) {
    constexpr int max_gradient = 48;
    const Rect content = find_content_bounds(image);
    AxisProfile horizontal{image.get_width(), content.x, content.get_right()};
    AxisProfile vertical{image.get_height(), content.y, content.get_bottom()};
    for_each_point(content, [&](Point p) {
        const Color color = premultiply_fast(image[p]);
        const int left_difference = compute_color_difference(
            color, premultiply_fast(image[content.clamp_point(p - Point{1, 0})]));
        const int up_difference = compute_color_difference(
            color, premultiply_fast(image[content.clamp_point(p - Point{0, 1})]));
        horizontal.gradients[p.x] += std::min(left_difference, max_gradient);
        vertical.gradients[p.y] += std::min(up_difference, max_gradient);
        horizontal.change_counts[p.x] += std::min(up_difference, 1);
        vertical.change_counts[p.y] += std::min(left_difference, 1);
    });
    horizontal.spacing = vertical.spacing = hints.spacing;
    if (hints.tile_size) {
        horizontal.tile_size = hints.tile_size->width;
        vertical.tile_size = hints.tile_size->height;
    }
    if (hints.margin) {
        horizontal.margin = hints.margin->x;
        vertical.margin = hints.margin->y;
    }
    return {horizontal, vertical};
}

/// Mean of `lines` over the content range, for each offset modulo `period`.
std::vector<double> fold_by_period(const AxisProfile& axis, const std::vector<double>& lines,
                                   int period) {
    std::vector<double> means(period);
    std::vector<int> counts(period);
    for (int line = axis.content_begin; line < axis.content_end; ++line) {
        means[line % period] += lines[line];
        ++counts[line % period];
    }
    std::ranges::transform(means, counts, means.begin(),
                           [](double sum, int count) { return sum / std::max(count, 1); });
    return means;
}

double compute_mean(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / double(values.size());
}

/// One division of an axis into tiles.
struct AxisGrid {
    int tile_size = 0;
    int spacing = 0;
    int margin = 0;
    double prior = 1;
    /// Gradient at the tile boundaries above the mean, in standard errors.
    double edge_strength = 0;
};

/// Finds the grids of one axis that have a given period.
class PeriodGridFinder {
public:
    PeriodGridFinder(const AxisProfile& axis, int period)
        : axis_(axis), period_(period), gradients_(fold_by_period(axis, axis.gradients, period)),
          change_counts_(fold_by_period(axis, axis.change_counts, period)) {
        add_aligned_grids(axis.spacing.value_or(0));
        if (axis.tile_size) {
            add_aligned_grids(period - *axis.tile_size);
        }
        add_gutter_grids();
        add_extruded_grids();
    }

    std::span<const AxisGrid> get_grids() const { return grids_; }

private:
    int wrap_line(int line) const { return (line % period_ + period_) % period_; }

    void add_grid(int spacing, int start, double prior) {
        const int tile_size = period_ - spacing;
        const int margin = axis_.margin.value_or(wrap_line(start));
        if (spacing < 0 || tile_size < limits::min_tile_size || tile_size > limits::max_tile_size ||
            tile_size != axis_.tile_size.value_or(tile_size) ||
            spacing != axis_.spacing.value_or(spacing) || wrap_line(margin) != wrap_line(start)) {
            return;
        }
        // Terrain continues across tiles, so an edge that is blank in every tile is unlikely.
        if (change_counts_[wrap_line(start)] == 0 ||
            change_counts_[wrap_line(start + tile_size - 1)] == 0) {
            prior *= 0.85;
        }
        const auto existing = std::ranges::find_if(grids_, [&](const AxisGrid& axis_grid) {
            return axis_grid.spacing == spacing && axis_grid.margin == margin;
        });
        if (existing != grids_.end()) {
            existing->prior = std::max(existing->prior, prior);
            return;
        }
        const double period_count = double(axis_.content_end - axis_.content_begin) / period_;
        const double excess = gradients_[wrap_line(start)] / (compute_mean(gradients_) + 1) - 1;
        grids_.push_back({tile_size, spacing, margin, prior, excess * std::sqrt(period_count)});
    }

    /// Aligns grids to the image bounds, the content bounds and the strongest gradient.
    void add_aligned_grids(int spacing) {
        if (spacing > max_spacing && !axis_.spacing) {
            return;
        }
        // Spacing that comes from neither a hint nor a detected gutter is less likely.
        const double prior_scale = spacing == 0 || axis_.spacing ? 1 : 0.9;
        const int remainder = (axis_.length + spacing) % period_;
        const bool fills_content =
            (axis_.content_end - axis_.content_begin + spacing) % period_ == 0;
        add_grid(spacing, axis_.margin.value_or(0), prior_scale * (remainder == 0 ? 1 : 0.97));
        add_grid(spacing, axis_.content_begin, prior_scale * (fills_content ? 0.985 : 0.955));
        add_grid(spacing, axis_.content_end + spacing, prior_scale * 0.95);
        add_grid(spacing, remainder, prior_scale * 0.95);
        add_grid(spacing, remainder / 2, prior_scale * (remainder % 2 == 0 ? 0.96 : 0.94));
        add_grid(spacing, int(std::ranges::max_element(gradients_) - gradients_.begin()),
                 prior_scale * 0.955);
        const int tile_count =
            (axis_.content_end - axis_.content_begin + spacing + period_ - 1) / period_;
        add_grid(spacing,
                 (axis_.content_begin + axis_.content_end + spacing - tile_count * period_) / 2,
                 prior_scale * 0.945);
    }

    /// Gutters are single-color lines that recur in every period. Art may overlap a few of them.
    void add_gutter_grids() {
        for (const double tolerance : {0.0, 0.15}) {
            const double max_change_count = tolerance * compute_mean(change_counts_);
            const auto is_blank = [&](int line) {
                return change_counts_[wrap_line(line)] <= max_change_count;
            };
            for (int start = 0; start < period_; ++start) {
                int spacing = 0;
                while (spacing < period_ && !is_blank(start) && is_blank(start - 1 - spacing)) {
                    ++spacing;
                }
                if (spacing > 0 && spacing <= max_spacing && 2 * spacing <= period_) {
                    add_grid(spacing, start, tolerance == 0 ? 0.99 : 0.96);
                }
            }
        }
    }

    /// Texture packers extrude each tile's outermost pixels to prevent bleeding.
    void add_extruded_grids() {
        const auto is_repeated_at = [&](int depth) {
            return gradients_[wrap_line(depth)] == 0 && gradients_[wrap_line(-depth)] == 0;
        };
        const auto is_changed_at = [&](int depth) {
            return gradients_[wrap_line(depth)] > 0 && gradients_[wrap_line(-depth)] > 0;
        };
        int depth = 0;
        while (4 * depth < period_ && is_repeated_at(depth + 1)) {
            ++depth;
        }
        // Upscaled pixel art repeats each line `scale` times, so only the excess is extrusion.
        int scale = 1;
        while (scale <= depth && is_repeated_at(depth + 1 + scale)) {
            ++scale;
        }
        const int extrusion = depth + 1 - scale;
        if (extrusion > 0 && axis_.length % period_ == 0 &&
            (period_ - 2 * extrusion) % scale == 0 && is_changed_at(depth + 1) &&
            is_changed_at(depth + 1 + scale)) {
            add_grid(2 * extrusion, extrusion, 1.01);
        }
    }

    const AxisProfile& axis_;
    int period_;
    std::vector<double> gradients_;
    std::vector<double> change_counts_;
    std::vector<AxisGrid> grids_;
};

std::vector<AxisGrid> find_axis_grids(const AxisProfile& axis) {
    const int max_period = limits::max_tile_size + axis.spacing.value_or(max_spacing);
    std::vector<AxisGrid> grids;
    for (int period = limits::min_tile_size; period <= std::min(max_period, axis.length);
         ++period) {
        std::ranges::copy(PeriodGridFinder(axis, period).get_grids(), std::back_inserter(grids));
    }
    return grids;
}

/// Non-square tiles are rare and have many possible sizes, so they require stronger evidence.
bool can_combine_axes(const AxisGrid& horizontal, const AxisGrid& vertical) {
    const auto is_likely = [](const AxisGrid& axis_grid) {
        return axis_grid.prior > 0.98 || axis_grid.edge_strength > 2;
    };
    const auto [shorter, longer] = std::minmax(horizontal.tile_size, vertical.tile_size);
    return horizontal.spacing == vertical.spacing &&
           (shorter == longer ||
            (longer <= 4 * shorter && is_likely(horizontal) && is_likely(vertical)));
}

GridGuess combine_axes(const AxisGrid& horizontal, const AxisGrid& vertical) {
    const auto get_size_prior = [](const AxisGrid& axis_grid) {
        return axis_grid.tile_size % 8 == 0 ? 1 : axis_grid.tile_size % 2 == 0 ? 0.99 : 0.98;
    };
    const double prior = horizontal.prior * vertical.prior * get_size_prior(horizontal) *
                         get_size_prior(vertical) *
                         (horizontal.tile_size == vertical.tile_size ? 1 : 0.93) *
                         (horizontal.margin == vertical.margin ? 1 : 0.99);
    const auto clamp_strength = [](const AxisGrid& axis_grid) {
        return std::clamp(axis_grid.edge_strength, 0.0, 4.0);
    };
    // Small tiles are the most expensive to search, and very small ones are rare.
    const double area = horizontal.tile_size * vertical.tile_size;
    const double small_tile_penalty = 32 / area - std::log(std::min(area, 4'096.0)) / 3;
    return {{{horizontal.tile_size, vertical.tile_size},
             {horizontal.margin, vertical.margin},
             horizontal.spacing},
            prior,
            30 * prior + (clamp_strength(horizontal) + clamp_strength(vertical)) / 3 -
                small_tile_penalty};
}

} // namespace

Rect find_content_bounds(const Image& image) {
    Rect content;
    for (int y = 0; y < image.get_height(); ++y) {
        const auto row = image.get_row(y);
        const auto is_frame = [&](Color color) {
            return is_same_premultiplied(color, image[{0, 0}]);
        };
        const auto left = std::ranges::find_if_not(row, is_frame) - row.begin();
        const auto right =
            row.rend() - std::ranges::find_if_not(row.rbegin(), row.rend(), is_frame);
        content = content | Rect::from_edges(int(left), y, int(right), y + 1);
    }
    return content;
}

std::vector<GridGuess> guess_grids(const Image& image, const SheetHints& hints) {
    const auto [horizontal, vertical] = compute_axis_profiles(image, hints);
    const std::vector<AxisGrid> vertical_grids = find_axis_grids(vertical);
    const Periodicity periodicity(image);
    std::vector<GridGuess> guesses;
    for (const AxisGrid& column : find_axis_grids(horizontal)) {
        for (const AxisGrid& row : vertical_grids) {
            if (hints.tile_size ? column.spacing == row.spacing : can_combine_axes(column, row)) {
                GridGuess& guess = guesses.emplace_back(combine_axes(column, row));
                guess.periodicity = periodicity.get_evidence(
                    {column.tile_size + column.spacing, row.tile_size + row.spacing});
                guess.priority += 3 * guess.periodicity;
            }
        }
    }
    std::ranges::stable_sort(guesses, std::greater{}, &GridGuess::priority);
    return guesses;
}

} // namespace ecotone
