#include "generate/sample_map.hpp"
#include "map/grid_tile_sources.hpp"
#include "support/fixtures.hpp"
#include "tileset/coverage.hpp"

#include <doctest/doctest.h>
#include <set>

using namespace ecotone;

namespace {

const TerrainLayer& get_first_terrain_layer(const Map& map) {
    return *map.layers.front().as<TerrainLayer>();
}

std::set<Pattern> collect_patterns(const Map& map) {
    const TerrainField& field = get_first_terrain_layer(map).field;
    const TerrainRules rules = get_first_terrain_layer(map).get_rules();
    std::set<Pattern> patterns;
    for_each_point(Rect::from_size(map.size), [&](Point tile) {
        patterns.insert(normalize_pattern(field.scheme, rules, field.get_neighborhood(tile)));
    });
    return patterns;
}

} // namespace

TEST_CASE("the sample map is legal and contains every key for any seniority tree") {
    test::RandomGenerator rng(31);
    for (const Scheme scheme : tileset_schemes) {
        for (int iteration = 0; iteration < 8; ++iteration) {
            CAPTURE(get_name(scheme));
            CAPTURE(iteration);
            const TerrainRules rules =
                rng.make_tree_rules(rng.next_in_range(2, scheme == Scheme::base_n ? 4 : 9));
            const Map map =
                make_sample_map(make_shared_tileset(test::make_sample_tileset(scheme, rules)));
            CHECK(get_first_terrain_layer(map).find_illegal_points().empty());
            const std::set<Pattern> actual_patterns = collect_patterns(map);
            CHECK(std::ranges::all_of(get_standard_patterns(scheme, rules), [&](const Pattern& p) {
                return actual_patterns.contains(p);
            }));
        }
    }
}

TEST_CASE("the sample map shows every face part, opening and slope shape") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(3));
    tileset.terrains[2].face.height = 3;
    tileset.terrains.push_back({.name = "stairs", .junior = 2, .role = TerrainRole::opening});
    tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    const TilesetPtr shared_tileset = make_shared_tileset(tileset);
    const Map map = make_sample_map(shared_tileset);
    CHECK(get_first_terrain_layer(map).find_illegal_points().empty());
    CHECK(get_first_terrain_layer(make_island_map(shared_tileset, {20, 17}))
              .find_illegal_points()
              .empty());

    TerrainTileSource source(get_first_terrain_layer(map),
                             std::make_shared<Atlas>(shared_tileset, Scheme::blob));
    std::set<FacePart> parts;
    std::set<SlopeShape> shapes;
    for_each_point(Rect::from_size(map.size), [&](Point cell) {
        const CellFeatures features = source.get_atlas()->get_tile(source.get_tile(cell)).features;
        parts.insert({features.wall, features.opening});
        if (features.slope_terrain != 0) {
            shapes.insert(features.slope);
        }
    });
    CHECK(std::ranges::count(parts, 2, &FacePart::terrain) == 3 * 4);
    CHECK(std::ranges::count(parts, 3, &FacePart::terrain) == 4 * 4);
    CHECK(shapes.size() == 3 * 2 * 2 * 2);
}

TEST_CASE("the sample map contains all 243 ternary keys when any border is allowed") {
    const TerrainRules rules({0, 0, 0}, {.allow_all = true});
    CHECK(collect_patterns(make_sample_map(make_shared_tileset(
                               test::make_sample_tileset(Scheme::base_n, rules))))
              .size() == 243);
}

TEST_CASE("an island map is legal and contains every terrain of a short chain") {
    test::RandomGenerator rng(32);
    for (const Scheme scheme : {Scheme::blob, Scheme::corners}) {
        for (int iteration = 0; iteration < 10; ++iteration) {
            const TilesetPtr tileset =
                make_shared_tileset(test::make_sample_tileset(scheme, rng.make_tree_rules(6)));
            const Size size{rng.next_in_range(1, 30), rng.next_in_range(1, 30)};
            CHECK(get_first_terrain_layer(make_island_map(tileset, size))
                      .find_illegal_points()
                      .empty());
        }
        const Map island =
            make_island_map(make_shared_tileset(test::make_sample_tileset(scheme)), {20, 14});
        CHECK(collect_patterns(island).contains(Pattern::make_uniform(3)));
    }
}

TEST_CASE("coverage counts drawn, assembled, missing and impossible keys separately") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(3));
    tileset.terrains[1].blocks.pop_back();
    tileset.terrains[1].blocks[0].layout.at({0, 0}) = {};
    tileset.terrains[2].blocks.clear();
    CHECK(format_coverage(compute_coverage(make_shared_tileset(tileset))) ==
          "46 drawn, 1 assembled, 47 missing");

    const Tileset ternary = test::make_sample_tileset(Scheme::base_n, TerrainRules({0, 0, 0}));
    CHECK(format_coverage(compute_coverage(make_shared_tileset(ternary))) ==
          "67 drawn, 176 impossible");
}
