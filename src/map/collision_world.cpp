#include "map/collision_world.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// The part of the segment from `start` to `end` with y strictly between `top` and `bottom`, as its
/// left and right end points.
std::optional<std::pair<Vec, Vec>> clip_segment_to_band(Vec start, Vec end, double top,
                                                        double bottom) {
    if (std::max(start.y, end.y) <= top || std::min(start.y, end.y) >= bottom) {
        return std::nullopt;
    }
    const auto clip_point = [&](Vec point) {
        const double y = std::clamp(point.y, top, bottom);
        return y == point.y ? point
                            : Vec{std::lerp(start.x, end.x, (y - start.y) / (end.y - start.y)), y};
    };
    return start.x <= end.x ? std::pair(clip_point(start), clip_point(end))
                            : std::pair(clip_point(end), clip_point(start));
}

} // namespace

CollisionWorld::CollisionWorld(const Colliders& colliders, Box bounds) : bounds_(bounds) {
    solids_.push_back(
        make_outline({.position = bounds.minimum, .size = bounds.maximum - bounds.minimum}));
    solids_.back().is_closed = false;
    for (const auto& [shape, kind] : colliders) {
        if (kind == ColliderKind::solid) {
            solids_.push_back(make_outline(shape));
        } else if (kind == ColliderKind::ladder) {
            ladders_.push_back(make_outline(shape));
            add_platform_edges(ladders_.back());
        }
    }
    // A ladder may consist of several colliders, and only its top is a platform.
    std::erase_if(platform_edges_, [this](Edge edge) {
        const Vec point_above = (edge.start + edge.end) / 2 - Vec{0, 0.5};
        return overlaps_ladder({point_above, point_above});
    });
    for (const auto& [shape, kind] : colliders) {
        if (kind == ColliderKind::one_way) {
            add_platform_edges(make_outline(shape));
        }
    }
}

/// A closed outline is clockwise.
auto CollisionWorld::make_outline(const Shape& shape) -> Outline {
    std::vector<Vec> vertices = shape.compute_outline();
    Outline outline{.edges = {}, .is_closed = shape.is_closed()};
    if (outline.is_closed && !vertices.empty()) {
        vertices.push_back(vertices.front());
    }
    double signed_area = 0;
    for (const auto [start, end] : std::views::pairwise(vertices)) {
        outline.edges.push_back({start, end});
        signed_area += start.x * end.y - end.x * start.y;
    }
    if (signed_area < 0) {
        for (Edge& edge : outline.edges) {
            std::swap(edge.start, edge.end);
        }
    }
    return outline;
}

/// Adds the edges that face upward.
void CollisionWorld::add_platform_edges(const Outline& outline) {
    std::ranges::copy_if(outline.edges, std::back_inserter(platform_edges_), [&](Edge edge) {
        return outline.is_closed ? edge.start.x < edge.end.x : edge.start.x != edge.end.x;
    });
}

bool CollisionWorld::Outline::overlaps_box(Box box) const {
    const Vec center = box.get_center();
    bool contains_center = false;
    for (const auto [start, end] : edges) {
        if (const auto part = clip_segment_to_band(start, end, box.minimum.y, box.maximum.y);
            part && part->first.x < box.maximum.x && part->second.x > box.minimum.x) {
            return true;
        }
        if ((start.y > center.y) != (end.y > center.y) &&
            center.x < std::lerp(start.x, end.x, (center.y - start.y) / (end.y - start.y))) {
            contains_center = !contains_center;
        }
    }
    return is_closed && contains_center;
}

bool CollisionWorld::overlaps_solid(Box box) const {
    return box.minimum.x < bounds_.minimum.x || box.minimum.y < bounds_.minimum.y ||
           box.maximum.x > bounds_.maximum.x || box.maximum.y > bounds_.maximum.y ||
           std::ranges::any_of(solids_,
                               [&](const Outline& solid) { return solid.overlaps_box(box); });
}

bool CollisionWorld::overlaps_ladder(Box box) const {
    return std::ranges::any_of(ladders_,
                               [&](const Outline& ladder) { return ladder.overlaps_box(box); });
}

SweepResult CollisionWorld::sweep_box(Box box, Axis axis, double distance,
                                      bool lands_on_platforms) const {
    // In local coordinates the box moves toward positive x.
    const double sign = distance < 0 ? -1 : 1;
    const auto to_local = [=](Vec point) {
        return axis == Axis::x ? Vec{point.x * sign, point.y} : Vec{point.y * sign, point.x};
    };
    const double front = std::max(to_local(box.minimum).x, to_local(box.maximum).x);
    const double top = to_local(box.minimum).y;
    const double bottom = to_local(box.maximum).y;

    SweepResult result{std::abs(distance)};
    const auto sweep_against = [&](Edge edge) {
        const auto part =
            clip_segment_to_band(to_local(edge.start), to_local(edge.end), top, bottom);
        if (!part || part->first.x < front - contact_gap / 2) {
            return;
        }
        const double free_distance = std::max(part->first.x - front - contact_gap, 0.0);
        if (free_distance < result.distance) {
            const bool is_vertex = part->first.y > top && part->first.y < bottom;
            const Vec perpendicular = axis == Axis::x ? Vec{0, 1} : Vec{1, 0};
            result = {free_distance, is_vertex ? perpendicular : edge.end - edge.start};
        }
    };
    for (const Outline& solid : solids_) {
        std::ranges::for_each(solid.edges, sweep_against);
    }
    if (lands_on_platforms && axis == Axis::y && distance > 0) {
        std::ranges::for_each(platform_edges_, sweep_against);
    }
    result.distance *= sign;
    return result;
}

} // namespace ecotone
