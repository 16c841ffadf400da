#include "core/geometry.hpp"
#include "io/file_io.hpp"
#include "io/json_reader.hpp"
#include "map/polygon.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <ecotone/ecotone.hpp>

namespace ecotone::runtime {
namespace {

template <class Predicate>
int count_steps_until(Point position, Point direction, Predicate is_reached) {
    int step_count = 0;
    for (; !is_reached(position); position = position + direction) {
        ++step_count;
    }
    return step_count;
}

TEST_CASE("collision boundaries match the rendered water border of the meadow tilesets") {
    for (const char* tileset : {"meadow", "meadow-dual"}) {
        Level level = Level::create(16, 16, tileset);
        level.layer().paint(level.layer().terrain("ground"), Area{2, 2, 12, 12});
        const Area level_area{0, 0, 16 * level.tile_width(), 16 * level.tile_height()};
        const Bitmap bitmap = level.draw(level_area);
        const std::vector<Obstacle> obstacles = level.obstacles(level_area);
        const auto is_water_pixel = [&](Point p) {
            const std::uint8_t* pixel = &bitmap.rgba.at(4 * (p.y * bitmap.width + p.x));
            return pixel[2] > pixel[0];
        };
        const auto is_blocked = [&](Point p) {
            return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
                return p.x >= obstacle.least.x && p.x < obstacle.most.x &&
                       p.y >= obstacle.least.y && p.y < obstacle.most.y;
            });
        };
        for (const Point direction : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            constexpr int ray_count = 280;
            int total_error = 0;
            int max_error = 0;
            for (int start_coordinate = 110; start_coordinate < 110 + ray_count;
                 ++start_coordinate) {
                const Point position{start_coordinate, start_coordinate};
                const int distance_error = count_steps_until(position, direction, is_water_pixel) -
                                           count_steps_until(position, direction, is_blocked);
                total_error += distance_error;
                max_error = std::max(max_error, std::abs(distance_error));
            }
            CAPTURE(tileset);
            CHECK(std::abs(total_error) <= 3 * ray_count);
            CHECK(max_error <= level.tile_width() / 4);
        }
    }
}

TEST_CASE("a body stops on the course at the distances that the Phaser test expects") {
    const Path directory = test::get_source_directory() / "tests/phaser";
    Level level = Level::load(directory / "course.ecomap");
    const auto is_blocked = [&](Vec center) {
        const Colliders body{{{.position = center - Vec{4, 4}, .size = {8, 8}}}};
        std::vector<Polygon> polygons;
        for (const Obstacle& obstacle :
             level.obstacles({int(center.x) - 5, int(center.y) - 5, 10, 10})) {
            const auto [left, top] = obstacle.least;
            const auto [right, bottom] = obstacle.most;
            Polygon& polygon = polygons.emplace_back();
            for (const auto [x, y] : obstacle.outline) {
                polygon.push_back({x, y});
            }
            if (polygon.empty()) {
                polygon = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
            }
        }
        return subtract_polygons(body, polygons) != body;
    };
    for (const JsonReader& probe :
         JsonReader::parse(read_file(directory / "probes.json")).get_items()) {
        CAPTURE(probe["name"].get_string());
        int distance = 0;
        while (distance < probe["max_distance"].get_int(0, 1000) &&
               !is_blocked(probe["start"].get_vec() +
                           probe["direction"].get_vec() * (distance + 0.5))) {
            ++distance;
        }
        CHECK(distance == probe["distance"].get_int(0, 1000));
    }
}

} // namespace
} // namespace ecotone::runtime
