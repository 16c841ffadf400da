#include "core/error.hpp"
#include "editor/editor_fixture.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/illegal_border_tracker.hpp"

using namespace ecotone;
using test::EditorFixture;
using test::Rows;

TEST_CASE_FIXTURE(EditorFixture, "is_modified compares content across edit, save and undo") {
    paint_terrain("ground", Tool::brush, {{1, 1}});
    CHECK(get_document().is_modified());
    get_document().mark_saved("a.ecomap", {});
    CHECK_FALSE(get_document().is_modified());
    run_command("Undo");
    CHECK(get_document().is_modified());
    paint_terrain("ground", Tool::brush, {{5, 5}});
    CHECK(get_document().is_modified());
    run_command("Undo");
    CHECK(get_document().is_modified());
    paint_terrain("ground", Tool::brush, {{1, 1}});
    CHECK_FALSE(get_document().is_modified());
}

TEST_CASE_FIXTURE(EditorFixture, "a throwing or no-op edit adds no undo step") {
    const auto failing_edit = [](EditState& state) {
        state.map.class_name = "spoilt";
        throw Error("no");
    };
    CHECK_THROWS_AS(get_document().edit("Fail", failing_edit), Error);
    paint_terrain("water", Tool::brush, {{1, 1}, {5, 5}});
    CHECK(editor.notice == "That is water already.");
    CHECK(get_map().class_name == "");
    CHECK_FALSE(get_document().get_history().can_undo());
}

TEST_CASE_FIXTURE(EditorFixture, "edit_merged merges into one undo step until end_merge") {
    const auto type_name = [&](const char* name) {
        get_document().edit_merged("Rename",
                                   [=](EditState& state) { state.map.class_name = name; });
    };
    type_name("a");
    type_name("ab");
    get_document().end_merge();
    type_name("abc");
    run_command("Undo");
    CHECK(get_map().class_name == "ab");
    run_command("Undo");
    CHECK(get_map().class_name == "");
}

TEST_CASE(
    "undo memory is proportional to the change, and the oldest steps are dropped over budget") {
    History<EditState> history(
        EditState::from_map(create_map({4096, 4096}, load_tileset_by_name("meadow"))), 200'000);
    for (int step = 0; step < 100; ++step) {
        EditState state = history.get_current();
        TerrainLayer& layer = *state.get_active<TerrainLayer>();
        layer.paint(layer.get_rules(), Terrain(1 + step % 2), PointSet(Point{100, 100}));
        history.push_step("Dab", std::move(state));
        CHECK(history.get_steps().back().byte_count < 16'000);
    }
    CHECK(history.get_steps().size() > 10);
    CHECK(history.get_steps().size() < 50);
    CHECK(history.get_position() == history.get_steps().size() - 1);
}

TEST_CASE_FIXTURE(EditorFixture, "a cancelled job leaves the map unchanged") {
    editor.edit_async("Endless", [](EditState& state, const Progress& progress) {
        state.map.class_name = "spoilt";
        for (;;) {
            progress.report(0.5);
        }
    });
    REQUIRE(editor.get_job() != nullptr);
    editor.get_job()->cancel();
    finish_jobs();
    CHECK(get_map().class_name == "");
}

TEST_CASE("zooming keeps the map position under the cursor fixed") {
    Camera camera;
    camera.set_extents({1000, 600}, {3200, 3200});
    const Vec mouse{620, 210};
    const Vec anchor = camera.to_map(mouse);
    for (int step = 0; step < 8; ++step) {
        const double previous_zoom = camera.get_zoom();
        camera.zoom_to(camera.get_stepped_zoom(1), mouse);
        CHECK(camera.get_zoom() > previous_zoom);
        CHECK((camera.to_screen(anchor) - mouse).get_length() < 1 + 4 * camera.get_zoom());
    }
}

TEST_CASE_FIXTURE(EditorFixture,
                  "resizing extends edge terrain, and cropping restores the original map") {
    paint_terrain("ground", Tool::rectangle, {{7, 0}, {8, 1}});
    use_tool(Tool::point_object, {{4, 3}});
    const Map original_map = get_map();
    get_document().edit("Resize", [](EditState& state) {
        resize_map(state.map, get_resize_area({9, 7}, {11, 9}, {1, 1}));
    });
    CHECK(get_objects().front().shape.position == Vec{5.5 * 32, 4.5 * 32});
    select_layer(editor, 1);
    use_tool(Tool::select, {{1, 1}, {9, 7}});
    CHECK(get_rows()[0] == "00000000111");
    CHECK(get_rows()[3] == "00000000000");
    run_command("Crop to Selection");
    CHECK(get_map() == original_map);
}

TEST_CASE_FIXTURE(EditorFixture, "layers move into and out of groups, and duplicates get new ids") {
    const auto format_layer_tree = [&] {
        std::string names;
        for (const ResolvedLayer& resolved : get_map().flatten_layers()) {
            names += std::string(resolved.depth, '>') + resolved.layer->name + ",";
        }
        return names;
    };
    use_tool(Tool::point_object, {{1, 1}});
    run_command("Group Layer");
    run_command("Duplicate Layer");
    CHECK(format_layer_tree() == "Terrain,Group,>Objects,Group 2,>Objects 2,");
    const auto get_first_id = [&](std::string_view name) {
        return test::list_objects(*get_map().get_layer_by_name(name).as<ObjectLayer>()).front().id;
    };
    CHECK(get_first_id("Objects 2") != get_first_id("Objects"));
    select_layer(editor, get_map().get_layer_by_name("Terrain").id);
    run_command("Raise Layer");
    CHECK(format_layer_tree() == "Group,>Terrain,>Objects,Group 2,>Objects 2,");
    run_command("Raise Layer");
    run_command("Raise Layer");
    CHECK(format_layer_tree() == "Group,>Objects,Terrain,Group 2,>Objects 2,");
    run_command("Layer Above");
    run_command("Ungroup");
    CHECK(format_layer_tree() == "Group,>Objects,Terrain,Objects 2,");
}

TEST_CASE_FIXTURE(EditorFixture,
                  "IllegalBorderTracker tracks illegal points across settle and undo") {
    get_document().edit("Merge", [](EditState& state) {
        state.get_active<TerrainLayer>()->field.points.set({4, 3}, 3);
    });
    IllegalBorderTracker tracker;
    tracker.update(get_map());
    CHECK(tracker.get_layers().begin()->second.points == PointSet(Rect{3, 2, 3, 3}));
    run_command("Settle Borders");
    tracker.update(get_map());
    CHECK_FALSE(tracker.has_illegal_points());
    run_command("Undo");
    tracker.update(get_map());
    CHECK(tracker.has_illegal_points());
}
