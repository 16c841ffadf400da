#include "core/hash.hpp"
#include "formats/image/image_terrain.hpp"
#include "generate/map/map_generator.hpp"
#include "grid/rasterize.hpp"
#include "grid/topology.hpp"
#include "io/tileset_file.hpp"
#include "map/layer_cast.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

constexpr std::array presets{Preset::island, Preset::archipelago, Preset::continent, Preset::caves};

TerrainGrid generate_grid(Size size, std::string_view tileset, const MapRecipe& recipe) {
    return get_terrain_layer(generate_map(size, load_tileset_by_name(tileset), recipe).layers[0])
        .field.points;
}

PointSet find_terrain_points(const TerrainGrid& grid, Terrain terrain) {
    return grid.find_points([terrain](Terrain actual) { return actual == terrain; });
}

int count_components(PointSet points) {
    int component_count = 0;
    for (; !points.empty(); ++component_count) {
        points = points -
                 find_connected_component(points, points.get_strips()[0].get_bounds().get_origin());
    }
    return component_count;
}

std::uint32_t hash_grid(const TerrainGrid& grid) {
    std::uint32_t hash = 0;
    for_each_point(grid.get_bounds(), [&](Point p) { hash = hash_position(hash, grid.at(p), 1); });
    return hash;
}

MapRecipe make_random_recipe(test::RandomGenerator& rng, int terrain_count) {
    MapRecipe recipe{presets[rng.next_below(4)], std::uint32_t(rng.next_below(1000)),
                     rng.next_in_range(1, 16) / 4.0};
    if (rng.next_bool(2)) {
        recipe.surround = Terrain(rng.next_below(terrain_count));
        recipe.shares.resize(terrain_count);
        std::ranges::generate(recipe.shares, [&] { return rng.next_below(4); });
        recipe.shares[rng.next_below(terrain_count)] += 1;
    }
    return recipe;
}

} // namespace

