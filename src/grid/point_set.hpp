#pragma once

#include "grid/strip.hpp"

#include <span>
#include <vector>

namespace ecotone {

/// A sparse set of grid points, such as a brush footprint, a selection or a dirty region. Time and
/// memory are proportional to the number of non-empty strips; a full map uses 0.25 bytes per point.
class PointSet {
public:
    /// Accepts points in any order; row-major order is fastest.
    class Builder {
    public:
        Builder() = default;
        explicit Builder(std::size_t strip_capacity) { strips_.reserve(strip_capacity); }

        void add(Strip strip) {
            if (strip.bits == 0) {
                return;
            }
            if (!strips_.empty() && strips_.back().get_sort_key() >= strip.get_sort_key()) {
                if (strips_.back().get_sort_key() == strip.get_sort_key()) {
                    strips_.back().bits |= strip.bits;
                    return;
                }
                is_sorted_ = false;
            }
            strips_.push_back(strip);
        }
        void add(Point p) { add({p.y, to_chunk_index(p.x), Bits{1} << to_chunk_offset(p.x)}); }
        /// Adds x in [`left`, `right`) of row `y`.
        void add_run(int y, int left, int right);
        PointSet build() &&;

    private:
        std::vector<Strip> strips_;
        bool is_sorted_ = true;
    };

    PointSet() = default;
    explicit PointSet(Point point);
    explicit PointSet(Rect area);

    bool empty() const { return strips_.empty(); }
    std::int64_t count_points() const;
    bool contains(Point point) const;
    Rect get_bounds() const;
    /// The bounds of the points in each chunk that has any.
    std::vector<Rect> get_bounds_by_chunk() const;
    std::span<const Strip> get_strips() const { return strips_; }
    /// The strips with y in [`top`, `bottom`).
    std::span<const Strip> get_strips_in_rows(int top, int bottom) const;

    /// Adds every point within Chebyshev distance `radius`.
    PointSet get_dilated(int radius = 1) const;

    PointSet get_translated(Point offset) const;
    PointSet get_clipped(Rect area) const;

    template <class Visitor>
    void for_each(Visitor visit) const {
        for (const Strip& strip : strips_) {
            for_each_bit(strip.bits, [&](int i) { visit(Point{strip.get_left() + i, strip.y}); });
        }
    }

    template <class Predicate>
    PointSet filter(Predicate predicate) const {
        Builder result;
        for_each([&](Point p) {
            if (predicate(p)) {
                result.add(p);
            }
        });
        return std::move(result).build();
    }

    friend bool operator==(const PointSet&, const PointSet&) = default;
    friend PointSet operator|(const PointSet& a, const PointSet& b);
    friend PointSet operator&(const PointSet& a, const PointSet& b);
    friend PointSet operator-(const PointSet& a, const PointSet& b);

private:
    std::vector<Strip> strips_;
};

} // namespace ecotone
