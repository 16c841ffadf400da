#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

TEST_CASE(
    "editing a copy preserves the original, and find_differences returns the changed points") {
    test::RandomGenerator rng(3);
    const TerrainGrid original = rng.make_grid({200, 150}, TerrainRules::make_chain(4));
    const auto rows = test::format_grid(original);
    for (int iteration = 0; iteration < 20; ++iteration) {
        TerrainGrid copy = original;
        const PointSet points =
            (rng.make_points(copy.get_bounds()) |
             PointSet(Rect::from_corners(rng.next_point(copy.get_bounds()), {199, 149})))
                .get_clipped(copy.get_bounds());
        const PointSet changed_points = copy.fill(points, 2);
        copy.compact();
        CHECK(changed_points == points.filter([&](Point p) { return original.at(p) != 2; }));
        CHECK(changed_points == copy.find_differences(original));
        CHECK(copy.find_points(points, [](Terrain t) { return t == 2; }) == points);
    }
    CHECK(test::format_grid(original) == rows);
}

TEST_CASE("unshared memory is proportional to the modified chunks") {
    const TerrainGrid empty_grid({16'384, 16'384});
    TerrainGrid modified_grid = empty_grid;
    modified_grid.set({9'000, 9'000}, 1);
    CHECK(modified_grid.count_unshared_bytes(empty_grid) < 20'000);

    TerrainGrid filled_grid({1'024, 1'024});
    filled_grid.fill(PointSet(filled_grid.get_bounds()), 3);
    CHECK(filled_grid.count_unshared_bytes({}) < 10'000);
}

TEST_CASE("for_each_run yields maximal runs that cover the row") {
    const TerrainGrid grid =
        test::RandomGenerator(4).make_grid({150, 9}, TerrainRules::make_chain(4));
    for (int y = 0; y < 9; ++y) {
        std::string row;
        grid.for_each_run(y, [&](Terrain terrain, int length) {
            CHECK(!row.ends_with(char('0' + terrain)));
            row.append(length, char('0' + terrain));
        });
        CHECK(row == test::format_grid(grid)[y]);
    }
}
