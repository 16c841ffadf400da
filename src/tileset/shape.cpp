#include "tileset/shape.hpp"

#include <numbers>

namespace ecotone {

Vec rotate_point(Vec point, double degrees) {
    if (degrees == 0) {
        return point;
    }
    const double angle = degrees * std::numbers::pi / 180;
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

std::vector<Vec> Shape::compute_outline() const {
    std::vector<Vec> vertices;
    switch (kind) {
    case Kind::point: vertices = {Vec{}}; break;
    case Kind::rectangle: vertices = {Vec{}, {size.x, 0}, size, {0, size.y}}; break;
    case Kind::ellipse:
        for (int degrees = 0; degrees < 360; degrees += 10) {
            vertices.push_back((rotate_point({1, 0}, degrees) + Vec{1, 1}) * size / 2);
        }
        break;
    case Kind::polyline:
    case Kind::polygon: vertices = points; break;
    }
    for (Vec& vertex : vertices) {
        vertex = position + rotate_point(vertex, rotation);
    }
    return vertices;
}

Rect Shape::compute_bounds() const {
    std::vector<Vec> vertices = compute_outline();
    if (vertices.empty()) {
        vertices.push_back(position);
    }
    const auto [left, right] = std::ranges::minmax(vertices, {}, &Vec::x);
    const auto [top, bottom] = std::ranges::minmax(vertices, {}, &Vec::y);
    const Rect bounds =
        Rect::from_extremes({left.x, top.y}, {std::floor(right.x), std::floor(bottom.y)});
    return {bounds.x, bounds.y, bounds.width + 1, bounds.height + 1};
}

} // namespace ecotone
