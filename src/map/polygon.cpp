#include "map/polygon.hpp"

#include "core/direction.hpp"

#include <map>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

constexpr double polygon_epsilon = 1e-6;

/// Twice the signed area of the triangle. Positive if it is clockwise on screen.
double compute_turn(Vec a, Vec b, Vec c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

using PolygonEdge = std::pair<Vec, Vec>;

std::vector<PolygonEdge> list_edges(const Polygon& polygon) {
    std::vector<PolygonEdge> edges;
    edges.reserve(polygon.size());
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        edges.emplace_back(polygon[i], polygon[(i + 1) % polygon.size()]);
    }
    return edges;
}

/// Removes the repeated and collinear vertices of a convex polygon.
Polygon remove_redundant_vertices(Polygon polygon) {
    const auto remove_where = [&](std::size_t min_count, auto is_redundant) {
        for (std::size_t i = polygon.size(); i-- > 0 && polygon.size() > min_count;) {
            const std::size_t count = polygon.size();
            if (is_redundant(polygon[(i + count - 1) % count], polygon[i],
                             polygon[(i + 1) % count])) {
                polygon.erase(polygon.begin() + std::ptrdiff_t(i));
            }
        }
    };
    remove_where(1, [](Vec, Vec b, Vec c) { return (c - b).get_length() < polygon_epsilon; });
    remove_where(
        2, [](Vec a, Vec b, Vec c) { return std::abs(compute_turn(a, b, c)) < polygon_epsilon; });
    return polygon;
}

/// The part of the convex `polygon` to the right of the line from `start` to `end`, on screen.
Polygon clip_to_half_plane(const Polygon& polygon, Vec start, Vec end) {
    Polygon result;
    for (const auto& [a, b] : list_edges(polygon)) {
        const double turn_a = compute_turn(start, end, a);
        const double turn_b = compute_turn(start, end, b);
        if (turn_a >= 0) {
            result.push_back(a);
        }
        if (turn_a * turn_b < 0) {
            result.push_back(a + (b - a) * (turn_a / (turn_a - turn_b)));
        }
    }
    return remove_redundant_vertices(std::move(result));
}

struct BoundedPolygon {
    explicit BoundedPolygon(Polygon polygon)
        : vertices(std::move(polygon)),
          bounds(Shape{.kind = Shape::Kind::polygon, .points = vertices}.compute_bounds()) {}

    Polygon vertices;
    Rect bounds;
};

/// The convex pieces of `polygon` outside `hole`, or nullopt if the two do not overlap.
std::optional<std::vector<Polygon>> subtract_convex(Polygon polygon, Polygon hole) {
    if (compute_turn(hole[0], hole[1], hole[2]) < 0) {
        std::ranges::reverse(hole);
    }
    // Horizontal cuts come first, so that floors stay in one piece.
    std::vector<PolygonEdge> edges = list_edges(hole);
    std::ranges::partition(edges, [](PolygonEdge edge) { return edge.first.y == edge.second.y; });
    const std::size_t min_vertex_count = std::min<std::size_t>(polygon.size(), 3);
    std::vector<Polygon> pieces;
    for (const auto& [start, end] : edges) {
        if (Polygon outside = clip_to_half_plane(polygon, end, start);
            outside.size() >= min_vertex_count) {
            pieces.push_back(std::move(outside));
        }
        polygon = clip_to_half_plane(polygon, start, end);
        if (polygon.size() < min_vertex_count) {
            return std::nullopt;
        }
    }
    return pieces;
}

/// Returns true if `hole` overlapped any of `pieces`.
bool subtract_from_pieces(std::vector<BoundedPolygon>& pieces, const BoundedPolygon& hole) {
    std::vector<Polygon> new_pieces;
    const std::size_t cut_count = std::erase_if(pieces, [&](const BoundedPolygon& piece) {
        const auto remainder = (piece.bounds & hole.bounds).empty()
                                   ? std::nullopt
                                   : subtract_convex(piece.vertices, hole.vertices);
        if (remainder) {
            new_pieces.append_range(*remainder);
        }
        return remainder.has_value();
    });
    for (Polygon& piece : new_pieces) {
        pieces.emplace_back(std::move(piece));
    }
    return cut_count > 0;
}

