#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

namespace ecotone {

struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    /// Row-major order.
    friend constexpr std::strong_ordering operator<=>(Point a, Point b) {
        return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
    }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
    int width = 0;
    int height = 0;

    constexpr std::int64_t get_area() const { return std::int64_t{width} * height; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// A floating-point position or extent.
struct Vec {
    double x = 0;
    double y = 0;

    static constexpr Vec from_point(Point p) { return {double(p.x), double(p.y)}; }
    static constexpr Vec from_size(Size s) { return {double(s.width), double(s.height)}; }

    Point floor_to_point() const { return {int(std::floor(x)), int(std::floor(y))}; }
    Point round_to_point() const { return Vec{x + 0.5, y + 0.5}.floor_to_point(); }
    double get_length() const { return std::hypot(x, y); }

    friend constexpr bool operator==(Vec, Vec) = default;
    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec operator/(Vec a, Vec b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec operator/(Vec a, double factor) { return {a.x / factor, a.y / factor}; }
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect from_size(Size size) { return {0, 0, size.width, size.height}; }
    static constexpr Rect from_origin_size(Point origin, Size size) {
        return {origin.x, origin.y, size.width, size.height};
    }
    static constexpr Rect from_edges(int left, int top, int right, int bottom) {
        return {left, top, std::max(right - left, 0), std::max(bottom - top, 0)};
    }
    /// The smallest rectangle that contains both `a` and `b`.
    static constexpr Rect from_corners(Point a, Point b) {
        return from_edges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1,
                          std::max(a.y, b.y) + 1);
    }

    /// The smallest rectangle that covers `minimum` to `maximum`, clamped so that no sum overflows.
    static Rect from_extremes(Vec minimum, Vec maximum) {
        const auto clamp = [](double value) { return int(std::clamp(value, -0x1p29, 0x1p29)); };
        return from_edges(clamp(std::floor(minimum.x)), clamp(std::floor(minimum.y)),
                          clamp(std::ceil(maximum.x)), clamp(std::ceil(maximum.y)));
    }

    constexpr int get_right() const { return x + width; }
    constexpr int get_bottom() const { return y + height; }
    constexpr Point get_origin() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr bool contains(Point p) const {
        return p.x >= x && p.y >= y && p.x < get_right() && p.y < get_bottom();
    }
    constexpr Point clamp_point(Point p) const {
        return {std::clamp(p.x, x, get_right() - 1), std::clamp(p.y, y, get_bottom() - 1)};
    }
    constexpr Rect get_expanded(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    constexpr Rect get_translated(Point offset) const {
        return {x + offset.x, y + offset.y, width, height};
    }

    friend constexpr bool operator==(Rect, Rect) = default;
    friend constexpr Rect operator&(Rect a, Rect b) {
        return from_edges(std::max(a.x, b.x), std::max(a.y, b.y),
                          std::min(a.get_right(), b.get_right()),
                          std::min(a.get_bottom(), b.get_bottom()));
    }
    /// The bounding rectangle of `a` and `b`.
    friend constexpr Rect operator|(Rect a, Rect b) {
        if (a.empty() || b.empty()) {
            return a.empty() ? b : a;
        }
        return from_edges(std::min(a.x, b.x), std::min(a.y, b.y),
                          std::max(a.get_right(), b.get_right()),
                          std::max(a.get_bottom(), b.get_bottom()));
    }
};

template <class Visitor>
constexpr void for_each_point(Rect area, Visitor visit) {
    for (int y = area.y; y < area.get_bottom(); ++y) {
        for (int x = area.x; x < area.get_right(); ++x) {
            visit(Point{x, y});
        }
    }
}

} // namespace ecotone
