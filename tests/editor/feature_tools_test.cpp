#include "editor/editor_fixture.hpp"

using namespace ecotone;
using test::EditorFixture;
using test::Rows;

namespace {

/// 0 ground, 1 rock, 2 stairs, 3 slope.
Map make_feature_map(const Rows& rows, int face_height) {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].name = "rock";
    tileset.terrains[1].face.height = face_height;
    tileset.terrains.push_back({.name = "stairs", .junior = 1, .role = TerrainRole::opening});
    tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    tileset.props = {{.name = "pebble", .region = {0, 0, 1, 1}, .footprint = {0, 0, 1, 1}}};
    const TerrainGrid points = test::parse_grid(rows);
    Map map = create_map(points.size(), make_shared_tileset(tileset));
    map.layers[0].as<TerrainLayer>()->field.points = points;
    return map;
}

} // namespace

TEST_CASE("the brush cuts stairs into a wall, the picker finds them and the eraser removes them") {
    const Rows rows{"11111", "11111", "00000", "00000", "00000"};
    EditorFixture fixture(make_feature_map(rows, 2));
    fixture.paint_terrain("stairs", Tool::brush, {{2, 4}});
    CHECK(fixture.editor.notice.value_or("").contains("must be painted on a wall"));
    fixture.toolbox.constraints.mirror = Mirror::horizontal;
    fixture.paint_terrain("stairs", Tool::brush, {{1, 3}});
    CHECK(fixture.get_rows()[1] == "12121");

    fixture.draw_stroke({{0, 3}}, {}, true);
    CHECK(fixture.toolbox.terrain == "rock");
    fixture.draw_stroke({{1, 2}}, {}, true);
    CHECK(fixture.toolbox.terrain == "stairs");

    fixture.toolbox.set_brush_sizes(3);
    fixture.use_tool(Tool::eraser, {{1, 2}, {2, 2}, {1, 1}});
    CHECK(fixture.get_rows() == rows);
}

TEST_CASE("Shift snaps a slope line to 2:1") {
    EditorFixture fixture(make_feature_map(Rows(6, "0000000000"), 0));
    fixture.toolbox.terrain = "slope";
    fixture.use_tool(Tool::line, {{0, 4}, {6, 2}}, {.shift = true});
    CHECK(fixture.get_rows() ==
          Rows{"0000000000", "0000003300", "0000333300", "0033333000", "3333300000", "3330000000"});
}

TEST_CASE("scatter places no prop on a wall") {
    EditorFixture fixture(make_feature_map({"11111", "00000", "00000", "00000", "00000"}, 2));
    const TilesetPtr tileset = fixture.get_map().get_tilesets().front();
    select_prop(fixture.editor, tileset, tileset->props[0].id, false);
    fixture.toolbox.density = 1;
    fixture.toolbox.set_brush_sizes(15);
    fixture.use_tool(Tool::scatter, {{2, 4}});
    REQUIRE(!fixture.get_objects().empty());
    for (const Object& object : fixture.get_objects()) {
        CHECK(fixture.get_map().get_projection().get_cell_at(object.shape.position).y >= 3);
    }
}