/// The parts of the edges of `contours` between two heights, from top to bottom, sorted by x.
std::vector<PolygonEdge> find_slab_edges(std::span<const Polygon> contours, double top,
                                         double bottom) {
    std::vector<PolygonEdge> edges;
    for (const Polygon& contour : contours) {
        for (const auto& [a, b] : list_edges(contour)) {
            if (std::min(a.y, b.y) <= top && std::max(a.y, b.y) >= bottom) {
                const auto get_point_at = [&](double y) {
                    return Vec{std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), y};
                };
                edges.emplace_back(get_point_at(top), get_point_at(bottom));
            }
        }
    }
    std::ranges::sort(edges, {}, [](PolygonEdge edge) { return edge.first.x + edge.second.x; });
    return edges;
}

/// A convex polygon under construction. Both sides run from top to bottom.
struct ConvexChains {
    Polygon left;
    Polygon right;

    bool can_append(PolygonEdge left_edge, PolygonEdge right_edge) const {
        return left.back() == left_edge.first && right.back() == right_edge.first &&
               compute_turn(left.end()[-2], left.back(), left_edge.second) < polygon_epsilon &&
               compute_turn(right.end()[-2], right.back(), right_edge.second) > -polygon_epsilon;
    }
};

/// The closed contours of `pixels`, in steps of one pixel.
std::vector<Polygon> trace_contours(const PointSet& pixels) {
    constexpr std::array<Point, 5> pixel_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    std::multimap<Point, Point> steps;
    for (const Direction side : sides) {
        (pixels - pixels.get_translated(Point{} - to_offset(side))).for_each([&](Point p) {
            steps.emplace(p + pixel_corners[side], p + pixel_corners[side + 1]);
        });
    }
    std::vector<Polygon> contours;
    while (!steps.empty()) {
        Polygon& contour = contours.emplace_back();
        for (auto step = steps.begin(); step != steps.end();) {
            contour.push_back(Vec::from_point(step->first));
            step = steps.find(steps.extract(step).mapped());
        }
    }
    return contours;
}

/// Douglas-Peucker simplification. Appends the vertices that remain, except the last.
void append_simplified(std::span<const Vec> path, double tolerance, Polygon& output) {
    const double length = (path.back() - path.front()).get_length();
    const auto get_distance = [&](Vec p) {
        return length == 0 ? (p - path.front()).get_length()
                           : std::abs(compute_turn(path.front(), path.back(), p)) / length;
    };
    const auto farthest = std::ranges::max_element(path, {}, get_distance);
    if (get_distance(*farthest) <= tolerance) {
        output.push_back(path.front());
        return;
    }
    append_simplified({path.begin(), farthest + 1}, tolerance, output);
    append_simplified({farthest, path.end()}, tolerance, output);
}

Polygon simplify_contour(Polygon contour, Size tile_size) {
    // One pixel's steps in a diagonal line deviate from it by 0.71.
    const double tolerance = std::max(std::min(tile_size.width, tile_size.height) / 20.0, 0.75);
    const auto is_on_tile_side = [&](Vec p) {
        return p.x == 0 || p.y == 0 || p.x == tile_size.width || p.y == tile_size.height;
    };
    contour.push_back(contour.front());
    Polygon result;
    auto start = contour.begin();
    for (auto it = start + 1; it != contour.end(); ++it) {
        if (it + 1 == contour.end() ||
            (is_on_tile_side(*it) && compute_turn(it[-1], *it, it[1]) != 0)) {
            append_simplified({std::exchange(start, it), it + 1}, tolerance, result);
        }
    }
    return result;
}

} // namespace

Shape to_shape(Rect box) {
    return {.position = Vec::from_point(box.get_origin()), .size = Vec::from_size(box.size())};
}