TEST_CASE("a fixed seed produces the same map on every platform") {
    const auto hash_preset = [](Preset preset) {
        return hash_grid(generate_grid({300, 120}, "meadow", {preset, 7}));
    };
    CHECK(hash_preset(Preset::island) == 484'498'732);
    CHECK(hash_preset(Preset::archipelago) == 2'503'110'122);
    CHECK(hash_preset(Preset::continent) == 2'541'467'158);
    CHECK(hash_preset(Preset::caves) == 4'218'180'469);
}

TEST_CASE("random recipes produce legal maps for any tileset and size") {
    test::RandomGenerator rng(1);
    for (int i = 0; i < 120; ++i) {
        CAPTURE(i);
        const TerrainRules rules = rng.make_tree_rules(rng.next_in_range(2, 12));
        const TilesetPtr tileset = make_shared_tileset(
            test::make_sample_tileset(rng.next_bool(2) ? Scheme::corners : Scheme::sides, rules));
        const int max_side = rng.next_bool(3) ? 4 : 80;
        const Size size{rng.next_in_range(1, max_side), rng.next_in_range(1, max_side)};
        const Map map =
            generate_map(size, tileset, make_random_recipe(rng, rules.get_terrain_count()));
        CHECK(get_terrain_layer(map.layers[0]).find_illegal_points().empty());
    }
}

TEST_CASE("generating in a selection changes only the selected points") {
    test::RandomGenerator rng(2);
    const PointSet selection = rasterize_ellipse({20, -10, 50, 50});
    for (int i = 0; i < 30; ++i) {
        CAPTURE(i);
        const TerrainRules rules = rng.make_tree_rules(rng.next_in_range(2, 6));
        TerrainLayer layer = TerrainLayer::make_filled(
            make_shared_tileset(test::make_sample_tileset(Scheme::sides, rules)), {80, 60});
        const TerrainGrid original_grid = layer.field.points = rng.make_grid({80, 60}, rules);
        generate_terrain(layer, selection, make_random_recipe(rng, rules.get_terrain_count()));
        const PointSet changed_points = layer.field.points.find_differences(original_grid);
        CHECK(!changed_points.empty());
        CHECK((changed_points - selection).empty());
        CHECK(layer.find_illegal_points().empty());
    }
}

TEST_CASE("terrain coverage matches the recipe's shares") {
    const std::vector<double> shares{0.4, 0.25, 0.25, 0.1, 0, 0, 0, 0, 0};
    for (const Preset preset : presets) {
        const TerrainGrid grid = generate_grid({300, 200}, "meadow",
                                               {.preset = preset, .shares = shares, .surround = 0});
        for (Terrain terrain = 0; terrain < 4; ++terrain) {
            CHECK(std::abs(double(find_terrain_points(grid, terrain).count_points()) / 60'000 -
                           shares[terrain]) < 0.03);
        }
    }
}

TEST_CASE("each preset has the expected connectivity and land area") {
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        CAPTURE(seed);
        const PointSet all_points(Rect{0, 0, 128, 96});
        const auto generate_inner_points = [&](Terrain surround, std::string_view tileset,
                                               Preset preset) {
            const PointSet inner_points =
                all_points -
                find_terrain_points(generate_grid({128, 96}, tileset, {preset, seed}), surround);
            CHECK((inner_points - Topology().erode(all_points)).empty());
            return inner_points;
        };
        const PointSet island = generate_inner_points(0, "meadow", Preset::island);
        CHECK(find_connected_component(island, {64, 48}).count_points() >
              island.count_points() * 9 / 10);
        CHECK(count_components(generate_inner_points(0, "meadow", Preset::archipelago)) > 8);
        CHECK(generate_inner_points(0, "meadow", Preset::continent).count_points() >
              island.count_points());
        CHECK(count_components(generate_inner_points(1, "stone", Preset::caves)) == 1);
    }
}

TEST_CASE("platforms are generated only with an explicit share") {
    for (const Preset preset : presets) {
        CHECK(find_terrain_points(generate_grid({64, 64}, "stone", {preset}), 2).empty());
    }
    CHECK(!find_terrain_points(generate_grid({64, 64}, "stone", {.shares = {2, 1, 1, 0, 0}}), 2)
               .empty());
}

TEST_CASE("presets and image imports place no cliffs, openings, slopes or ladders") {
    const auto count_from = [](const TerrainGrid& grid, Terrain first) {
        return grid.find_points([=](Terrain terrain) { return terrain >= first; }).count_points();
    };
    for (const Preset preset : presets) {
        CHECK(count_from(generate_grid({96, 96}, "meadow", {preset}), 4) == 0);
        CHECK(count_from(generate_grid({96, 96}, "stone", {preset}), 2) == 0);
    }
    const TilesetPtr meadow = load_tileset_by_name("meadow");
    Image image({4, 1});
    for_each_point(image.get_bounds(),
                   [&](Point p) { image[p] = Color::from_rgb(0x555555 * p.x); });
    CHECK(test::format_grid(convert_image_to_terrain(image, *meadow, ImageImportMode::heights)) ==
          std::vector<std::string>{"0123"});

    Image swatches({2, 1}, meadow->terrains[4].color);
    ++swatches[{1, 0}].r;
    CHECK(test::format_grid(convert_image_to_terrain(swatches, *meadow, ImageImportMode::colors)) ==
          std::vector<std::string>{"42"});
}

TEST_CASE("a preview equals the full map up to max_side and is downscaled beyond it") {
    const TilesetPtr meadow = load_tileset_by_name("meadow");
    CHECK(generate_preview({90, 60}, 128, *meadow, {}) == generate_grid({90, 60}, "meadow", {}));
    CHECK(generate_preview({16'384, 4'096}, 128, *meadow, {}).size() == Size{128, 32});
}

TEST_CASE("a recipe that is invalid for the tileset is rejected") {
    CHECK_THROWS_AS(generate_grid({9, 9}, "meadow", {.scale = 0}), Error);
    CHECK_THROWS_AS(generate_grid({9, 9}, "meadow", {.shares = {1, 1}}), Error);
    CHECK_THROWS_AS(generate_grid({9, 9}, "meadow", {.shares = std::vector<double>(9)}), Error);
    CHECK_THROWS_AS(generate_grid({9, 9}, "meadow", {.surround = 9}), Error);
}

TEST_CASE("transparent or background pixels in an image import as empty terrain") {
    const TilesetPtr stone = load_tileset_by_name("stone");
    for (const Color background_color : {Color{}, white}) {
        Image image({3, 1}, background_color);
        image[{1, 0}] = stone->terrains[1].color;
        CHECK(test::format_grid(convert_image_to_terrain(image, *stone, ImageImportMode::colors)) ==
              std::vector<std::string>{"010"});
    }
}
