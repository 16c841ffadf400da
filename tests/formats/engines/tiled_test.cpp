#include "formats/engines/sample_maps.hpp"
#include "formats/export.hpp"
#include "formats/import.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"
#include "map/collision.hpp"
#include "render/renderer.hpp"
#include "support/subprocess.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace ecotone {
namespace {

using nlohmann::json;

Image export_and_render_with_tiled(const Map& map, const Path& name,
                                   const ExportOptions& options = {},
                                   const std::vector<std::string>& tiled_options = {}) {
    const test::TempDirectory directory;
    export_map(map, directory / name, options);
    // Tiled enlarges its output image to include offset layers.
    return test::render_with_tiled(directory / name, tiled_options)
        .get_cropped(Rect::from_size(map.get_pixel_size()));
}

Path resave_with_tiled(const Path& file, const std::string& format) {
    const Path output_path = file.parent_path() / ("resaved." + format);
    test::run_subprocess({"tiled", "--export-map", format, to_utf8(file), to_utf8(output_path)});
    return output_path;
}

json export_and_read_with_tiled(const Map& map, const Path& name) {
    const test::TempDirectory directory;
    export_map(map, directory / name);
    return json::parse(read_file(resave_with_tiled(directory / name, "json")));
}

json export_as_json(const Map& map) {
    const test::TempDirectory directory;
    export_map(map, directory / "map.tmj");
    return json::parse(read_file(directory / "map.tmj"));
}

/// Returns the element of `list` whose `field` equals `value`, or null.
json find_entry(const json& list, const std::string& field, const json& value) {
    const auto it =
        std::ranges::find_if(list, [&](const json& element) { return element[field] == value; });
    return it != list.end() ? *it : json();
}

/// Returns the Wang colors of `tile` in the first layer, clockwise from the top.
json get_wang_id_at(const json& map, Point tile) {
    const int gid = map["layers"][0]["data"][tile.y * int(map["width"]) + tile.x];
    return find_entry(map["tilesets"][0]["wangsets"][0]["wangtiles"], "tileid", gid - 1)["wangid"];
}

json get_tile_entry_at(const json& map, Point tile) {
    const int gid = map["layers"][0]["data"][tile.y * int(map["width"]) + tile.x];
    return find_entry(map["tilesets"][0]["tiles"], "id", gid - 1);
}

Map make_single_point_map(const Tileset& tileset, Terrain terrain) {
    Map map = create_map({7, 7}, make_shared_tileset(tileset));
    map.layers[0].as<TerrainLayer>()->paint(tileset.get_rules(), terrain,
                                            PointSet(Rect{3, 3, 1, 1}));
    return map;
}

TEST_CASE("Tiled's rendering matches the renderer in every scheme") {
    const TerrainRules branching({0, 0, 0, 1}, {.pairs = {{2, 3}}});
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const Map chain = test::make_random_map(test::make_noise_tileset(scheme), 1);
        CHECK(export_and_render_with_tiled(chain, "map.tmx") == render_map(chain));
        const Map mixed = test::make_random_map(test::make_noise_tileset(scheme, branching), 2);
        CHECK(export_and_render_with_tiled(mixed, "map.tmj") == render_map(mixed));
    }
}

TEST_CASE("Tiled's rendering matches the renderer for the built-in tilesets") {
    for (const std::string& name : list_built_in_tilesets()) {
        CAPTURE(name);
        Map map = test::make_random_map(*load_tileset_by_name(name), 3, {12, 9});
        // Tiled's rounding of a translucent pixel over a transparent background depends on the CPU.
        map.add_layer("Backdrop", ImageLayer{LazyImage(Image(map.get_pixel_size(), white))});
        std::ranges::reverse(map.layers);
        CHECK(export_and_render_with_tiled(map, "map.tmx") == render_map(map));
    }
}

