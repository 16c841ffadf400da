#include "formats/engines/godot_reader.hpp"
#include "formats/engines/sample_maps.hpp"
#include "formats/export.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <set>

namespace ecotone {
namespace {

using nlohmann::json;
using test::GodotScene;

struct ExportedScene {
    explicit ExportedScene(const Map& map, const ExportOptions& options = {})
        : scene((export_map(map, directory / "map.tscn", options), directory / "map.tscn")) {}

    json get_tile_at(Point position) const {
        const auto cells = GodotScene::decode_cells(
            scene.find_sections_by_type("TileMapLayer").at(0)->values["tile_map_data"]);
        return scene.get_tile_properties(
            *std::ranges::find(cells, position, &GodotScene::Cell::position));
    }

    test::TempDirectory directory;
    GodotScene scene;
};

TEST_CASE("the test parser decodes Godot's cell encoding") {
    CHECK(GodotScene::decode_cells({0, 0, 0x0b, 0, 0xf2, 0xff, 2, 0, 0, 0, 0, 0, 0, 0}) ==
          std::vector<GodotScene::Cell>{{{11, -14}, 2, {0, 0}, 0}});
}

TEST_CASE("an exported scene matches the renderer in every scheme") {
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const Map map = test::make_random_map(test::make_noise_tileset(scheme), 1, {260, 4});
        CHECK(ExportedScene(map).scene.draw(map.get_pixel_size()) == render_map(map));
    }
}

TEST_CASE("an exported scene renders paths, stamps, pins, images and sorted props, with and "
          "without extrusion") {
    const Map map = test::make_full_featured_map();
    Renderer renderer;
    renderer.set_map(map);
    Image expected(map.get_pixel_size());
    renderer.draw({.time_ms = 0}, expected);
    CHECK(ExportedScene(map).scene.draw(map.get_pixel_size()) == expected);
    CHECK(ExportedScene(map, {.extrusion = 1}).scene.draw(map.get_pixel_size()) == expected);
}

TEST_CASE("animation frames are exported but not declared as tiles") {
    const ExportedScene exported(test::make_full_featured_map());
    const json& source = exported.scene.find_sections_by_type("TileSetAtlasSource")[0]->values;
    CHECK(source.at("1:0/animation_frame_2/duration") == 0.1);
    CHECK_FALSE(source.contains("2:0/0"));
    CHECK_FALSE(source.contains("3:0/0"));
}

TEST_CASE("tiles have their terrain, peering bits and physics shapes") {
    const auto export_north_edge_tile = [](Scheme scheme, int mode) {
        Tileset tileset = test::make_noise_tileset(scheme);
        tileset.terrains[0].collision = Collision::solid;
        Map map = create_map({7, 7}, make_shared_tileset(tileset));
        map.layers[0].as<TerrainLayer>()->paint(tileset.get_rules(), 1, PointSet(Rect{1, 3, 5, 3}));
        const ExportedScene exported(map);
        CHECK(exported.scene.get_tile_set().values["terrain_set_0/mode"] == mode);
        CHECK(exported.scene.get_tile_set().values["terrain_set_0/terrain_3/name"] == "t3");
        return exported.get_tile_at({3, scheme == Scheme::corners ? 2 : 3});
    };
    const auto get_peering_bit = [](const json& tile, const std::string& name) {
        return tile.value("0/terrains_peering_bit/" + name, -1);
    };
    const auto get_peering_bits_clockwise = [&](const json& tile) {
        return json{
            get_peering_bit(tile, "top_side"),    get_peering_bit(tile, "top_right_corner"),
            get_peering_bit(tile, "right_side"),  get_peering_bit(tile, "bottom_right_corner"),
            get_peering_bit(tile, "bottom_side"), get_peering_bit(tile, "bottom_left_corner"),
            get_peering_bit(tile, "left_side"),   get_peering_bit(tile, "top_left_corner")};
    };
    const json blob = export_north_edge_tile(Scheme::blob, 0);
    CHECK(blob["0/terrain_set"] == 0);
    CHECK(blob["0/terrain"] == 1);
    CHECK(blob["0/physics_layer_0/polygon_0/points"] == json{-2, -2, 2, -2, 2, -1, -2, -1});
    CHECK(get_peering_bits_clockwise(blob) == json{0, 0, 1, 1, 1, 1, 1, 0});
    CHECK(get_peering_bits_clockwise(export_north_edge_tile(Scheme::corners, 1)) ==
          json{-1, 0, -1, 1, -1, 1, -1, 0});
    CHECK(get_peering_bits_clockwise(export_north_edge_tile(Scheme::sides, 2)) ==
          json{0, -1, 1, -1, 1, -1, 1, -1});
}

TEST_CASE("an exported scene renders faces, slopes and the tiles under passages") {
    for (const Scheme scheme : {Scheme::blob, Scheme::corners}) {
        const Map map = test::make_passage_map(scheme, 1);
        CHECK(ExportedScene(map).scene.draw(map.get_pixel_size()) == render_map(map));
    }
}

TEST_CASE("walls are solid, ladders are on physics layer 1, and a passage cuts tiles and props") {
    Tileset tileset = test::make_noise_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].face.height = 1;
    tileset.terrains.push_back({.name = "ladder",
                                .junior = 1,
                                .collision = Collision::ladder,
                                .role = TerrainRole::opening});
    tileset.props = {{.name = "ledge",
                      .region = {0, 0, 4, 4},
                      .collision = {{{.size = {4, 1}}, ColliderKind::one_way}}},
                     {.name = "plank",
                      .region = {0, 0, 4, 4},
                      .collision = {{{.size = {3, 4}}, ColliderKind::passage}}}};
    Map map = create_map({3, 2}, make_shared_tileset(tileset));
    map.layers[0].as<TerrainLayer>()->field.points = test::parse_grid({"112", "000"});
    for (const char* prop : {"ledge", "plank"}) {
        map.add_layer(prop, ObjectLayer{map.get_tilesets().front(),
                                        ObjectStore({{.id = map.next_object_id++,
                                                      .shape = {.position = {4, 4}},
                                                      .art = PropArt{prop}}})});
    }
    const ExportedScene exported(map);
    const json whole_tile{-2, -2, 2, -2, 2, 2, -2, 2};
    CHECK(exported.get_tile_at({0, 1})["0/physics_layer_0/polygon_0/points"] == whole_tile);
    CHECK_FALSE(exported.get_tile_at({0, 1}).contains("0/terrain_set"));
    CHECK(exported.get_tile_at({1, 1})["0/physics_layer_0/polygon_0/points"] ==
          json{1, -2, 2, -2, 2, 2, 1, 2});
    CHECK(exported.get_tile_at({2, 1})["0/physics_layer_1/polygon_0/points"] == whole_tile);
    CHECK_FALSE(exported.get_tile_at({2, 1}).contains("0/physics_layer_0/polygon_0/points"));
    CHECK(exported.scene.get_tile_set().values["physics_layer_1/collision_layer"] == 2);
    const auto polygons = exported.scene.find_sections_by_type("CollisionPolygon2D");
    REQUIRE(polygons.size() == 1);
    CHECK(polygons[0]->values["polygon"] == json{3, 0, 4, 0, 4, 1, 3, 1});
    CHECK(polygons[0]->values["one_way_collision"] == true);
}

