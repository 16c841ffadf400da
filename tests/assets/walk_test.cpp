#include "io/map_file.hpp"
#include "map/character.hpp"

#include <doctest/doctest.h>

namespace ecotone {
namespace {

struct Waypoint {
    /// In tiles.
    Vec position;
    bool needs_jump = false;
};

Vec find_marker_position(const Map& map, std::string_view class_name) {
    for (const Object& object : map.layers.back().as<ObjectLayer>()->objects.get_all()) {
        if (object.class_name == class_name) {
            return object.shape.position;
        }
    }
    FAIL("no object has the class ", class_name);
    return {};
}

/// Steers the play test's character from the example's start point. Returns the number of
/// waypoints that it reaches.
std::size_t count_reached_waypoints(std::string_view example_name, bool has_gravity,
                                    const std::vector<Waypoint>& waypoints) {
    constexpr int max_step_count = 10 * character_steps_per_second;
    const Map map = load_example_map(example_name);
    CollisionFinder finder;
    Character character{.position = find_marker_position(map, "start"), .has_gravity = has_gravity};
    const auto walk_to = [&](const Waypoint& waypoint) {
        const auto get_sign = [](double distance, double tolerance) {
            return int(distance > tolerance) - int(distance < -tolerance);
        };
        for (int step = 0; step < max_step_count; ++step) {
            const Vec offset =
                map.get_projection().to_pixels(waypoint.position) - character.position;
            Point direction{get_sign(offset.x, 2), get_sign(offset.y, 4)};
            if (direction == Point{}) {
                return true;
            }
            direction.y = has_gravity && direction.x != 0 ? 0 : direction.y;
            step_character(character, {direction, waypoint.needs_jump}, map, finder);
        }
        return false;
    };
    return std::ranges::find_if_not(waypoints, walk_to) - waypoints.begin();
}

TEST_CASE("on the islands, stairs lead to the castle and a bridge to the tower") {
    for (const std::string name : {"island", "island-dual"}) {
        INFO(name);
        CHECK(count_reached_waypoints(name, false,
                                      {{{27.5, 14.4}}, {{30.5, 14.4}}, {{30.5, 9.5}}}) == 3);
        CHECK(count_reached_waypoints(name, false, {{{35.5, 21.5}}, {{35.5, 31}}}) == 2);
        // Beside them, the cliff and the sea block the way.
        CHECK(count_reached_waypoints(name, false,
                                      {{{27.5, 18.8}}, {{31.5, 18.8}}, {{31.5, 14.4}}}) == 2);
        CHECK(count_reached_waypoints(
                  name, false, {{{35.5, 21.5}}, {{35.5, 25}}, {{33.5, 25}}, {{33.5, 31}}}) == 3);
    }
}

TEST_CASE("in the side-view examples, slopes, planks and ladders lead to the door") {
    CHECK(count_reached_waypoints("platforms", true,
                                  {{{15, 12}}, {{39.5, 17}}, {{39.5, 9}}, {{53, 7}}}) == 4);
    CHECK(count_reached_waypoints("cavern", true,
                                  {{{9.5, 19}}, {{9.5, 11}}, {{8.5, 11}}, {{3.5, 8}, true}}) == 4);
}

} // namespace
} // namespace ecotone