TEST_CASE(
    "Tiled renders paths, stamps, pins, images and props identically, with and without extrusion") {
    const Map map = test::make_full_featured_map();
    const Image expected = render_map(map);
    for (const char* name : {"map.tmx", "map.tmj"}) {
        CAPTURE(name);
        CHECK(export_and_render_with_tiled(map, name) == expected);
        CHECK(export_and_render_with_tiled(map, name, {.extrusion = 2}) == expected);
    }
}

TEST_CASE(
    "animations export as adjacent frames of equal duration and render identically in Tiled") {
    const Map map = test::make_full_featured_map();
    Renderer renderer;
    renderer.set_map(map);
    Image expected(map.get_pixel_size());
    renderer.draw({.time_ms = 250}, expected);
    REQUIRE(expected != render_map(map));
    CHECK(export_and_render_with_tiled(map, "map.tmx", {}, {"--advance-animations", "250"}) ==
          expected);

    CHECK(export_as_json(map)["tilesets"][0]["tiles"][0]["animation"] == R"([
        {"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 100},
        {"tileid": 3, "duration": 100}])"_json);
}

TEST_CASE("extrusion repeats each tile's outermost pixels") {
    const test::TempDirectory directory;
    export_map(make_single_point_map(test::make_noise_tileset(Scheme::sides), 1),
               directory / "map.tmx", {.extrusion = 2});
    const Image atlas = load_png(directory / "map.atlas.png");
    const Rect second_tile{10, 2, 4, 4};
    for_each_point(second_tile.get_expanded(2),
                   [&](Point p) { CHECK(atlas[p] == atlas[second_tile.clamp_point(p)]); });
    CHECK(atlas[{8, 0}].a == 255);
}

TEST_CASE("the exported atlas and tile IDs do not depend on the map's content") {
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const Tileset tileset = test::make_noise_tileset(scheme);
        const auto export_tileset_data = [](const Map& map) {
            const test::TempDirectory directory;
            export_map(map, directory / "map.tmj");
            return std::pair(read_file(directory / "map.atlas.png"),
                             json::parse(read_file(directory / "map.tmj"))["tilesets"][0]);
        };
        Map random_map = test::make_random_map(tileset, 4);
        random_map.layers[0].as<TerrainLayer>()->pins.set({0, 0},
                                                          SheetTile::from_cell(0, {1, 1}, {true}));
        CHECK((export_tileset_data(create_map({1, 1}, make_shared_tileset(tileset))) ==
               export_tileset_data(random_map)));
    }
}

TEST_CASE("Wang sets have each scheme's type and the expected colors around a painted point") {
    const std::map<Scheme, std::pair<std::string, json>> expected{
        {Scheme::sides, {"edge", {1, 0, 2, 0, 2, 0, 1, 0}}},
        {Scheme::base_n, {"edge", {1, 0, 2, 0, 2, 0, 1, 0}}},
        {Scheme::blob, {"mixed", {1, 1, 2, 2, 2, 1, 1, 1}}},
        {Scheme::overlay, {"mixed", {2, 2, 2, 3, 2, 2, 2, 2}}},
        {Scheme::reduced, {"corner", {0, 2, 0, 3, 0, 2, 0, 2}}},
        {Scheme::corners, {"corner", {0, 2, 0, 3, 0, 2, 0, 2}}}};
    for (const auto& test_case : expected) {
        CAPTURE(get_name(test_case.first));
        const json map =
            export_as_json(make_single_point_map(test::make_noise_tileset(test_case.first), 2));
        CHECK(map["tilesets"][0]["wangsets"][0]["type"] == test_case.second.first);
        CHECK(get_wang_id_at(map, {2, 2}) == test_case.second.second);
    }
}

