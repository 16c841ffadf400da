#pragma once

#include "core/geometry.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace ecotone {

/// The geometry of an object or a collider, in pixels.
struct Shape {
    enum class Kind { point, rectangle, ellipse, polyline, polygon };

    Kind kind = Kind::rectangle;
    /// A rectangle's or ellipse's top left corner, and the origin of `points`.
    Vec position{};
    Vec size{};
    std::vector<Vec> points{};
    /// Degrees clockwise about `position`.
    double rotation = 0;

    /// The vertices after rotation and translation. An ellipse is approximated by a polygon.
    std::vector<Vec> compute_outline() const;
    /// The pixels that contain the outline; never empty.
    Rect compute_bounds() const;
    bool is_closed() const { return kind != Kind::point && kind != Kind::polyline; }

    friend bool operator==(const Shape&, const Shape&) = default;
};

enum class ColliderKind {
    solid,
    /// Blocks only bodies that enter from above.
    one_way,
    /// Blocks nothing, and can be climbed.
    ladder,
    /// Blocks nothing, and removes the collision of whatever is drawn under it.
    passage,
};
inline constexpr std::array<std::string_view, 4> collider_kind_names{"solid", "one-way", "ladder",
                                                                     "passage"};

/// A collision shape.
struct Collider {
    Shape shape{};
    ColliderKind kind = ColliderKind::solid;

    bool is_blocking() const {
        return kind == ColliderKind::solid || kind == ColliderKind::one_way;
    }

    friend bool operator==(const Collider&, const Collider&) = default;
};

using Colliders = std::vector<Collider>;

/// Rotates `point` clockwise about the origin.
Vec rotate_point(Vec point, double degrees);

} // namespace ecotone
