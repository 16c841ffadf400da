#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using doctest::Contains;

namespace {

const TerrainLayer& get_first_terrain_layer(const Map& map) {
    return *map.layers.front().as<TerrainLayer>();
}

/// A saved map with terrain, path, tile, object and group layers, and an external tileset in the
/// same directory.
struct SavedMapFixture {
    SavedMapFixture() {
        test::write_tileset_file(test::make_sample_tileset(Scheme::sides), tileset_file);
        const TilesetPtr tileset = load_tileset(tileset_file);
        map = create_map({70, 20}, tileset, 0, 4'000'000'000U);
        TerrainLayer& terrain = *map.layers[0].as<TerrainLayer>();
        terrain.field.points = test::RandomGenerator(1).make_grid(map.size, terrain.get_rules());
        terrain.field.outside_terrain = 1;
        terrain.pins.set({3, 4}, SheetTile::from_cell(0, {1, 2}, {.diagonal = true}));
        terrain.pins.set({69, 19}, SheetTile::make_hole());

        TileLayer stamps{tileset, TileGrid(map.size)};
        for_each_point({0, 0, 40, 20},
                       [&](Point p) { stamps.tiles.set(p, SheetTile::from_cell(0, p)); });
        ObjectLayer objects{tileset};
        objects.objects = ObjectStore(
            {{.id = 1,
              .name = "\"世界\"\n",
              .shape = {Shape::Kind::polygon, {0.1, -2}, {}, {{1, 2}, {3, 4}}, 30}},
             {.id = 2, .art = PropArt{"hut", true}, .properties = {{"door", ObjectValue{1}}}}});
        map.next_object_id = 3;
        map.add_layer("Paths", TerrainLayer::make_path_layer(tileset, map.size)).style.opacity =
            0.3;
        map.add_layer("Group", Group{{{10, "Stamps", stamps}, {11, "Things", objects}}});
        map.next_layer_id = 12;
        map.properties = {{"text", "a"},
                          {"count", std::int64_t{1} << 60},
                          {"ratio", 0.1},
                          {"on", true},
                          {"tint", Color::from_rgb(0x102030, 4)},
                          {"music", FileValue{to_absolute_utf8(directory / "a.ogg")}},
                          {"stats", Properties{{"hp", 2.5}}, "Stats"}};
        save_map(map, file);
    }

    /// Parses the saved text with the first `old_text` replaced by `replacement`.
    Map parse_with_replacement(std::string_view old_text, std::string_view replacement) const {
        std::string text = read_file(file);
        return parse_map(text.replace(text.find(old_text), old_text.size(), replacement), file);
    }

    /// Compares `loaded` with `map`, ignoring tileset pointer identity.
    bool is_equal_to_map(Map loaded) const {
        loaded.for_each_layer([&](Layer& layer) {
            if (TilesetPtr* tileset = layer.get_tileset()) {
                *tileset = get_first_terrain_layer(map).tileset;
            }
        });
        return loaded == map;
    }

    test::TempDirectory directory;
    Path tileset_file = directory / "tiles.ecotiles";
    Path file = directory / "level.ecomap";
    Map map;
};

} // namespace

TEST_CASE_FIXTURE(SavedMapFixture, "a map round-trips, and equal maps serialize to equal bytes") {
    const Map loaded = load_map(file);
    CHECK(is_equal_to_map(loaded));
    save_map(loaded, directory / "again.ecomap");
    CHECK(read_file(directory / "again.ecomap") == read_file(file));
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "saving to another directory updates the relative tileset path") {
    std::filesystem::create_directory(directory / "deep");
    save_map(map, directory / "deep/level.ecomap");
    CHECK(read_file(directory / "deep/level.ecomap").contains("\"../tiles.ecotiles\""));
    CHECK(get_first_terrain_layer(load_map(directory / "deep/level.ecomap"))
              .tileset->load_error.empty());
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "terrains are matched by id, and a removed terrain is kept as an orphan") {
    Tileset modified_tileset = *load_tileset(tileset_file);
    std::swap(modified_tileset.terrains[0].id, modified_tileset.terrains[1].id);
    modified_tileset.terrains.pop_back();
    test::write_tileset_file(modified_tileset, tileset_file);

    const Map loaded = load_map(file);
    const TerrainLayer& layer = get_first_terrain_layer(loaded);
    CHECK(layer.tileset->terrains.back().is_orphaned);
    const std::array<Terrain, 4> new_indices{1, 0, 2, 3};
    CHECK(PointSet(Rect::from_size(map.size))
              .filter([&](Point p) {
                  return layer.field.at(p) != new_indices[get_first_terrain_layer(map).field.at(p)];
              })
              .empty());
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "a map with a missing tileset loads and saves without data loss") {
    const std::string original_text = read_file(file);
    std::filesystem::remove(tileset_file);
    const Map loaded = load_map(file);
    CHECK(get_first_terrain_layer(loaded).tileset->load_error.contains("tiles.ecotiles"));
    save_map(loaded, file);
    CHECK(read_file(file) == original_text);
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "parsing accepts a BOM, CRLF, backslash paths and integral floats") {
    CHECK(is_equal_to_map(parse_with_replacement("{", "\xEF\xBB\xBF{\r\n")));
    CHECK(is_equal_to_map(parse_with_replacement("\"tiles.ecotiles\"", R"(".\\tiles.ecotiles")")));
    CHECK(is_equal_to_map(parse_with_replacement("[70, 20]", "[70.0, 20]")));
}

TEST_CASE_FIXTURE(SavedMapFixture, "an invalid map is rejected with the file name and cause") {
    CHECK_THROWS_WITH(parse_with_replacement("\"version\": 2", "\"version\": 3"),
                      Contains("level.ecomap: was saved by a newer"));
    CHECK_THROWS_WITH(parse_with_replacement("[70, 20]", "[70, 2000000000]"),
                      Contains("size[1]: must be a whole number from 1 to 16384"));
    CHECK_THROWS_WITH(parse_with_replacement("[70, 20]", "[69, 20]"),
                      Contains("layers[0].rows[0]: is from a map of 70x20 tiles"));
    CHECK_THROWS_WITH(parse_with_replacement("1:0 70x20 ", "1:0 70x20 A"),
                      Contains("rows[0]: has a run longer"));
    CHECK_THROWS_WITH(parse_with_replacement("1:0 70x20", "1:1 70x20"),
                      Contains("row 1 is given twice"));
    CHECK_THROWS_WITH(parse_with_replacement("1:0 70x20", "1:20 70x20"),
                      Contains("a row from 0 to 19"));
    CHECK_THROWS_WITH(parse_with_replacement("1:0 70x20", "2:0 70x20"),
                      Contains("belongs to layer 2"));
    CHECK_THROWS_WITH(parse_with_replacement("1:0 70x20 ", ""),
                      Contains("must start with a label"));
    CHECK_THROWS_WITH(parse_with_replacement(":1,2d", ":1,2x"),
                      Contains("must be SHEET:COLUMN,ROW"));
    CHECK_THROWS_WITH(parse_with_replacement("\"layer\": 11", "\"layer\": 1"),
                      Contains("belongs to layer 1,"));
    CHECK_THROWS_WITH(parse_with_replacement("\t\"size\"", "\"size\": [1, 1],\n\t\"size\""),
                      Contains("line 5: the member \"size\" is given twice"));
    CHECK_THROWS_WITH(parse_with_replacement("{\"id\": 2, \"layer\"", "{\"id\": 1, \"layer\""),
                      Contains("both have the id 1"));
    CHECK_THROWS_WITH(parse_with_replacement("\t\"size\"", "<<<<<<< ours\n\t\"size\""),
                      Contains("line 4: has git conflict markers"));
    CHECK_THROWS_WITH(parse_with_replacement("\"over\": \"t0\"", "\"over\": \"t3\""),
                      Contains("no cycle"));
    CHECK_THROWS_WITH(parse_map(std::string(100'000, '['), file), Contains("nested more than"));
    CHECK_THROWS_WITH(parse_map("{}\n\n}", file), Contains("line 3: is not valid JSON"));
    CHECK_THROWS_WITH(load_map(tileset_file), Contains("is not an Ecotone map"));
    CHECK_THROWS_WITH(load_map(directory / "none.ecomap"), Contains("none.ecomap: cannot be read"));
}

TEST_CASE("a tileset of every scheme round-trips") {
    const test::TempDirectory directory;
    for (const Scheme scheme : tileset_schemes) {
        Tileset tileset =
            test::make_sample_tileset(scheme, TerrainRules({0, 0, 0}, {.pairs = {{1, 2}}}));
        tileset.terrains[scheme == Scheme::base_n ? 0 : 1].blocks[1].layout.slots[1] = {};
        tileset.sheets[0].tile_metadata[{1, 2}] = {
            0.5, Pattern{1, {0, 1, 2}}, {{{2, 2}, 80}}, {{Shape{.size = {2, 2}}}}};
        tileset.props = {{"hut", 0, {0, 0, 8, 8}, {4, 8}, {0, 4, 8, 4}}};
        tileset.transforms.rotate = true;
        test::write_tileset_file(tileset, directory / "set.ecotiles");

        Tileset loaded = *load_tileset(directory / "set.ecotiles");
        CHECK(loaded.sheets[0].image.get_image() == tileset.sheets[0].image.get_image());
        loaded.sheets[0].image = tileset.sheets[0].image;
        loaded.location = {};
        assign_missing_ids(tileset);
        CHECK(loaded == tileset);
    }
}

TEST_CASE_FIXTURE(SavedMapFixture, "a sidecar image does not overwrite an unrelated file") {
    write_file(directory / "level.sheet.png", "someone's art");
    const LazyImage image(Image({2, 2}, white));
    map.add_layer("Sky", ImageLayer{image});
    map.add_layer("Same sky", ImageLayer{image});
    save_map(map, file);
    save_map(map, file);
    CHECK(read_file(directory / "level.sheet.png") == "someone's art");
    CHECK(exists(directory / "level.sheet2.png"));
    CHECK_FALSE(exists(directory / "level.sheet3.png"));
}

TEST_CASE_FIXTURE(SavedMapFixture, "ids with separators and quotes round-trip") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    tileset.terrains[1].id = "a | b%41:\"\\\n世";
    tileset.sheets[0].id = "hole | :%";
    map = create_map({3, 3}, make_shared_tileset(tileset), 1);
    map.layers[0].as<TerrainLayer>()->pins.set({1, 1}, SheetTile::from_cell(0, {1, 0}));
    save_map(map, file);
    CHECK(is_equal_to_map(load_map(file)));
}

TEST_CASE("a handwritten map needs no ids") {
    const Map map =
        parse_map(R"({"format": "ecomap", "version": 2, "size": [3, 2], "tile_size": [8, 8],
        "tilesets": [{"scheme": "blob", "tile_size": [8, 8], "terrains": [{"name": "a"}, {"name": "b"}]}],
        "layers": [{"kind": "terrain", "tileset": 0, "seed": 0, "rows": ["1:1 3x2 A3 a", "1:0 3x2 AB2 b a"]},
        {"kind": "object", "tileset": 0, "objects": [{"shape": "point", "at": [1, 2]}]}]})",
                  "level.ecomap");
    CHECK(test::format_grid(get_first_terrain_layer(map).field.points) ==
          std::vector<std::string>{"100", "000"});
    CHECK(map.find_object(1)->shape.position == Vec{1, 2});
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "pins follow a regenerated sheet only if its tiles have not moved") {
    Tileset old_tileset = *load_tileset(tileset_file);
    old_tileset.sheets[0].id = "0";
    test::write_tileset_file(old_tileset, tileset_file);
    map = create_map({3, 3}, load_tileset(tileset_file));
    map.layers[0].as<TerrainLayer>()->pins.set({1, 1}, SheetTile::from_cell(0, {1, 0}));
    save_map(map, file);

    const auto is_pin_orphaned_by = [&](Scheme scheme) {
        test::write_tileset_file(inherit_sheet_ids(test::make_sample_tileset(scheme), tileset_file),
                                 tileset_file);
        const Map loaded = load_map(file);
        const TerrainLayer& layer = get_first_terrain_layer(loaded);
        return layer.tileset->sheets.at(layer.pins.at({1, 1}).sheet).is_orphaned;
    };
    CHECK_FALSE(is_pin_orphaned_by(Scheme::sides));
    CHECK(is_pin_orphaned_by(Scheme::blob));
    CHECK_FALSE(exists(directory / "tiles.sheet2.png"));
}

TEST_CASE_FIXTURE(SavedMapFixture,
                  "a tileset's sidecar image does not overwrite an unrelated file") {
    write_file(directory / "new.sheet.png", "someone's art");
    test::write_tileset_file(test::make_sample_tileset(Scheme::blob), directory / "new.ecotiles");
    CHECK(read_file(directory / "new.sheet.png") == "someone's art");
}

TEST_CASE("faces, slopes, joins and further blocks round-trip") {
    const test::TempDirectory directory;
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    const SheetTile tile = SheetTile::from_cell(0, {1, 2}, {.horizontal = true});
    tileset.terrains[1].face = {3, {{FaceRow::bottom, FaceColumn::single, tile}}};
    tileset.terrains[1].blocks[0].against = 3;
    tileset.terrains.push_back(
        {.name = "slope",
         .junior = 2,
         .role = TerrainRole::slope,
         .slope_tiles = {{{SlopeShape::Part::gentle_thick, true, true, false}, tile},
                         {{.is_backing = true}, tile}}});
    tileset.extra_borders.joins = {{2, 0}};
    assign_missing_ids(tileset);
    test::write_tileset_file(tileset, directory / "a.ecotiles");
    const TilesetPtr loaded = load_tileset(directory / "a.ecotiles");
    CHECK(loaded->terrains == tileset.terrains);
    CHECK(loaded->extra_borders == tileset.extra_borders);
}
