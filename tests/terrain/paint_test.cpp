#include "support/fixtures.hpp"
#include "terrain/paint.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

constexpr Size grid_size{70, 12};

/// Random terrain rules, grid and stroke.
struct PaintTrial {
    explicit PaintTrial(unsigned seed) : rng(seed) {}

    TerrainGrid get_painted_grid() const {
        TerrainGrid grid = initial_grid;
        paint_terrain(grid, rules, terrain, stroke);
        return grid;
    }

    int get_distance_to_stroke(Point p) const {
        int min_distance = 1'000;
        stroke.for_each([&](Point s) {
            min_distance =
                std::min(min_distance, std::max(std::abs(s.x - p.x), std::abs(s.y - p.y)));
        });
        return min_distance;
    }

    /// Empties terrain 0 in half of the trials, and makes aliases of some leaves.
    TerrainRules add_random_traits(const TerrainRules& tree) {
        const std::vector<Terrain> juniors(std::from_range, tree.get_juniors());
        TerrainTraits traits{rng.next_bool(2)};
        for (Terrain leaf = 1; leaf < juniors.size(); ++leaf) {
            if (juniors[leaf] != 0 && !std::ranges::contains(juniors, leaf) && rng.next_bool(3)) {
                traits.aliases.push_back(leaf);
            }
        }
        return TerrainRules(juniors, {}, traits);
    }

    test::RandomGenerator rng;
    TerrainRules rules = add_random_traits(rng.make_tree_rules(rng.next_in_range(2, 8)));
    TerrainGrid initial_grid = rng.make_grid(grid_size, rules);
    Terrain terrain = Terrain(rng.next_below(rules.get_terrain_count()));
    PointSet stroke =
        rng.make_points(initial_grid.get_bounds()).get_clipped(initial_grid.get_bounds());
};

template <class Check>
void for_each_trial(Check check) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        PaintTrial trial(seed);
        check(trial);
    }
}

PointSet find_illegal_points_brute_force(const TerrainGrid& grid, const TerrainRules& rules) {
    return PointSet(grid.get_bounds()).filter([&](Point p) {
        return std::ranges::any_of(directions, [&](Direction d) {
            return !rules.can_touch(grid.at(p),
                                    grid.at(grid.get_bounds().clamp_point(p + to_offset(d))));
        });
    });
}

} // namespace

TEST_CASE("painting one point adds transition rings, for senior over junior and the reverse") {
    TerrainGrid grid({7, 7});
    CHECK(
        paint_terrain(grid, TerrainRules::make_chain(4), 3, PointSet(Point{3, 3})).count_points() ==
        25);
    CHECK(grid == test::parse_grid({"0000000", "0111110", "0122210", "0123210", "0122210",
                                    "0111110", "0000000"}));

    grid = TerrainGrid({7, 4}, 3);
    paint_terrain(grid, TerrainRules::make_chain(4), 0, PointSet(Point{3, 0}));
    CHECK(grid == test::parse_grid({"3210123", "3211123", "3222223", "3333333"}));
}

TEST_CASE("painting yields a legal grid, sets the stroke and returns the changed points") {
    for_each_trial([](PaintTrial& trial) {
        TerrainGrid grid = trial.initial_grid;
        const PointSet changed_points =
            paint_terrain(grid, trial.rules, trial.terrain, trial.stroke);
        CHECK(find_illegal_points_brute_force(grid, trial.rules).empty());
        CHECK(grid.find_points(trial.stroke, [&](Terrain value) { return value != trial.terrain; })
                  .empty());
        CHECK(changed_points == grid.find_differences(trial.initial_grid));
    });
}

TEST_CASE("painting changes each point by the minimum terrain distance") {
    // A point at distance d from the stroke is at most d borders from the stroke's terrain.
    for_each_trial([](PaintTrial& trial) {
        const TerrainGrid painted_grid = trial.get_painted_grid();
        CHECK(PointSet(painted_grid.get_bounds())
                  .filter([&](Point p) {
                      const int required_distance =
                          trial.rules.get_distance(trial.initial_grid.at(p), trial.terrain) -
                          trial.get_distance_to_stroke(p);
                      return trial.rules.get_distance(trial.initial_grid.at(p),
                                                      painted_grid.at(p)) !=
                             std::max(required_distance, 0);
                  })
                  .empty());
    });
}

TEST_CASE("painting a set equals painting its points in any order, and is idempotent") {
    for_each_trial([](PaintTrial& trial) {
        std::vector<Point> points;
        trial.stroke.for_each([&](Point p) {
            points.insert(points.begin() + trial.rng.next_below(int(points.size()) + 1), p);
        });
        TerrainGrid grid = trial.initial_grid;
        for (const Point point : points) {
            paint_terrain(grid, trial.rules, trial.terrain, PointSet(point));
        }
        CHECK(grid == trial.get_painted_grid());
        CHECK(paint_terrain(grid, trial.rules, trial.terrain, trial.stroke).empty());
    });
}

