#include "grid/rasterize.hpp"
#include "grid/topology.hpp"
#include "support/fixtures.hpp"
#include "terrain/paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

// Includes negative coordinates and crosses two chunk boundaries.
constexpr Rect area{-70, -3, 150, 12};

template <class Predicate>
PointSet find_all_points(Predicate predicate) {
    return PointSet(area.get_expanded(90)).filter(predicate);
}

} // namespace

TEST_CASE("set operations match a per-point reference implementation") {
    test::RandomGenerator rng(1);
    for (int iteration = 0; iteration < 8; ++iteration) {
        const PointSet a = rng.make_points(area);
        const PointSet b = rng.make_points(area);
        const Point offset = rng.next_point({-70, -3, 140, 6});
        const auto count_neighbors_in_a = [&](Point p) {
            return std::ranges::count_if(directions,
                                         [&](Direction d) { return a.contains(p + to_offset(d)); });
        };
        CHECK((a | b) == find_all_points([&](Point p) { return a.contains(p) || b.contains(p); }));
        CHECK((a & b) == find_all_points([&](Point p) { return a.contains(p) && b.contains(p); }));
        CHECK((a - b) == find_all_points([&](Point p) { return a.contains(p) && !b.contains(p); }));
        CHECK(a.get_translated(offset) ==
              find_all_points([&](Point p) { return a.contains(p - offset); }));
        CHECK(a.get_dilated() == find_all_points([&](Point p) {
                  return a.contains(p) || count_neighbors_in_a(p) > 0;
              }));
        CHECK(Topology().erode(a) ==
              a.filter([&](Point p) { return count_neighbors_in_a(p) == 8; }));
        CHECK(a.get_clipped(area) == (a & PointSet(area)));
    }
}

TEST_CASE("a stroke equals the union of the dabs along its line") {
    test::RandomGenerator rng(2);
    for (int iteration = 0; iteration < 40; ++iteration) {
        const Brush brush{BrushShape(iteration % 2), rng.next_in_range(1, 12)};
        const Point start = rng.next_point(area);
        const Point end = rng.next_point(area);
        PointSet dabs;
        for (const Point point : trace_line(start, end)) {
            dabs = dabs | brush.rasterize_dab(point);
        }
        CHECK(brush.rasterize_stroke(start, end) == dabs);
        CHECK(brush.rasterize_dab(start).get_bounds().size() == Size{brush.size, brush.size});
        CHECK(rasterize_line(start, end, {0, 0, 30, 5}) ==
              Brush{}.rasterize_stroke(start, end).get_clipped({0, 0, 30, 5}));
    }
}

TEST_CASE("flood fill is 4-connected and has no distance limit by default") {
    const TerrainGrid small_grid = test::parse_grid({"0010", "0100", "1000"});
    CHECK(find_flood_region(small_grid, {0, 0}).count_points() == 3);
    CHECK(find_flood_region(small_grid, {2, 0}).count_points() == 1);

    TerrainGrid walled_grid({700, 300});
    walled_grid.fill(PointSet(Rect{0, 100, 699, 1}) | PointSet(Rect{0, 200, 700, 1}), 1);
    CHECK(find_flood_region(walled_grid, {0, 0}).count_points() == 700 * 200 - 699);
}

TEST_CASE("paths in adjacent rows do not connect") {
    TerrainField field{Scheme::paths, TerrainGrid(to_point_grid_size(Scheme::paths, {4, 2}))};
    field.points.fill(get_crossed_sides({0, 0}, {3, 0}) | get_crossed_sides({3, 1}, {0, 1}), 1);
    const auto get_key = [&](Point tile) {
        return compute_key(Scheme::paths, TerrainRules::make_chain(2),
                           field.get_neighborhood(tile));
    };
    CHECK(get_key({0, 0}) == to_bit(east));
    CHECK(get_key({1, 1}) == (to_bit(east) | to_bit(west)));
}