TEST_CASE("adjacent tiles have matching Wang colors, as Tiled's terrain brush requires") {
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const json map =
            export_as_json(test::make_random_map(test::make_noise_tileset(scheme), 6, {14, 14}));
        for_each_point({0, 0, 13, 13}, [&](Point p) {
            const json center = get_wang_id_at(map, p);
            const json right = get_wang_id_at(map, p + to_offset(east));
            const json below = get_wang_id_at(map, p + to_offset(south));
            CHECK(json{center[1], center[2], center[3]} == json{right[7], right[6], right[5]});
            CHECK(json{center[3], center[4], center[5]} == json{below[1], below[0], below[7]});
        });
    }
}

TEST_CASE("an isolated blob tile has probability 0, so Tiled's brush never places it") {
    const json map =
        export_as_json(make_single_point_map(test::make_noise_tileset(Scheme::blob), 1));
    CHECK(get_wang_id_at(map, {3, 3}) == get_wang_id_at(map, {0, 0}));
    CHECK(get_tile_entry_at(map, {3, 3})["probability"] == 0);
    CHECK(get_tile_entry_at(map, {0, 0}).is_null());
}

TEST_CASE(
    "solid terrain collides fully, a border tile along its edge, and other terrain not at all") {
    Tileset tileset = test::make_noise_tileset(Scheme::blob);
    tileset.terrains[0].collision = Collision::solid;
    const json map = export_as_json(make_single_point_map(tileset, 2));
    const auto has_property = [&](Point tile, const char* property) {
        return find_entry(get_tile_entry_at(map, tile)["properties"], "name", property)["value"] ==
               true;
    };
    CHECK((has_property({0, 0}, "collides") && has_property({0, 0}, "collides_at_centre")));
    CHECK((has_property({3, 2}, "collides") && !has_property({3, 2}, "collides_at_centre")));
    CHECK_FALSE(has_property({3, 3}, "collides"));
    const json edge_shapes = get_tile_entry_at(map, {3, 2})["objectgroup"]["objects"];
    REQUIRE(edge_shapes.size() == 1);
    CHECK(json{edge_shapes[0]["x"], edge_shapes[0]["y"], edge_shapes[0]["width"],
               edge_shapes[0]["height"]} == json{0, 0, 4, 1});
}

/// The points of each kind of collider, sampled off the lines that shapes can share.
std::map<ColliderKind, PointSet> sample_collision(const Map& map) {
    std::map<ColliderKind, PointSet::Builder> builders;
    for (const auto& [shape, kind] : CollisionFinder().find_colliders(
             map, Rect::from_size(map.get_pixel_size()).get_expanded(9))) {
        for (const Polygon& piece : split_into_convex_pieces(shape)) {
            for_each_point(shape.compute_bounds(), [&](Point p) {
                if (is_in_convex_polygon(Vec::from_point(p) + Vec{0.4142, 0.7321}, piece)) {
                    builders[kind].add(p);
                }
            });
        }
    }
    std::map<ColliderKind, PointSet> samples;
    for (auto& [kind, builder] : builders) {
        samples[kind] = std::move(builder).build();
    }
    return samples;
}

TEST_CASE(
    "faces, slopes and tiles under passages keep their pixels and collision in Tiled's formats") {
    for (unsigned seed = 1; const Scheme scheme : {Scheme::blob, Scheme::corners, Scheme::blob}) {
        CAPTURE(seed);
        const Map map = test::make_passage_map(scheme, seed++);
        const test::TempDirectory directory;
        const Path file = directory / (scheme == Scheme::blob ? "map.tmx" : "map.tmj");
        export_map(map, file);
        const Rect bounds = Rect::from_size(map.get_pixel_size());
        CHECK(test::render_with_tiled(file).get_cropped(bounds) == render_map(map));
        // The imported tiles have only their exported shapes, among which is no passage.
        const auto expected = sample_collision(map);
        CHECK(expected.size() == 3);
        CHECK(sample_collision(import_map(file).map) == expected);
    }
}

