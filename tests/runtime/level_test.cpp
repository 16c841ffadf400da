#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <climits>
#include <doctest/doctest.h>
#include <ecotone/ecotone.hpp>

namespace ecotone::runtime {
namespace {

Level save_and_load_level(const Map& map, const test::TempDirectory& temp_directory) {
    save_map(map, temp_directory / "level.ecomap");
    return Level::load(temp_directory / "level.ecomap");
}

std::vector<Tile> read_tiles(GridLayer& layer, Size size) {
    std::vector<Tile> tiles;
    for_each_point(Rect::from_size(size),
                   [&](Point p) { tiles.push_back(layer.tile({p.x, p.y})); });
    return tiles;
}

Image to_image(const Bitmap& bitmap) {
    Image image({bitmap.width, bitmap.height});
    std::ranges::copy(bitmap.rgba, reinterpret_cast<std::uint8_t*>(image.get_pixels().data()));
    return image;
}

TEST_CASE("painting a cell adds and reports transitions, and repainting reports no change") {
    Level level = Level::create(200, 200);
    GridLayer& ground = level.layer();
    CHECK(ground.terrains() == std::vector<std::string>{"water", "ground", "grass", "wood",
                                                        "plateau", "highland", "stairs",
                                                        "high stairs", "waterfall"});
    CHECK(ground.paint(ground.terrain("Wood"), Cell{64, 64}).size() == 25);
    CHECK(ground.terrain_at({65, 65}) == ground.terrain("grass"));
    CHECK(ground.paint(ground.terrain("wood"), Cell{64, 64}).empty());
}

TEST_CASE("paint returns exactly the changed cells, and the tiles match the editor's rendering") {
    const test::TempDirectory temp_directory;
    test::RandomGenerator rng(3);
    const Size size{70, 12};
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        Map map = create_map(size, make_shared_tileset(test::make_sample_tileset(scheme)));
        map.layers[0].as<TerrainLayer>()->pins.fill(
            rng.make_points(Rect::from_size(size)).get_clipped(Rect::from_size(size)),
            SheetTile::from_cell(0, {1, 0}));
        Level level = save_and_load_level(map, temp_directory);
        GridLayer& layer = level.layer();
        for (int iteration = 0; iteration < 20; ++iteration) {
            std::vector<Cell> cells;
            rng.make_points(Rect::from_size(size)).for_each([&](Point p) {
                cells.push_back({p.x, p.y});
            });
            const std::vector<Tile> previous_tiles = read_tiles(layer, size);
            const auto reported_cells = layer.paint(rng.next_below(4), cells);
            std::vector<Cell> expected_cells;
            for (int i = 0; const Tile tile : read_tiles(layer, size)) {
                if (tile != previous_tiles[i]) {
                    expected_cells.push_back({i % size.width, i / size.width});
                }
                ++i;
            }
            CHECK(std::ranges::equal(reported_cells, expected_cells));
        }

        const Image atlas = to_image(layer.atlas(7));
        Image composed_image(map.get_pixel_size());
        for_each_point(Rect::from_size(size), [&](Point p) {
            const int tile = int(layer.tile({p.x, p.y}));
            composed_image.paste(atlas.get_cropped({tile % 7 * 4, tile / 7 * 4, 4, 4}),
                                 {p.x * 4, p.y * 4});
        });
        level.save(temp_directory / "dug.ecomap");
        CHECK(composed_image == render_map(load_map(temp_directory / "dug.ecomap")));
        CHECK(to_image(level.draw({5, 3, 40, 20})) == composed_image.get_cropped({5, 3, 40, 20}));
    }
}

TEST_CASE("obstacles update after painting") {
    Level level = Level::create(8, 8, "stone");
    GridLayer& rock = level.layer();
    rock.paint(rock.terrain("stone"), Area{0, 0, 8, 8});
    const int tile_side = level.tile_width();
    const Area center_area{4 * tile_side, 4 * tile_side, tile_side, tile_side};
    REQUIRE(level.obstacles(center_area).size() == 1);
    CHECK(level.obstacles(center_area)[0].most.x == 5 * tile_side);
    rock.paint(0, Cell{4, 4});
    CHECK(level.obstacles(center_area).empty());
}

TEST_CASE("the runtime exposes path layers and objects") {
    const test::TempDirectory temp_directory;
    const TilesetPtr meadow = load_tileset_by_name("meadow");
    Map map = create_map({8, 8}, meadow);
    map.add_layer("Roads",
                  TerrainLayer::make_path_layer(load_tileset_by_name("meadow-paths"), map.size));
    map.add_layer("Starts", ObjectLayer{meadow}).as<ObjectLayer>()->objects =
        ObjectStore({{.id = map.next_object_id++,
                      .name = "hero",
                      .shape = {Shape::Kind::point, {40, 50}},
                      .properties = {{"kit", Properties{{"arrows", std::int64_t{3}}}}}}});
    Level level = save_and_load_level(map, temp_directory);

    CHECK(level.layers().size() == 2);
    GridLayer& roads = level.layer("roads");
    CHECK(roads.paint(1, Area{2, 2, 3, 1}).size() == 3);
    CHECK(roads.terrain_at({4, 2}) == 1);
    CHECK(roads.paint(0, Cell{3, 2}).size() == 3);
    CHECK(roads.tile({4, 2}) == 0);

    const Thing hero = level.things().at(0);
    CHECK(hero.name == "hero");
    CHECK(hero.position.y == 50);
    CHECK(hero.properties == Values{{"kit.arrows", 3}});
    CHECK_THROWS_WITH(level.layer("Starts"), "the object layer \"Starts\" has no tiles");
}

TEST_CASE("invalid arguments throw, and out-of-range coordinates are safe") {
    const test::TempDirectory temp_directory;
    CHECK_THROWS_AS(Level::load(temp_directory / "absent.ecomap"), std::runtime_error);
    CHECK_THROWS_AS(Level::create(0, 5), std::runtime_error);

    Level level = Level::create(4, 4);
    GridLayer& layer = level.layer();
    CHECK_THROWS_WITH(layer.paint(9, Cell{}),
                      "the layer \"Terrain\" has terrains 0 to 8, and no 9");
    CHECK(layer.paint(1, Cell{INT_MAX, INT_MIN}).empty());
    CHECK(layer.paint(1, Area{-5, -5, INT_MAX, INT_MAX}).size() == 16);
    CHECK(layer.tile({-1, 0}) == 0);
    CHECK(layer.terrain_at({INT_MIN, INT_MAX}) == 1);
    CHECK(level.obstacles({INT_MAX, INT_MIN, INT_MAX, INT_MAX}).empty());

    test::write_tileset_file(test::make_sample_tileset(Scheme::blob),
                             temp_directory / "gone.ecotiles");
    save_map(create_map({2, 2}, load_tileset(temp_directory / "gone.ecotiles")),
             temp_directory / "level.ecomap");
    std::filesystem::remove(temp_directory / "gone.ecotiles");
    CHECK_THROWS_WITH(Level::load(temp_directory / "level.ecomap"),
                      doctest::Contains("gone.ecotiles"));
}

TEST_CASE("collision kinds survive saving, and a ladder is not an obstacle") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].collision = Collision::ladder;
    tileset.terrains[1].has_outline_collision = true;
    tileset.sheets[0].tile_metadata[{0, 0}].collision = {{{.size = {4, 1}}, ColliderKind::one_way}};
    Map map = create_map({3, 3}, make_shared_tileset(tileset), 1);
    map.add_layer("Stamps", TileLayer{map.get_tilesets().front(), TileGrid(map.size)})
        .as<TileLayer>()
        ->tiles.set({1, 1}, SheetTile::from_cell(0, {0, 0}));
    const test::TempDirectory directory;
    Level level = save_and_load_level(map, directory);
    CHECK(load_map(directory / "level.ecomap")
              .get_tilesets()
              .front()
              ->terrains[1]
              .has_outline_collision);
    const std::vector<Obstacle> obstacles = level.obstacles({0, 0, 12, 12});
    const std::vector<Obstacle> ladders = level.ladders({0, 0, 12, 12});
    REQUIRE(obstacles.size() == 1);
    CHECK((obstacles[0].one_way && !obstacles[0].ladder));
    REQUIRE(ladders.size() == 1);
    CHECK((ladders[0].ladder && ladders[0].most.x == 12));
}

