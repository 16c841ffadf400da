#pragma once

#include "core/direction.hpp"
#include "grid/point_set.hpp"

namespace ecotone {

/// Which points of a grid are adjacent. In a square grid each point has eight neighbors.
class Topology {
public:
    template <class Visitor>
    void for_each_neighbor(Point point, Visitor visit) const {
        for (const Direction direction : directions) {
            visit(point + to_offset(direction));
        }
    }

    /// The number of steps between neighbors from `a` to `b`.
    int get_distance(Point a, Point b) const {
        return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
    }

    /// Adds every point within distance `radius` of `points`.
    PointSet dilate(const PointSet& points, int radius = 1) const {
        return points.get_dilated(radius);
    }

    /// The points at distance 1 from `points`.
    PointSet get_ring(const PointSet& points) const { return dilate(points) - points; }

    /// Removes every point that has a neighbor outside `points`.
    PointSet erode(const PointSet& points) const { return points - dilate(get_ring(points)); }

    friend bool operator==(Topology, Topology) = default;
};

} // namespace ecotone
