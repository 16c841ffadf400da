#pragma once

#include "core/geometry.hpp"

#include <array>
#include <string_view>

namespace ecotone {

/// Each value is the direction's bit index in a key: sides first, then corners, both clockwise.
enum Direction : int { north, east, south, west, north_east, south_east, south_west, north_west };

inline constexpr std::array sides{north, east, south, west};
inline constexpr std::array corners{north_east, south_east, south_west, north_west};
inline constexpr std::array directions{north,      east,       south,      west,
                                       north_east, south_east, south_west, north_west};

inline constexpr std::array<std::string_view, 8> direction_names{"N",  "E",  "S",  "W",
                                                                 "NE", "SE", "SW", "NW"};

constexpr Point to_offset(Direction direction) {
    constexpr std::array<Point, 8> offsets{
        {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    return offsets[direction];
}

constexpr unsigned to_bit(Direction direction) {
    return 1U << direction;
}

constexpr Direction get_opposite(Direction direction) {
    return Direction(direction ^ 2);
}

/// The two sides that meet at `corner`, clockwise.
constexpr std::array<Direction, 2> get_adjacent_sides(Direction corner) {
    return {Direction(corner & 3), Direction((corner + 1) & 3)};
}

/// The two corners at the ends of `side`, clockwise.
constexpr std::array<Direction, 2> get_adjacent_corners(Direction side) {
    return {corners[(side + 3) & 3], corners[side]};
}

} // namespace ecotone
