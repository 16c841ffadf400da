#include "grid/rasterize.hpp"
#include "map/character.hpp"
#include "map/feature_painting.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

/// Shapes and positions are in tiles of this size.
constexpr double character_tile_length = 16;

Collider make_box_collider(Vec position, Vec size, ColliderKind kind = ColliderKind::solid) {
    return {{.position = position * character_tile_length, .size = size * character_tile_length},
            kind};
}

Collider make_polygon_collider(std::vector<Vec> vertices, ColliderKind kind = ColliderKind::solid) {
    for (Vec& vertex : vertices) {
        vertex = vertex * character_tile_length;
    }
    return {{.kind = Shape::Kind::polygon, .points = std::move(vertices)}, kind};
}

/// A character in a world of 20×20 tiles.
struct CharacterSimulation {
    CharacterSimulation(const Colliders& colliders, Vec position, bool has_gravity)
        : world(colliders, {{}, projection.to_pixels(Point{20, 20})}),
          character{projection.to_pixels(position), has_gravity} {}

    void run_steps(int step_count, CharacterInput input = {}) {
        for (int step = 0; step < step_count; ++step) {
            step_character(character, input, world, projection);
        }
    }
    Vec get_position() const { return projection.to_cells(character.position); }
    bool is_near(Vec position) const { return (get_position() - position).get_length() < 0.05; }

    Projection projection{{16, 16}};
    CollisionWorld world;
    Character character;
};

constexpr int steps_per_second = character_steps_per_second;

} // namespace

TEST_CASE("a top-down character slides along walls and slanted edges, and around corners") {
    CharacterSimulation wall({make_box_collider({5, 0}, {1, 20})}, {4, 10}, false);
    wall.run_steps(steps_per_second, {{1, 0}});
    CHECK(wall.is_near({4.75, 10}));
    wall.run_steps(steps_per_second, {{1, 1}});
    CHECK(wall.is_near({4.75, 10 + 5 / std::sqrt(2)}));

    for (const double rise : {4.0, 8.0, 16.0}) {
        CharacterSimulation slant({make_polygon_collider({{5, 18}, {13, 18 - rise}, {13, 18}})},
                                  {4, 17.5}, false);
        slant.run_steps(15 * steps_per_second, {{1, 0}});
        CHECK(slant.get_position().x > 13);
    }

    const Colliders doorway{make_box_collider({0, 5}, {5, 1}), make_box_collider({6, 5}, {14, 1})};
    CharacterSimulation misaligned(doorway, {5.05, 7}, false);
    misaligned.run_steps(steps_per_second, {{0, -1}});
    CHECK(misaligned.get_position().y < 4);
}

TEST_CASE("a character walks over 1:1 and 2:1 slopes at full speed, and stays on the ground") {
    for (const double run : {1.0, 2.0}) {
        for (const ColliderKind kind : {ColliderKind::solid, ColliderKind::one_way}) {
            Colliders hill{make_box_collider({0, 10}, {20, 1})};
            for (const double step : {0.0, 1.0, 2.0}) {
                const double left = 3 + step * run;
                const double right = 17 - step * run;
                const double bottom = 10 - step;
                hill.push_back(make_polygon_collider(
                    {{left, bottom}, {left + run, bottom - 1}, {left + run, bottom}}, kind));
                hill.push_back(make_polygon_collider(
                    {{right, bottom}, {right - run, bottom - 1}, {right - run, bottom}}, kind));
                hill.push_back(
                    make_box_collider({left + run, bottom - 1}, {right - left - 2 * run, 1}, kind));
            }
            CharacterSimulation simulation(hill, {1, 9.9}, true);
            simulation.run_steps(20);
            for (const int direction : {1, -1}) {
                double min_y = 10;
                for (int step = 0; step < 330; ++step) {
                    simulation.run_steps(1, {{direction, 0}});
                    REQUIRE(simulation.character.is_grounded);
                    REQUIRE(simulation.character.velocity.x == doctest::Approx(direction * 104));
                    min_y = std::min(min_y, simulation.get_position().y);
                }
                CHECK(min_y == doctest::Approx(7).epsilon(0.001));
            }
        }
    }
}

TEST_CASE("a square step or a steep edge needs a jump, whose height depends on the key") {
    for (const Collider& obstacle :
         {make_box_collider({5, 17}, {15, 3}),
          make_polygon_collider({{5, 20}, {6, 17}, {20, 17}, {20, 20}})}) {
        CharacterSimulation simulation({obstacle}, {3, 19.9}, true);
        simulation.run_steps(steps_per_second, {{1, 0}});
        CHECK(simulation.is_near({4.75, 20}));
        simulation.run_steps(steps_per_second, {{1, 0}, true});
        CHECK(simulation.get_position().y == doctest::Approx(17).epsilon(0.001));
    }
    CharacterSimulation tap({make_box_collider({5, 17}, {15, 3})}, {4.7, 19.9}, true);
    tap.run_steps(20);
    tap.run_steps(2, {{1, 0}, true});
    tap.run_steps(steps_per_second, {{1, 0}});
    CHECK(tap.is_near({4.75, 20}));
}

TEST_CASE("a character jumps through, lands on and drops through a one-way platform") {
    CharacterSimulation simulation({make_box_collider({0, 18}, {10, 1}, ColliderKind::one_way)},
                                   {5, 19.9}, true);
    simulation.run_steps(20);
    simulation.run_steps(steps_per_second, {{}, true});
    CHECK(simulation.is_near({5, 18}));
    simulation.run_steps(2, {{0, 1}});
    simulation.run_steps(steps_per_second);
    CHECK(simulation.is_near({5, 20}));
}