TEST_CASE("a character lands on painted ground, and falls when it is dug away") {
    Level level = Level::create(8, 8, "stone");
    GridLayer& ground = level.layer();
    ground.paint(ground.terrain("stone"), Area{0, 4, 8, 4});
    Character character{.position = {144, 40}, .has_gravity = true};
    const auto find_landing_row = [&] {
        for (int step = 0; step < Character::steps_per_second; ++step) {
            level.step_character(character, {});
        }
        CHECK(character.is_grounded);
        return std::lround(character.position.y / level.tile_height());
    };
    CHECK(find_landing_row() == 4);
    ground.paint(0, Area{4, 4, 1, 2});
    CHECK(find_landing_row() == 6);
    character.position.x = std::numeric_limits<double>::quiet_NaN();
    CHECK_THROWS_AS(level.step_character(character, {}), std::runtime_error);
}

TEST_CASE("painting an opening on a wall cuts it into that wall") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].face.height = 2;
    tileset.terrains.push_back({.name = "stairs", .junior = 1, .role = TerrainRole::opening});
    const test::TempDirectory directory;
    Level level = save_and_load_level(create_map({3, 5}, make_shared_tileset(tileset)), directory);
    GridLayer& layer = level.layer();
    layer.paint(1, Area{0, 0, 3, 1});
    CHECK(layer.paint(2, Cell{1, 4}).empty());
    CHECK(std::ranges::contains(layer.paint(2, Cell{1, 2}), Cell{1, 2}));
    CHECK(layer.terrain_at({1, 0}) == 2);
}

} // namespace
} // namespace ecotone::runtime