TEST_CASE("faces are not Wang tiles, aliases are not Wang colors, and plain tiles keep their IDs") {
    Map map = test::make_passage_map(Scheme::blob, 1);
    const json exported = export_as_json(map)["tilesets"][0];
    const json plain =
        export_as_json(create_map({1, 1}, map.get_tilesets().front()))["tilesets"][0];
    CHECK(exported["tilecount"] > plain["tilecount"]);
    CHECK(exported["wangsets"] == plain["wangsets"]);
    CHECK(exported["wangsets"][0]["colors"].size() == 3);
}

TEST_CASE("Tiled reads identical data from TMX and JSON, with user text preserved") {
    const std::string& text = test::special_character_text;
    const json map = export_and_read_with_tiled(test::make_annotated_map(), "map.tmx");
    for (const json& difference :
         json::diff(map, export_and_read_with_tiled(test::make_annotated_map(), "map.tmj"))) {
        // Tiled skips the id of a tile's collision layer when it reads JSON.
        CAPTURE(difference);
        CHECK(std::string(difference["path"]).ends_with("/objectgroup/id"));
    }

    CHECK(find_entry(map["properties"], "name", text)["value"] == text);
    CHECK(find_entry(map["properties"], "name", "tint")["value"] == "#40102030");
    CHECK(map["tilesets"][0]["name"] == text);
    CHECK(map["tilesets"][0]["wangsets"][0]["colors"][1]["name"] == text);
    CHECK(map["layers"][0]["name"] == text);
    const json& objects = map["layers"][1]["objects"];
    CHECK(objects[0]["name"] == text);
    CHECK(objects[0]["point"] == true);
    CHECK(objects[1]["rotation"] == 90);
    CHECK(objects[2]["ellipse"] == true);
    CHECK(objects[3]["polyline"][1]["x"] == 4.5);
    CHECK(objects[4]["polygon"][2]["y"] == -3);
    CHECK(objects[5]["text"] == json{{"text", text}, {"pixelsize", 9}, {"wrap", true}});
}

TEST_CASE("the Lua export loads and contains every field of Tiled's own Lua export") {
    const Path script = test::get_source_directory() / "tests/formats/engines/compare_tables.lua";
    for (const Map& map : {test::make_full_featured_map(), test::make_annotated_map()}) {
        const test::TempDirectory directory;
        export_map(map, directory / "map.tmx");
        // In one directory, the two exports would give their images different names.
        const test::TempDirectory lua_directory;
        export_map(map, lua_directory / "map.lua");
        CHECK(test::run_subprocess({"lua5.4", to_utf8(script),
                                    to_utf8(resave_with_tiled(directory / "map.tmx", "lua")),
                                    to_utf8(lua_directory / "map.lua")}) == "");
    }
}

TEST_CASE("nextobjectid exceeds every object id") {
    Map map = test::make_full_featured_map();
    map.layers.back().as<ObjectLayer>()->objects.append({.id = 1'500'000'000});
    CHECK(export_as_json(map)["nextobjectid"] == 1'500'000'001);
}

TEST_CASE("a map with no layers or only empty terrain exports as a valid map") {
    for (const Map& map :
         {Map{.size = {2, 2}}, create_map({2, 2}, load_tileset_by_name("stone"))}) {
        CHECK(export_and_render_with_tiled(map, "map.tmx").is_fully_transparent());
        CHECK(export_and_render_with_tiled(map, "map.tmj").is_fully_transparent());
    }
}

TEST_CASE("Tiled resolves the atlas path for file names with special characters") {
    const Map map = make_single_point_map(test::make_noise_tileset(Scheme::sides), 1);
    for (const char* stem : {"act 1: \"地図\" & 'more' ]] #2 100%", "level.v2"}) {
        CAPTURE(stem);
        CHECK(export_and_render_with_tiled(map, path_from_utf8(stem) += ".tmx") == render_map(map));
        CHECK(export_and_render_with_tiled(map, path_from_utf8(stem) += ".tmj") == render_map(map));
    }
}

} // namespace
} // namespace ecotone
