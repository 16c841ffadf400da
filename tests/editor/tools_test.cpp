#include "editor/active_tool.hpp"
#include "editor/editor_fixture.hpp"
#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_placement.hpp"
#include "terrain/paint.hpp"

using namespace ecotone;
using test::EditorFixture;
using test::Rows;

namespace {

Map make_meadow_map(Size size, Terrain fill = 0) {
    return create_map(size, load_tileset_by_name("meadow"), fill);
}

std::int64_t count_terrain_points(const EditorFixture& fixture, Terrain terrain) {
    const TerrainGrid& points = fixture.get_state().get_active<TerrainLayer>()->field.points;
    return points.find_points([=](Terrain value) { return value == terrain; }).count_points();
}

} // namespace

TEST_CASE_FIXTURE(EditorFixture,
                  "a fast stroke has no gaps, continues outside the map and is one undo step") {
    paint_terrain("wood", Tool::brush, {{2, 3}, {40, 3}, {6, 3}});
    CHECK(get_rows() == Rows{"000000000", "111111111", "122222222", "123333333", "122222222",
                             "111111111", "000000000"});
    run_command("Undo");
    CHECK(count_terrain_points(*this, 0) == 63);
}

TEST_CASE_FIXTURE(EditorFixture, "Esc cancels a stroke") {
    handle_press(editor, make_mouse_at({4, 3}));
    get_document().stroke->wait_for_result();
    CHECK(get_document().get_displayed_map() != get_map());
    run_command("Cancel");
    handle_release(editor);
    CHECK_FALSE(get_document().is_modified());
}

TEST_CASE("every tool's preview equals the result of a click") {
    EditorFixture fixture(make_meadow_map({24, 24}, 2));
    fixture.paint_terrain("water", Tool::rectangle, {{12, 0}, {23, 11}});
    fixture.toolbox.terrain = "wood";
    fixture.toolbox.set_brush_sizes(7);
    fixture.toolbox.density = 1;
    fixture.toolbox.props = {{"tree"}};
    fixture.toolbox.stamps = {
        std::make_shared<Stamp>(*capture_tiles(fixture.get_state(), PointSet(Rect{14, 2, 3, 3})))};
    using enum Tool;
    for (const Tool tool : {brush, eraser, line, rectangle, ellipse, fill, replace, roughen, smooth,
                            variant, stamp, prop, scatter, point_object}) {
        CAPTURE(get_tool_info(tool).name);
        select_tool(fixture.editor, tool);
        fixture.hover_over({10, 13});
        const Map preview_map = fixture.get_document().get_displayed_map();
        CHECK(preview_map != fixture.get_map());
        // The click must compute its own result.
        fixture.get_document().preview.reset();
        fixture.draw_stroke({{10, 13}});
        CHECK(fixture.get_map() == preview_map);
        fixture.run_command("Undo");
    }
}

TEST_CASE_FIXTURE(EditorFixture,
                  "a stroke shrinks so that its transition rings avoid protected points") {
    SUBCASE("points outside the selection") {
        use_tool(Tool::select, {{1, 1}, {6, 5}});
        paint_terrain("wood", Tool::fill, {{3, 3}});
        CHECK(get_rows() == Rows{"000000000", "011111100", "012222100", "012332100", "012222100",
                                 "011111100", "000000000"});
    }
    SUBCASE("all terrains except target_terrain") {
        paint_terrain("grass", Tool::rectangle, {{2, 2}, {6, 4}});
        toolbox.constraints.target_terrain = "grass";
        paint_terrain("wood", Tool::rectangle, {{0, 0}, {8, 6}});
        CHECK(get_rows()[3] == "012333210");
        CHECK(count_terrain_points(*this, 3) == 3);
    }
    SUBCASE("a locked terrain, with a notice") {
        toolbox.constraints.locked_terrains = {"water"};
        paint_terrain("wood", Tool::brush, {{4, 3}});
        CHECK_FALSE(get_document().is_modified());
        CHECK(editor.notice->find("locked") != std::string::npos);
    }
}

