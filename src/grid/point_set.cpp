#include "grid/point_set.hpp"

#include <limits>
#include <map>
#include <ranges>

namespace ecotone {
namespace {

/// Iterates over sorted strips with `row_offset` added to each y.
class StripCursor {
public:
    static constexpr std::int64_t end_key = std::numeric_limits<std::int64_t>::max();

    explicit StripCursor(std::span<const Strip> strips, int row_offset = 0)
        : next_(strips.begin()), end_(strips.end()), key_offset_(Strip{row_offset}.get_sort_key()) {
        update_sort_key();
    }

    std::int64_t get_sort_key() const { return sort_key_; }

    Bits take_bits(std::int64_t sort_key) {
        if (sort_key != sort_key_) {
            return 0;
        }
        const Bits bits = (next_++)->bits;
        update_sort_key();
        return bits;
    }

private:
    void update_sort_key() {
        sort_key_ = next_ == end_ ? end_key : next_->get_sort_key() + key_offset_;
    }

    std::span<const Strip>::iterator next_;
    std::span<const Strip>::iterator end_;
    std::int64_t key_offset_;
    std::int64_t sort_key_ = end_key;
};

/// Advances `cursors` in lockstep and calls `combine` on their bits at each sort key.
template <class Combiner, class... Cursors>
PointSet merge_strips(std::size_t strip_capacity, Combiner combine, Cursors... cursors) {
    PointSet::Builder result(strip_capacity);
    for (auto sort_key = std::min({cursors.get_sort_key()...}); sort_key != StripCursor::end_key;
         sort_key = std::min({cursors.get_sort_key()...})) {
        const auto column = std::int32_t(sort_key);
        result.add(
            {int((sort_key - column) >> 32), column, combine(cursors.take_bits(sort_key)...)});
    }
    return std::move(result).build();
}

PointSet dilate_horizontally(std::span<const Strip> strips) {
    const auto is_adjacent_to_previous = [&](std::size_t index) {
        return index > 0 && index < strips.size() &&
               strips[index - 1].get_sort_key() + 1 == strips[index].get_sort_key();
    };
    PointSet::Builder result(strips.size() + 2);
    for (std::size_t i = 0; i < strips.size(); ++i) {
        const auto [y, column, bits] = strips[i];
        const Bits right_carry = is_adjacent_to_previous(i + 1) ? strips[i + 1].bits << 63 : 0;
        if (!is_adjacent_to_previous(i)) {
            result.add({y, column - 1, bits << 63});
        }
        result.add({y, column, bits | bits << 1 | bits >> 1 | right_carry});
        result.add({y, column + 1, bits >> 63});
    }
    return std::move(result).build();
}

PointSet dilate_once(const PointSet& points) {
    const PointSet row_dilated = dilate_horizontally(points.get_strips());
    const auto strips = row_dilated.get_strips();
    return merge_strips(
        strips.size() + 8, [](Bits a, Bits b, Bits c) { return a | b | c; },
        StripCursor(strips, -1), StripCursor(strips), StripCursor(strips, 1));
}

} // namespace

void PointSet::Builder::add_run(int y, int left, int right) {
    for (int column = to_chunk_index(left); column * chunk_side < right; ++column) {
        add({y, column, make_bit_mask(left - column * chunk_side, right - column * chunk_side)});
    }
}

PointSet PointSet::Builder::build() && {
    if (!is_sorted_) {
        std::ranges::sort(strips_, {}, &Strip::get_sort_key);
        Builder merged(strips_.size());
        for (const Strip& strip : strips_) {
            merged.add(strip);
        }
        strips_ = std::move(merged.strips_);
    }
    PointSet result;
    result.strips_ = std::move(strips_);
    return result;
}

PointSet::PointSet(Point point) : PointSet(Rect{point.x, point.y, 1, 1}) {}

PointSet::PointSet(Rect area) {
    if (area.empty()) {
        return;
    }
    Builder builder(std::size_t(area.height) * get_overlapping_chunks(area).width);
    for (int y = area.y; y < area.get_bottom(); ++y) {
        builder.add_run(y, area.x, area.get_right());
    }
    *this = std::move(builder).build();
}

std::int64_t PointSet::count_points() const {
    std::int64_t total = 0;
    for (const Strip& strip : strips_) {
        total += std::popcount(strip.bits);
    }
    return total;
}

bool PointSet::contains(Point point) const {
    const std::int64_t sort_key = Strip{point.y, to_chunk_index(point.x)}.get_sort_key();
    const auto it = std::ranges::lower_bound(strips_, sort_key, {}, &Strip::get_sort_key);
    return it != strips_.end() && it->get_sort_key() == sort_key &&
           (it->bits >> to_chunk_offset(point.x) & 1) != 0;
}

Rect PointSet::get_bounds() const {
    Rect bounds;
    for (const Strip& strip : strips_) {
        bounds = bounds | strip.get_bounds();
    }
    return bounds;
}

std::vector<Rect> PointSet::get_bounds_by_chunk() const {
    std::map<Point, Rect> bounds_by_chunk;
    for (const Strip& strip : strips_) {
        Rect& bounds = bounds_by_chunk[strip.get_chunk_index()];
        bounds = bounds | strip.get_bounds();
    }
    return {std::from_range, std::views::values(bounds_by_chunk)};
}

std::span<const Strip> PointSet::get_strips_in_rows(int top, int bottom) const {
    const auto first = std::ranges::lower_bound(strips_, top, {}, &Strip::y);
    return {first, std::ranges::lower_bound(first, strips_.end(), bottom, {}, &Strip::y)};
}

PointSet PointSet::get_dilated(int radius) const {
    PointSet result = radius > 0 ? dilate_once(*this) : *this;
    for (int step = 1; step < radius; ++step) {
        result = dilate_once(result);
    }
    return result;
}

PointSet PointSet::get_translated(Point offset) const {
    const int shift = to_chunk_offset(offset.x);
    Builder result(strips_.size());
    for (const auto [y, column, bits] : strips_) {
        result.add({y + offset.y, column + to_chunk_index(offset.x), bits << shift});
        result.add(
            {y + offset.y, column + to_chunk_index(offset.x) + 1, bits >> 1 >> (63 - shift)});
    }
    return std::move(result).build();
}

PointSet PointSet::get_clipped(Rect area) const {
    const auto strips = get_strips_in_rows(area.y, area.get_bottom());
    Builder result(strips.size());
    for (Strip strip : strips) {
        strip.bits &= make_bit_mask(area.x - strip.get_left(), area.get_right() - strip.get_left());
        result.add(strip);
    }
    return std::move(result).build();
}

PointSet operator|(const PointSet& a, const PointSet& b) {
    return merge_strips(
        std::max(a.strips_.size(), b.strips_.size()), [](Bits x, Bits y) { return x | y; },
        StripCursor(a.strips_), StripCursor(b.strips_));
}

PointSet operator&(const PointSet& a, const PointSet& b) {
    return a - (a - b);
}

PointSet operator-(const PointSet& a, const PointSet& b) {
    if (a.empty()) {
        return {};
    }
    const auto overlap = b.get_strips_in_rows(a.strips_.front().y, a.strips_.back().y + 1);
    return merge_strips(
        a.strips_.size(), [](Bits x, Bits y) { return x & ~y; }, StripCursor(a.strips_),
        StripCursor(overlap));
}

} // namespace ecotone
