// The files in version-1 are backward compatibility fixtures for users' saved files. Never modify
// them. Those in version-2 are the same documents in the current format.

#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/layer_cast.hpp"
#include "map/map_resources.hpp"

#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>
#include <ranges>

using namespace ecotone;
using Rows = std::vector<std::string>;

namespace {

struct VersionOneFixture {
    VersionOneFixture() {
        std::filesystem::copy(test::get_source_directory() / "tests/io/version-1", directory);
    }

    test::TempDirectory temp_directory;
    Path directory = temp_directory.get_path();
    Path map_file = directory / "level.ecomap";
    Path tileset_file = directory / "tiles.ecotiles";
    Path version_2_directory = test::get_source_directory() / "tests/io/version-2";
};

} // namespace

TEST_CASE_FIXTURE(VersionOneFixture, "a version 1 map loads with the expected values") {
    const Map map = load_map(map_file);
    CHECK(map.size == Size{4, 3});
    CHECK(map.background == Color::from_rgb(0x102030));
    CHECK(map.properties ==
          Properties{{"title", "Каменоломня 採石場"},
                     {"lives", std::int64_t{-3}},
                     {"gravity", 9.81},
                     {"dark", true},
                     {"fog", Color::from_rgb(0x112233, 0x44)},
                     {"music", FileValue{to_utf8(directory / "sound/theme.ogg")}},
                     {"start", ObjectValue{1}},
                     {"boss", Properties{{"health", std::int64_t{40}}}, "Stats"}});

    const ImageLayer& sky = *map.get_layer_by_name("Sky").as<ImageLayer>();
    CHECK(sky.image.get_image().size() == Size{16, 16});
    CHECK(sky.repeat_x);

    const TerrainLayer& ground = get_terrain_layer(map.get_layer_by_name("Ground"));
    CHECK(ground.tileset->load_error == "");
    CHECK(test::format_grid(ground.field.points) == Rows{"0000", "0110", "0002"});
    CHECK(ground.field.outside_terrain == 1);
    CHECK(ground.seed == 7);
    CHECK(ground.pins.at({0, 0}) == SheetTile::make_hole());
    CHECK(ground.pins.at({1, 1}) ==
          SheetTile::from_cell(0, {1, 0}, {.horizontal = true, .diagonal = true}));

    const TerrainLayer& mist = get_terrain_layer(map.get_layer_by_name("Mist"));
    CHECK(mist.tileset->location.kind == ResourceLocation::Kind::embedded);
    CHECK(test::format_grid(mist.field.points) == Rows{"00000", "01000", "00000", "00001"});

    const Pattern rails =
        get_terrain_layer(map.get_layer_by_name("Rails")).field.get_neighborhood({1, 0});
    CHECK(rails.neighbors == std::array<Terrain, 8>{0, 1, 0, 1});

    CHECK(map.get_layer_by_name("Details").style ==
          LayerStyle{true, true, 0.5, Color::from_rgb(0xffeedd), {1.5, -2}});
    CHECK(map.get_layer_by_name("Stamps").as<TileLayer>()->tiles.at({3, 1}) ==
          SheetTile::from_cell(1, {0, 1}, {.vertical = true}));

    using enum Shape::Kind;
    CHECK(test::list_objects(*map.get_layer_by_name("Things").as<ObjectLayer>()) ==
          std::vector<Object>{
              {1, "start", "Spawn", true, {point, {2, 2.5}}, {}, {{"player", std::int64_t{1}}}},
              {.id = 2, .visible = false, .shape = {rectangle, {}, {4, 2}, {}, 30}},
              {.id = 3, .shape = {ellipse, {4, 4}, {6, 3}}},
              {.id = 4, .shape = {polyline, {1, 1}, {}, {{0, 0}, {5, 2}}}},
              {.id = 5, .shape = {polygon, {8, 1}, {}, {{0, 0}, {4, 0}, {2, 3}}}},
              {.id = 6, .shape = {point, {8, 12}}, .art = PropArt{"boulder", true}},
              {.id = 7,
               .shape = {rectangle, {12, 8}, {4, 4}},
               .art = SheetTile::from_cell(0, {2, 2}, {.horizontal = true})},
              {.id = 8,
               .shape = {rectangle, {0, 8}, {16, 4}},
               .art = Text{"Keep out", {{"bold", "1"}}}}});
}

TEST_CASE_FIXTURE(VersionOneFixture, "a version 1 tileset loads with the expected values") {
    const TilesetPtr tileset = load_tileset(tileset_file);
    CHECK(tileset->get_rules() == TerrainRules({0, 0, 0}, {.pairs = {{1, 2}}}));
    CHECK(tileset->terrains[1].collision == Collision::solid);
    CHECK(tileset->terrains[1].blocks[0].layout.name == "sides-16");
    CHECK(tileset->terrains[2].blocks[0].layout.slots ==
          std::vector{Slot::from_key(2), Slot::from_key(10), Slot{}});
    CHECK(tileset->find_prop("boulder")->footprint == Rect{0, 4, 8, 4});
    CHECK(tileset->transforms == Transforms{.flip_horizontally = true});
    CHECK(tileset->sheets[1].grid == SheetGrid{{6, 6}, {1, 1}, 2});

    const TileMetadata& metadata = tileset->sheets[0].get_tile_metadata({1, 0});
    CHECK(metadata.weight == 0.5);
    CHECK(metadata.pattern == Pattern{1, {0, 1, 1, 1, 1, 1, 1, 1}});
    CHECK(metadata.animation == std::vector<SheetFrame>{{{1, 0}, 100}, {{2, 0}, 150}});
}