TEST_CASE("pasting preserves every source point regardless of terrain order") {
    for_each_trial([](PaintTrial& trial) {
        const TerrainGrid source = trial.rng.make_grid(grid_size, trial.rules);
        const auto paste_terrain = [&](TerrainGrid& grid, int terrain) {
            paint_terrain(
                grid, trial.rules, Terrain(terrain),
                source.find_points(trial.stroke, [=](Terrain value) { return value == terrain; }));
        };
        TerrainGrid ascending_result = trial.initial_grid;
        TerrainGrid descending_result = trial.initial_grid;
        for (int terrain = 0; terrain < trial.rules.get_terrain_count(); ++terrain) {
            paste_terrain(ascending_result, terrain);
            paste_terrain(descending_result, trial.rules.get_terrain_count() - 1 - terrain);
        }
        CHECK(ascending_result == descending_result);
        CHECK((ascending_result.find_differences(source) & trial.stroke).empty());
    });
}

TEST_CASE("repair_borders makes any grid legal, preserves a legal grid and lowers no terrain in a "
          "chain") {
    for_each_trial([](PaintTrial& trial) {
        CHECK(repair_borders(trial.initial_grid, trial.rules).empty());
        const TerrainGrid noise =
            TerrainGrid::from_rows(grid_size, [&](int, std::span<Terrain> row) {
                std::ranges::generate(row, [&] {
                    return Terrain(trial.rng.next_below(trial.rules.get_terrain_count()));
                });
            });
        for (const TerrainRules& rules :
             {trial.rules, TerrainRules::make_chain(trial.rules.get_terrain_count())}) {
            CHECK(find_illegal_points(noise, rules) ==
                  find_illegal_points_brute_force(noise, rules));
            TerrainGrid repaired_grid = noise;
            const PointSet changed_points = repair_borders(repaired_grid, rules);
            CHECK(find_illegal_points_brute_force(repaired_grid, rules).empty());
            const auto lowered_points =
                changed_points.filter([&](Point p) { return repaired_grid.at(p) < noise.at(p); });
            CHECK((!rules.is_chain() || lowered_points.empty()));
        }
    });
}

TEST_CASE("find_paintable_points removes exactly the points that would change protected points") {
    for_each_trial([](PaintTrial& trial) {
        const PointSet protected_points = trial.rng.make_points(trial.initial_grid.get_bounds());
        const auto changes_protected_points = [&](const PointSet& points) {
            TerrainGrid grid = trial.initial_grid;
            return !(paint_terrain(grid, trial.rules, trial.terrain, points) & protected_points)
                        .empty();
        };
        const PointSet paintable_points = find_paintable_points(
            trial.initial_grid, trial.rules, trial.terrain, trial.stroke,
            [&](const PointSet& points) { return points & protected_points; });
        CHECK(!changes_protected_points(paintable_points));
        CHECK((trial.stroke - paintable_points)
                  .filter([&](Point p) { return !changes_protected_points(PointSet(p)); })
                  .empty());
    });
}

TEST_CASE("extra borders omit transition rings") {
    const auto paint_dab = [](ExtraBorders extra_borders) {
        TerrainGrid grid({7, 1});
        paint_terrain(grid, TerrainRules({0, 0, 1, 2}, std::move(extra_borders)), 3,
                      PointSet(Point{3, 0}));
        return test::format_grid(grid).front();
    };
    CHECK(paint_dab({.allow_all = true}) == "0003000");
    CHECK(paint_dab({.pairs = {{0, 2}}}) == "0023200");
}

TEST_CASE("constraint propagation matches the tree algorithm when the extra border is redundant") {
    for_each_trial([](PaintTrial& trial) {
        const TerrainRules redundant_rules(
            {trial.rules.get_juniors().begin(), trial.rules.get_juniors().end()},
            {.pairs = {{0, 1}}}, trial.rules.get_traits());
        TerrainGrid grid = trial.initial_grid;
        paint_terrain(grid, redundant_rules, trial.terrain, trial.stroke);
        CHECK(grid == trial.get_painted_grid());
    });
}

TEST_CASE("terrains over nothing touch without digging a ring") {
    const TerrainRules rules({0, 0, 0}, {}, {.has_empty_terrain = true});
    TerrainGrid grid = test::parse_grid({"111", "111"});
    paint_terrain(grid, rules, 2, PointSet(Point{1, 0}));
    CHECK(test::format_grid(grid) == std::vector<std::string>{"121", "111"});
}