Shape to_shape(Polygon polygon) {
    // Rounding removes the error of computed intersections.
    for (Vec& vertex : polygon) {
        vertex = Vec{std::round(vertex.x * 1024), std::round(vertex.y * 1024)} / 1024;
    }
    const auto [left, right] = std::ranges::minmax(polygon | std::views::transform(&Vec::x));
    const auto [top, bottom] = std::ranges::minmax(polygon | std::views::transform(&Vec::y));
    if (polygon.size() == 1) {
        return {.kind = Shape::Kind::point, .position = polygon.front()};
    }
    if (polygon.size() == 4 && std::ranges::all_of(list_edges(polygon), [](PolygonEdge edge) {
            return edge.first.x == edge.second.x || edge.first.y == edge.second.y;
        })) {
        return {.position = {left, top}, .size = {right - left, bottom - top}};
    }
    return {.kind = polygon.size() == 2 ? Shape::Kind::polyline : Shape::Kind::polygon,
            .points = std::move(polygon)};
}

std::vector<Polygon> split_into_convex_pieces(std::span<const Polygon> contours) {
    const auto heights = contours | std::views::join | std::views::transform(&Vec::y) |
                         std::ranges::to<std::set<double>>();
    // Each slab between two heights consists of trapezoids, which extend the pieces above them.
    std::vector<ConvexChains> pieces;
    for (const auto& [top, bottom] : heights | std::views::pairwise) {
        const std::vector<PolygonEdge> edges = find_slab_edges(contours, top, bottom);
        for (std::size_t i = 0; i + 1 < edges.size(); i += 2) {
            auto piece = std::ranges::find_if(pieces, [&](const ConvexChains& candidate) {
                return candidate.can_append(edges[i], edges[i + 1]);
            });
            if (piece == pieces.end()) {
                piece = pieces.insert(piece, {{edges[i].first}, {edges[i + 1].first}});
            }
            piece->left.push_back(edges[i].second);
            piece->right.push_back(edges[i + 1].second);
        }
    }
    std::vector<Polygon> polygons;
    for (auto& [left, right] : pieces) {
        right.append_range(std::views::reverse(left));
        if (Polygon polygon = remove_redundant_vertices(std::move(right)); polygon.size() >= 3) {
            polygons.push_back(std::move(polygon));
        }
    }
    return polygons;
}

std::vector<Polygon> split_into_convex_pieces(const Shape& shape) {
    const Polygon outline = shape.compute_outline();
    if (shape.is_closed()) {
        return split_into_convex_pieces(std::span(&outline, 1));
    }
    std::vector<Polygon> segments;
    for (const auto& [start, end] : outline | std::views::pairwise) {
        segments.push_back(remove_redundant_vertices({start, end}));
    }
    return outline.size() == 1 ? std::vector<Polygon>{outline} : segments;
}

bool is_in_convex_polygon(Vec point, const Polygon& polygon) {
    const auto [min_turn, max_turn] =
        std::ranges::minmax(list_edges(polygon) | std::views::transform([&](PolygonEdge edge) {
                                return compute_turn(edge.first, edge.second, point);
                            }));
    return min_turn >= 0 || max_turn <= 0;
}

Colliders subtract_polygons(Colliders colliders, std::span<const Polygon> holes) {
    if (holes.empty()) {
        return colliders;
    }
    const std::vector<BoundedPolygon> bounded_holes(holes.begin(), holes.end());
    Colliders result;
    for (Collider& collider : colliders) {
        const Rect bounds = collider.shape.compute_bounds();
        std::optional<std::vector<BoundedPolygon>> pieces;
        bool is_cut = false;
        for (const BoundedPolygon& hole : bounded_holes) {
            if ((bounds & hole.bounds).empty()) {
                continue;
            }
            if (!pieces) {
                const std::vector<Polygon> polygons = split_into_convex_pieces(collider.shape);
                pieces.emplace(polygons.begin(), polygons.end());
            }
            is_cut = subtract_from_pieces(*pieces, hole) || is_cut;
        }
        if (!is_cut) {
            result.push_back(std::move(collider));
            continue;
        }
        for (BoundedPolygon& piece : *pieces) {
            result.push_back({to_shape(std::move(piece.vertices)), collider.kind});
        }
    }
    return result;
}

std::vector<Polygon> trace_convex_pieces(const PointSet& pixels, Size tile_size) {
    std::vector<Polygon> contours = trace_contours(pixels.get_clipped(Rect::from_size(tile_size)));
    for (Polygon& contour : contours) {
        contour = simplify_contour(std::move(contour), tile_size);
    }
    return split_into_convex_pieces(contours);
}

} // namespace ecotone