TEST_CASE_FIXTURE(EditorFixture, "a no-op stroke reports the reason") {
    paint_terrain("wood", Tool::brush, {{-5, -5}});
    CHECK(editor.notice == "That is outside the map.");
    run_command("Lock or Unlock Layer");
    draw_stroke({{1, 1}});
    CHECK(editor.notice == "The layer \"Terrain\" is locked.");
}

TEST_CASE("mirrored painting keeps a map symmetric, on cells, corners and paths") {
    test::RandomGenerator rng(1);
    for (const char* name : {"meadow", "meadow-dual"}) {
        for (const Mirror mirror :
             {Mirror::horizontal, Mirror::vertical, Mirror::both, Mirror::half_turn}) {
            EditorFixture fixture(create_map({21, 16}, load_tileset_by_name(name)));
            fixture.toolbox.constraints.mirror = mirror;
            for (int iteration = 0; iteration < 12; ++iteration) {
                fixture.toolbox.set_brush_sizes(rng.next_in_range(1, 4));
                fixture.run_command("Terrain " + std::to_string(rng.next_in_range(2, 6)));
                fixture.use_tool(Tool(rng.next_below(5)),
                                 {rng.next_point({0, 0, 21, 16}), rng.next_point({0, 0, 21, 16})});
                const TerrainField& field = fixture.get_state().get_active<TerrainLayer>()->field;
                const PointSet senior_points =
                    field.points.find_points([](Terrain t) { return t > 1; });
                CHECK(add_reflections(senior_points, mirror, field.scheme,
                                      field.get_size_in_tiles()) == senior_points);
            }
        }
    }
}

TEST_CASE("roughen displaces a straight border by a bounded distance, and smooth removes notches") {
    EditorFixture fixture(make_meadow_map({40, 40}));
    fixture.paint_terrain("ground", Tool::rectangle, {{20, 0}, {39, 39}});
    const Rows straight_rows = fixture.get_rows();
    fixture.toolbox.set_brush_sizes(12);
    fixture.use_tool(Tool::roughen, {{20, 0}, {20, 39}});
    std::set<std::size_t> border_columns;
    for (const std::string& row : fixture.get_rows()) {
        border_columns.insert(row.find('1'));
    }
    CHECK(border_columns.size() >= 3);
    CHECK(*border_columns.begin() >= 16);
    CHECK(*border_columns.rbegin() <= 24);

    fixture.run_command("Undo");
    fixture.paint_terrain("ground", Tool::rectangle, {{18, 8}, {19, 8}});
    fixture.paint_terrain("water", Tool::rectangle, {{20, 30}, {21, 30}});
    fixture.use_tool(Tool::smooth, {{20, 0}, {20, 39}});
    CHECK(fixture.get_rows() == straight_rows);
}

TEST_CASE_FIXTURE(EditorFixture,
                  "selecting a road adds a path layer, and roads connect only along the stroke") {
    select_terrain(editor, get_palettes(get_map()).back(), 1);
    draw_stroke({{1, 1}, {4, 1}});
    draw_stroke({{1, 2}, {4, 2}});
    REQUIRE(get_map().layers.size() == 2);
    const TerrainLayer& paths = *get_state().get_active<TerrainLayer>();
    CHECK(compute_key(Scheme::paths, paths.get_rules(), paths.field.get_neighborhood({2, 1})) ==
          (to_bit(east) | to_bit(west)));
    run_command("Terrain 2");
    CHECK(get_state().active_layer_id == get_map().layers.front().id);
    draw_stroke({{2, 1}}, {}, true);
    CHECK(toolbox.terrain == "road");
    CHECK(get_state().active_layer_id == get_map().layers.back().id);
}

