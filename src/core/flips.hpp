#pragma once

#include "core/direction.hpp"

#include <utility>

namespace ecotone {

/// One of the eight orientations of a square. The diagonal flip, which swaps x and y, is applied
/// first.
struct Flips {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;

    static constexpr Flips make_rotation_90() { return {.horizontal = true, .diagonal = true}; }
    static constexpr Flips from_bits(unsigned bits) {
        return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    }
    constexpr unsigned to_bits() const {
        return (horizontal ? 1 : 0) | (vertical ? 2 : 0) | (diagonal ? 4 : 0);
    }

    /// The transform that applies this one first, then `next`.
    constexpr Flips compose_with(Flips next) const {
        return {(next.diagonal ? vertical : horizontal) != next.horizontal,
                (next.diagonal ? horizontal : vertical) != next.vertical,
                diagonal != next.diagonal};
    }
    constexpr Flips get_inverse() const {
        return diagonal ? Flips{vertical, horizontal, true} : *this;
    }

    constexpr Size apply(Size size) const {
        return diagonal ? Size{size.height, size.width} : size;
    }
    /// Maps pixel `p` of an image of the given `size` to its flipped position.
    constexpr Point apply(Point p, Size size) const {
        if (diagonal) {
            std::swap(p.x, p.y);
        }
        const Size flipped_size = apply(size);
        return {horizontal ? flipped_size.width - 1 - p.x : p.x,
                vertical ? flipped_size.height - 1 - p.y : p.y};
    }
    /// Maps the position `p` in a rectangle of `extent` to its flipped position. An `extent` of
    /// zero flips a vector.
    constexpr Vec apply(Vec p, Vec extent) const {
        if (diagonal) {
            p = {p.y, p.x};
            extent = {extent.y, extent.x};
        }
        return {horizontal ? extent.x - p.x : p.x, vertical ? extent.y - p.y : p.y};
    }

    constexpr Direction apply(Direction direction) const {
        const Point flipped_offset = apply(to_offset(direction), Size{1, 1});
        return *std::ranges::find(directions, flipped_offset, to_offset);
    }

    friend constexpr auto operator<=>(Flips, Flips) = default;
};

} // namespace ecotone
