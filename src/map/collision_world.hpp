#pragma once

#include "tileset/shape.hpp"

#include <optional>

namespace ecotone {

/// An axis-aligned box, in pixels.
struct Box {
    Vec minimum;
    Vec maximum;

    Vec get_center() const { return (minimum + maximum) / 2; }
    Box get_translated(Vec offset) const { return {minimum + offset, maximum + offset}; }
    Box get_expanded(Vec margin) const { return {minimum - margin, maximum + margin}; }
};

enum class Axis { x, y };

struct SweepResult {
    /// Has the sign of the requested distance, and at most its magnitude.
    double distance = 0;
    /// Set if the box is blocked: the direction of the blocking edge, which is perpendicular to the
    /// axis if a vertex blocks a side of the box.
    std::optional<Vec> tangent{};
};

/// Exact queries of a box against the outlines of colliders, which may be concave or open.
class CollisionWorld {
public:
    /// A blocked sweep ends this many pixels before the edge, so rounding never causes an overlap.
    static constexpr double contact_gap = 1.0 / 256;

    /// Everything outside `bounds` is solid.
    CollisionWorld(const Colliders& colliders, Box bounds);

    bool overlaps_solid(Box box) const;
    bool overlaps_ladder(Box box) const;
    /// Moves `box`, which must not overlap a solid, along `axis`. With `lands_on_platforms`, a
    /// downward sweep also ends on one-way colliders and on the tops of ladders.
    SweepResult sweep_box(Box box, Axis axis, double distance,
                          bool lands_on_platforms = false) const;

private:
    struct Edge {
        Vec start;
        Vec end;
    };
    struct Outline {
        std::vector<Edge> edges;
        bool is_closed = false;

        bool overlaps_box(Box box) const;
    };

    static Outline make_outline(const Shape& shape);
    void add_platform_edges(const Outline& outline);

    Box bounds_;
    std::vector<Outline> solids_;
    std::vector<Outline> ladders_;
    std::vector<Edge> platform_edges_;
};

} // namespace ecotone