TEST_CASE_FIXTURE(EditorFixture,
                  "pasting into another map matches terrains by name and adds transitions") {
    paint_terrain("wood", Tool::rectangle, {{0, 0}, {8, 6}});
    use_tool(Tool::select, {{1, 1}, {3, 1}});
    run_command("Copy");
    editor.open_document({make_meadow_map({7, 9}), "other"});
    run_command("Paste");
    run_command("Rotate Right");
    draw_stroke({{3, 4}});
    CHECK(get_rows() == Rows{"0000000", "0111110", "0122210", "0123210", "0123210", "0123210",
                             "0122210", "0111110", "0000000"});
}

TEST_CASE("apply_stamp equals one paint call per terrain") {
    test::RandomGenerator rng(3);
    const Rect area{0, 0, 30, 24};
    for (int iteration = 0; iteration < 300; ++iteration) {
        const TerrainRules rules =
            rng.next_bool(2) ? TerrainRules::make_chain(7) : rng.make_tree_rules(7);
        EditState state = EditState::from_map(create_map(
            area.size(), make_shared_tileset(test::make_sample_tileset(Scheme::blob, rules))));
        TerrainGrid& points = state.get_active<TerrainLayer>()->field.points;
        points = rng.make_grid(area.size(), rules);
        const PointSet tiles =
            (rng.make_points(area) |
             PointSet(Rect::from_corners(rng.next_point(area), rng.next_point(area))))
                .get_clipped(area);
        const Stamp stamp = *capture_tiles(state, tiles);
        const Point offset = rng.next_point({-12, -12, 24, 24});
        TerrainGrid expected = points;
        for (Terrain terrain = 0; terrain < rules.get_terrain_count(); ++terrain) {
            paint_terrain(expected, rules, terrain,
                          points.find_points(tiles, [=](Terrain t) { return t == terrain; })
                              .get_translated(offset));
        }
        apply_stamp(state, stamp, stamp.source_origin + offset, {});
        REQUIRE(points == expected);
    }
}

TEST_CASE("moving a selection fills the source with the surrounding terrain") {
    EditorFixture fixture(make_meadow_map({8, 3}, 2));
    fixture.paint_terrain("wood", Tool::brush, {{1, 1}, {2, 1}});
    fixture.use_tool(Tool::wand, {{1, 1}});
    fixture.use_tool(Tool::select, {{1, 1}, {5, 1}});
    CHECK(fixture.get_rows() == Rows{"22222222", "22222332", "22222222"});
    CHECK(*fixture.get_state().selection == PointSet(Rect{5, 1, 2, 1}));
}

TEST_CASE_FIXTURE(EditorFixture, "selections add and subtract") {
    use_tool(Tool::select, {{0, 0}, {3, 3}});
    draw_stroke({{2, 2}, {5, 5}}, {.shift = true});
    draw_stroke({{0, 0}, {1, 5}}, {.ctrl = true});
    CHECK(*get_state().selection == (PointSet(Rect{2, 0, 2, 4}) | PointSet(Rect{2, 2, 4, 4})));
}

TEST_CASE("four quarter turns restore a stamp, for every layer kind") {
    EditorFixture fixture(create_map({9, 7}, load_tileset_by_name("meadow-dual")));
    const auto check_rotations = [&] {
        const Stamp original = *capture_tiles(fixture.get_state(), PointSet(Rect{0, 0, 8, 5}));
        Stamp rotated_stamp = original;
        for (int rotation_count = 1; rotation_count <= 4; ++rotation_count) {
            rotated_stamp = rotated_stamp.get_flipped(Flips::make_rotation_90());
            CHECK((rotated_stamp.map == original.map) == (rotation_count == 4));
        }
    };
    fixture.paint_terrain("grass", Tool::brush, {{1, 1}, {4, 2}});
    check_rotations();
    select_terrain(fixture.editor, get_palettes(fixture.get_map()).back(), 1);
    fixture.draw_stroke({{1, 1}, {4, 2}, {4, 4}});
    check_rotations();
    select_stamp(fixture.editor,
                 make_stamp_from_sheet(get_main_tileset(fixture.get_map()), 0, {0, 0, 2, 1}));
    fixture.draw_stroke({{2, 2}});
    check_rotations();
}