TEST_CASE("objects become nodes with valid Godot names, and user text is escaped") {
    const std::string& text = test::special_character_text;
    const ExportedScene exported(test::make_annotated_map());
    const GodotScene& scene = exported.scene;
    CHECK(scene.get_tile_set().values["terrain_set_0/terrain_1/name"] == text);
    CHECK(scene.find_sections_by_type("Label").at(0)->values["text"] == text);
    CHECK(scene.find_sections_by_type("Parallax2D").at(0)->values["scroll_scale"] == json{0.5, 1});
    CHECK(scene.find_sections_by_type("CollisionPolygon2D").at(2)->values["polygon"] ==
          json{0, 0, 4.5, 0, 0, -3});

    std::set<std::string> names;
    for (const char* type : {"Marker2D", "Area2D", "Path2D"}) {
        for (const GodotScene::Section* node : scene.find_sections_by_type(type)) {
            const std::string name = node->header["name"];
            CHECK(name.find_first_of(".:@/\"%\n") == std::string::npos);
            names.insert(name);
            CHECK(node->values["metadata/name"] == text);
            CHECK(node->values["metadata/class"] == text);
            CHECK(node->values["metadata/properties"][text] == text);
            CHECK(node->values["metadata/properties"]["count"] == -3);
        }
    }
    CHECK(names.size() == 5);
}

} // namespace
} // namespace ecotone