TEST_CASE("a character climbs a ladder through a hole, stands on its top and climbs down") {
    CharacterSimulation simulation({make_box_collider({0, 14}, {5, 1}),
                                    make_box_collider({6, 14}, {14, 1}),
                                    make_box_collider({5, 14}, {1, 3}, ColliderKind::ladder),
                                    make_box_collider({5, 17}, {1, 3}, ColliderKind::ladder)},
                                   {5.05, 19.9}, true);
    simulation.run_steps(steps_per_second / 2, {{0, -1}, true});
    const Vec position = simulation.get_position();
    simulation.run_steps(steps_per_second);
    CHECK(simulation.character.is_climbing);
    CHECK(simulation.get_position() == position);
    simulation.run_steps(2 * steps_per_second, {{0, -1}, true});
    CHECK(simulation.character.is_grounded);
    CHECK(simulation.get_position().y == doctest::Approx(14).epsilon(0.001));
    simulation.run_steps(steps_per_second / 2, {{0, 1}});
    CHECK(simulation.get_position().y == doctest::Approx(16).epsilon(0.001));
    simulation.run_steps(2 * steps_per_second, {{0, 1}});
    CHECK(simulation.character.is_grounded);
}

TEST_CASE("random input never moves a character into a solid or through a thin wall") {
    test::RandomGenerator rng(12);
    const auto get_random_position = [&] {
        return Vec::from_point(rng.next_point({0, 0, 80, 80})) / 4;
    };
    for (int run = 0; run < 40; ++run) {
        CAPTURE(run);
        Collider fence = make_polygon_collider({{10, 3}, {17, 10}, {10, 17}, {3, 10}, {10, 3}});
        fence.shape.kind = Shape::Kind::polyline;
        Colliders colliders{fence};
        for (int index = 0; index < 12; ++index) {
            const Vec corner = get_random_position();
            const auto kind = ColliderKind(rng.next_bool(2) ? 0 : rng.next_below(3));
            const Vec size = get_random_position() / 5;
            const Collider collider =
                rng.next_bool(2)
                    ? make_box_collider(corner, size, kind)
                    : make_polygon_collider(
                          {corner, corner + size, corner + get_random_position() / 5}, kind);
            if (!collider.shape.compute_bounds().get_expanded(16).contains({160, 160})) {
                colliders.push_back(collider);
            }
        }
        CharacterSimulation simulation(colliders, {10, 10}, run % 2 == 0);
        CharacterSimulation replay = simulation;
        CharacterInput input;
        for (int step = 0; step < 1000; ++step) {
            if (rng.next_bool(40)) {
                input = {rng.next_point({-1, -1, 3, 3}), rng.next_bool(2)};
            }
            simulation.run_steps(1, input);
            replay.run_steps(1, input);
            const Vec offset = simulation.get_position() - Vec{10, 10};
            REQUIRE(std::abs(offset.x) + std::abs(offset.y) < 7);
            REQUIRE(!simulation.world.overlaps_solid(
                simulation.character.get_box(simulation.projection)));
        }
        CHECK(simulation.character == replay.character);
    }
}

TEST_CASE("a character inside a solid or outside the map moves to the nearest free position") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].collision = Collision::solid;
    tileset.terrains[1].border_inset = 0;
    Map map = create_map({12, 3}, make_shared_tileset(tileset), 1);
    CollisionFinder finder;
    Character character{.position = {6, 6}};
    CHECK(!place_character(character, map, finder));
    CHECK(character.position == Vec{6, 6});

    map.layers[0].as<TerrainLayer>()->field.points.set({9, 1}, 0);
    for (const Vec position : {Vec{6, 6}, Vec{1e9, -1e9}}) {
        character.position = position;
        step_character(character, {}, map, finder);
        CHECK(map.get_projection().get_cell_at(character.position) == Point{9, 1});
    }
}

TEST_CASE("a character crosses painted hills at full speed, at any border inset") {
    for (const Scheme scheme : {Scheme::blob, Scheme::sides}) {
        for (const int inset : {0, 1}) {
            Tileset tileset = test::make_sample_tileset(scheme, TerrainRules::make_chain(2));
            tileset.terrains[1].collision = Collision::solid;
            tileset.terrains[1].border_inset = inset;
            tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
            Map map = create_map({34, 10}, make_shared_tileset(tileset));
            TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
            const auto paint = [&](Terrain terrain, const PointSet& points) {
                layer.paint(layer.get_rules(), terrain, points);
            };
            paint(1, PointSet(Rect{0, 8, 34, 2}));
            for (const auto [start, end] : {std::array<Point, 2>{{{3, 7}, {6, 4}}},
                                            {{{6, 4}, {12, 7}}},
                                            {{{17, 7}, {23, 4}}},
                                            {{{25, 4}, {28, 7}}}}) {
                resolve_stroke(layer, 2, widen_slope_line(Brush{}.rasterize_stroke(start, end), 1),
                               paint);
            }
            CollisionFinder finder;
            Character character{map.get_projection().to_pixels(Point{1, 7}), true};
            for (int step = 0; step < steps_per_second / 2; ++step) {
                step_character(character, {}, map, finder);
            }
            for (const int direction : {1, -1}) {
                for (int step = 0; step < 570; ++step) {
                    step_character(character, {{direction, 0}}, map, finder);
                    INFO(get_name(scheme), ", inset ", inset, ", x ", character.position.x);
                    REQUIRE(character.is_grounded);
                    REQUIRE(character.velocity.x == doctest::Approx(direction * 26));
                }
            }
        }
    }
}