TEST_CASE_FIXTURE(EditorFixture,
                  "a multi-tile stamp is painted in whole copies and can be flipped") {
    select_stamp(editor, make_stamp_from_sheet(get_main_tileset(get_map()), 0, {3, 1, 2, 1}));
    run_command("Flip Horizontally");
    draw_stroke({{1, 0}, {2, 0}});
    const TileGrid& tiles = get_state().get_active<TileLayer>()->tiles;
    for (int x = 0; x < 4; ++x) {
        CHECK(tiles.at({x, 0}) == SheetTile::from_cell(0, {4 - x % 2, 1}, {.horizontal = true}));
    }
    CHECK_FALSE(tiles.at({4, 0}).is_set());
}

TEST_CASE_FIXTURE(EditorFixture, "a pin persists until its tile is repainted") {
    const auto is_pinned = [&] {
        return get_state().get_active<TerrainLayer>()->pins.at({4, 3}).is_set();
    };
    use_tool(Tool::variant, {{4, 3}});
    CHECK(is_pinned());
    paint_terrain("ground", Tool::brush, {{0, 0}});
    CHECK(is_pinned());
    paint_terrain("ground", Tool::brush, {{4, 3}});
    CHECK_FALSE(is_pinned());
}

TEST_CASE_FIXTURE(
    EditorFixture,
    "a polygon is created by clicks, and its vertices can be moved, inserted and removed") {
    const auto get_vertex_tiles = [&] {
        std::vector<Point> tiles;
        for (const Vec vertex : get_objects().front().shape.compute_outline()) {
            tiles.push_back((vertex / 32).floor_to_point());
        }
        return tiles;
    };
    for (const Point vertex_tile : {Point{1, 1}, {5, 1}, {5, 5}, {1, 1}}) {
        use_tool(Tool::polygon_object, {vertex_tile});
    }
    CHECK(get_vertex_tiles() == std::vector<Point>{{1, 1}, {5, 1}, {5, 5}});
    use_tool(Tool::object_select, {{5, 5}, {5, 3}});
    draw_stroke({{3, 1}, {3, 0}});
    CHECK(get_vertex_tiles() == std::vector<Point>{{1, 1}, {3, 0}, {5, 1}, {5, 3}});
    draw_stroke({{5, 1}}, {.ctrl = true});
    draw_stroke({{3, 1}, {4, 2}});
    CHECK(get_vertex_tiles() == std::vector<Point>{{2, 2}, {4, 1}, {6, 4}});
    const ObjectId deleted_id = get_objects().front().id;
    run_command("Delete");
    use_tool(Tool::point_object, {{1, 1}});
    CHECK(get_objects().front().id == deleted_id + 1);
}

TEST_CASE("scattered props stay on the start terrain, and point objects are mirrored") {
    EditorFixture fixture(make_meadow_map({30, 20}));
    fixture.paint_terrain("grass", Tool::rectangle, {{0, 0}, {14, 19}});
    select_prop(fixture.editor, get_main_tileset(fixture.get_map()), "tree", false);
    fixture.toolbox.set_brush_sizes(30);
    fixture.use_tool(Tool::scatter, {{5, 10}, {25, 10}});
    CHECK(fixture.get_objects().size() > 20);
    for (const Object& tree : fixture.get_objects()) {
        CHECK(tree.shape.position.x < 15 * 32);
    }
    fixture.toolbox.constraints.mirror = Mirror::half_turn;
    fixture.use_tool(Tool::point_object, {{2, 3}});
    CHECK(fixture.get_objects().back().shape.position == Vec{27.5 * 32, 16.5 * 32});
}
