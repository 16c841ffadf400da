#pragma once

#include "grid/point_set.hpp"
#include "tileset/shape.hpp"

namespace ecotone {

/// Vertices in either winding order.
using Polygon = std::vector<Vec>;

Shape to_shape(Rect box);
/// A point or polyline if `polygon` has one or two vertices, and a rectangle if it is an
/// axis-aligned box.
Shape to_shape(Polygon polygon);

/// Decomposes the area inside an odd number of `contours` into disjoint convex polygons.
std::vector<Polygon> split_into_convex_pieces(std::span<const Polygon> contours);
/// An open shape gives its segments, or its one point.
std::vector<Polygon> split_into_convex_pieces(const Shape& shape);

/// True if `point` is inside or on the outline of the convex `polygon`.
bool is_in_convex_polygon(Vec point, const Polygon& polygon);

/// Removes the convex `holes`. A collider that overlaps none is unchanged; any other is replaced by
/// convex pieces.
Colliders subtract_polygons(Colliders colliders, std::span<const Polygon> holes);

/// Approximates `pixels` within a tile by convex polygons. The points where the outline meets the
/// tile's sides are exact, so that it continues in the next tile.
std::vector<Polygon> trace_convex_pieces(const PointSet& pixels, Size tile_size);

} // namespace ecotone