TEST_CASE_FIXTURE(VersionOneFixture,
                  "version 1 files migrate to the version 2 fixtures, which round-trip") {
    ImageCache image_cache;
    const Map original = load_map(map_file, &image_cache);
    for (int pass = 0; pass < 2; ++pass) {
        save_map(load_map(map_file), map_file);
        test::write_tileset_file(*load_tileset(tileset_file), tileset_file);
        CHECK(read_file(map_file) == read_file(version_2_directory / "level.ecomap"));
        CHECK(read_file(tileset_file) == read_file(version_2_directory / "tiles.ecotiles"));
    }
    Map migrated = load_map(map_file, &image_cache);
    for (auto&& [layer, original_layer] :
         std::views::zip(migrated.flatten_layers(), original.flatten_layers())) {
        Layer& migrated_layer = *migrated.find_layer(layer.layer->id);
        if (TilesetPtr* tileset = migrated_layer.get_tileset()) {
            *tileset = *original_layer.layer->get_tileset();
        }
    }
    CHECK(migrated == original);
}

TEST_CASE_FIXTURE(VersionOneFixture, "a map and its tileset may have different format versions") {
    std::string expected_name = "rock";
    std::int16_t expected_sheet = 0;
    SUBCASE("version 1 map, after a rename and a reordering of sheets") {
        Tileset tileset = *load_tileset(tileset_file);
        tileset.terrains[1].name = expected_name = "granite";
        tileset.terrains[2].name = "rock";
        std::swap(tileset.sheets[0], tileset.sheets[1]);
        expected_sheet = 1;
        test::write_tileset_file(tileset, tileset_file);
    }
    SUBCASE("version 1 tileset") {
        write_file(map_file, read_file(version_2_directory / "level.ecomap"));
    }
    const Map map = load_map(map_file);
    const TerrainLayer& ground = get_terrain_layer(map.get_layer_by_name("Ground"));
    CHECK(ground.tileset->terrains.size() == 3);
    CHECK(ground.tileset->terrains[ground.field.at({1, 1})].name == expected_name);
    CHECK(ground.pins.at({1, 1}).sheet == expected_sheet);
}

TEST_CASE_FIXTURE(VersionOneFixture, "unknown members of every JSON object survive saving") {
    for (const char* name : {"tiles.ecotiles", "level.ecomap"}) {
        const Path file = directory / name;
        std::string text = read_file(version_2_directory / name);
        int member_count = 0;
        const auto format_member = [](int index) { return std::format(R"("x{0}": "{0}")", index); };
        for (auto i = text.find('{'); i != std::string::npos; i = text.find('{', i + 1)) {
            text.insert(i + 1, format_member(member_count++) + ",");
        }
        write_file(file, text);
        if (file == map_file) {
            Map map = load_map(file);
            map.layers[1].as<TerrainLayer>()->field.points.set({0, 0}, 1);
            save_map(map, file);
        } else {
            test::write_tileset_file(*load_tileset(file), file);
        }
        const std::string saved_text = read_file(file);
        REQUIRE(member_count > 10);
        for (int index = 0; index < member_count; ++index) {
            INFO(name, " ", index);
            CHECK(saved_text.contains(format_member(index)));
            CHECK(saved_text.find(format_member(index)) == saved_text.rfind(format_member(index)));
        }
    }
}

TEST_CASE_FIXTURE(VersionOneFixture, "all users of an image file share one decoded image") {
    ImageCache image_cache;
    const Map map = load_map(map_file, &image_cache);
    const LazyImage& image = map.get_layer_by_name("Sky").as<ImageLayer>()->image;
    CHECK(std::ranges::count(collect_images(map), image) == 3);
    CHECK(load_tileset(tileset_file, &image_cache)->sheets[0].image == image);
}

TEST_CASE_FIXTURE(VersionOneFixture,
                  "a map saves without data loss when a dependency is unavailable") {
    const std::string expected_text = read_file(version_2_directory / "level.ecomap");
    SUBCASE("missing sheet") {
        std::filesystem::remove(directory / "sheet.png");
    }
    SUBCASE("missing tileset") {
        std::filesystem::remove(tileset_file);
    }
    SUBCASE("truncated tileset") {
        std::filesystem::resize_file(tileset_file, 100);
    }
    SUBCASE("tileset with a newer format version") {
        write_file(tileset_file, R"({"format": "ecotiles", "version": 3})");
        CHECK_THROWS_WITH(load_tileset(tileset_file),
                          doctest::Contains("tiles.ecotiles: was saved by a newer Ecotone"));
    }
    SUBCASE("terrain and sheet removed and then restored") {
        const TilesetPtr full_tileset = load_tileset(tileset_file);
        Tileset reduced_tileset = *full_tileset;
        reduced_tileset.terrains.erase(reduced_tileset.terrains.begin() + 1);
        reduced_tileset.extra_borders = {};
        reduced_tileset.sheets.pop_back();
        reduced_tileset.sheets[0].tile_metadata.clear();
        test::write_tileset_file(reduced_tileset, tileset_file);
        save_map(load_map(map_file), map_file);
        test::write_tileset_file(*full_tileset, tileset_file);
    }
    save_map(load_map(map_file), map_file);
    CHECK(read_file(map_file) == expected_text);
}
