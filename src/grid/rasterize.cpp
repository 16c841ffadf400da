#include "grid/rasterize.hpp"

#include <cstdlib>
#include <limits>

namespace ecotone {
namespace {

struct RowSpan {
    int left = std::numeric_limits<int>::max();
    int right = std::numeric_limits<int>::min();
};

/// For each row of an ellipse, the number of points excluded at each end.
std::vector<int> compute_ellipse_insets(Size size) {
    std::vector<int> insets(size.height);
    // Reducing the radii slightly makes size 3 a plus shape rather than a square.
    const Vec radius = Vec::from_size(size) / 2 - Vec{0.1, 0.1};
    for (int y = 0; y < size.height; ++y) {
        const double dy = (y + 0.5 - size.height / 2.0) / radius.y;
        const double half_width = radius.x * std::sqrt(std::max(1 - dy * dy, 0.0));
        insets[y] =
            std::min(int(std::ceil(size.width / 2.0 - half_width - 0.5)), (size.width - 1) / 2);
    }
    return insets;
}

class LineStepper {
public:
    LineStepper(Point start, Point end)
        : start_(start), dx_(std::int64_t{end.x} - start.x), dy_(std::int64_t{end.y} - start.y),
          step_count_(std::max(std::abs(dx_), std::abs(dy_))) {}

    std::int64_t get_step_count() const { return step_count_; }
    Point get_point(std::int64_t step_index) const {
        return {int(start_.x + interpolate(dx_, step_index)),
                int(start_.y + interpolate(dy_, step_index))};
    }

    /// The first and last step indices that overlap `area` along the line's major axis.
    std::pair<std::int64_t, std::int64_t> get_step_range(Rect area) const {
        const bool is_x_major = std::abs(dx_) == step_count_;
        const std::int64_t min_offset =
            is_x_major ? std::int64_t{area.x} - start_.x : std::int64_t{area.y} - start_.y;
        const std::int64_t max_offset = min_offset + (is_x_major ? area.width : area.height) - 1;
        const bool is_increasing = (is_x_major ? dx_ : dy_) >= 0;
        return {std::max<std::int64_t>(is_increasing ? min_offset : -max_offset, 0),
                std::min(is_increasing ? max_offset : -min_offset, step_count_)};
    }

private:
    std::int64_t interpolate(std::int64_t delta, std::int64_t step_index) const {
        return step_count_ == 0
                   ? 0
                   : std::int64_t(std::floor(
                         double(delta) * double(step_index) / double(step_count_) + 0.5));
    }

    Point start_;
    std::int64_t dx_;
    std::int64_t dy_;
    std::int64_t step_count_;
};

/// Extends `seeds` to fill the runs of set bits in `unvisited` that contain them.
Bits fill_bit_runs(Bits seeds, Bits unvisited) {
    Bits left_shift_mask = unvisited;
    Bits right_shift_mask = unvisited;
    for (int shift = 1; shift < chunk_side; shift *= 2) {
        seeds |= (seeds << shift & left_shift_mask) | (seeds >> shift & right_shift_mask);
        left_shift_mask &= left_shift_mask << shift;
        right_shift_mask &= right_shift_mask >> shift;
    }
    return seeds;
}

} // namespace

PointSet Brush::rasterize_stroke(Point start, Point end) const {
    const std::vector<int> insets =
        shape == BrushShape::round ? compute_ellipse_insets({size, size}) : std::vector<int>(size);
    const int center_offset = (size - 1) / 2;
    const int top = std::min(start.y, end.y);
    // A convex brush sweeps one run in each row.
    std::vector<RowSpan> runs(std::abs(end.y - start.y) + size);
    for (const Point point : trace_line(start, end)) {
        for (int row = 0; row < size; ++row) {
            RowSpan& run = runs[point.y - top + row];
            run.left = std::min(run.left, point.x - center_offset + insets[row]);
            run.right = std::max(run.right, point.x - center_offset + size - insets[row]);
        }
    }
    PointSet::Builder points(runs.size());
    for (int y = top - center_offset; const RowSpan run : runs) {
        points.add_run(y++, run.left, run.right);
    }
    return std::move(points).build();
}

std::vector<Point> trace_line(Point start, Point end) {
    const LineStepper stepper(start, end);
    std::vector<Point> points;
    for (std::int64_t step_index = 0; step_index <= stepper.get_step_count(); ++step_index) {
        points.push_back(stepper.get_point(step_index));
    }
    return points;
}

std::vector<Point> trace_4_connected_line(Point start, Point end) {
    std::vector<Point> points;
    for (const Point point : trace_line(start, end)) {
        if (!points.empty() && points.back().x != point.x && points.back().y != point.y) {
            points.push_back({point.x, points.back().y});
        }
        points.push_back(point);
    }
    return points;
}

PointSet rasterize_line(Point start, Point end, Rect area) {
    const LineStepper stepper(start, end);
    PointSet::Builder points;
    for (auto [step_index, last_step] = stepper.get_step_range(area); step_index <= last_step;
         ++step_index) {
        if (const Point point = stepper.get_point(step_index); area.contains(point)) {
            points.add(point);
        }
    }
    return std::move(points).build();
}

PointSet rasterize_ellipse(Rect bounds) {
    PointSet::Builder points;
    for (int y = bounds.y; const int inset : compute_ellipse_insets(bounds.size())) {
        points.add_run(y++, bounds.x + inset, bounds.get_right() - inset);
    }
    return std::move(points).build();
}

PointSet find_connected_component(const PointSet& region, Point start) {
    if (!region.contains(start)) {
        return {};
    }
    // A dense copy with an empty border, so the traversal needs no lookup or bounds check.
    const Rect bounds = region.get_bounds();
    const Rect word_bounds{to_chunk_index(bounds.x) - 1, bounds.y - 1,
                           get_overlapping_chunks(bounds).width + 2, bounds.height + 2};
    const auto get_word_index = [&](Strip strip) {
        return std::size_t(strip.y - word_bounds.y) * word_bounds.width +
               (strip.column - word_bounds.x);
    };
    std::vector<Bits> unvisited(word_bounds.size().get_area());
    for (const Strip& strip : region.get_strips()) {
        unvisited[get_word_index(strip)] = strip.bits;
    }

    std::vector<std::pair<std::size_t, Bits>> pending;
    const auto visit_word = [&](std::size_t word_index, Bits seeds) {
        seeds &= unvisited[word_index];
        if (seeds != 0) {
            const Bits filled_bits = fill_bit_runs(seeds, unvisited[word_index]);
            unvisited[word_index] &= ~filled_bits;
            pending.emplace_back(word_index, filled_bits);
        }
    };
    visit_word(get_word_index({start.y, to_chunk_index(start.x)}),
               Bits{1} << to_chunk_offset(start.x));
    while (!pending.empty()) {
        const auto [word_index, bits] = pending.back();
        pending.pop_back();
        visit_word(word_index - word_bounds.width, bits);
        visit_word(word_index + word_bounds.width, bits);
        visit_word(word_index - 1, bits << 63);
        visit_word(word_index + 1, bits >> 63);
    }

    PointSet::Builder result;
    for (Strip strip : region.get_strips()) {
        strip.bits &= ~unvisited[get_word_index(strip)];
        result.add(strip);
    }
    return std::move(result).build();
}

} // namespace ecotone
