#include "editor/editor_fixture.hpp"
#include "editor/edits/stamp_placement.hpp"

#include <latch>

namespace ecotone {

using test::EditorFixture;

TEST_CASE("input does not wait for a busy stroke queue, and release commits the final result") {
    for (const Tool tool : {Tool::rectangle, Tool::brush}) {
        const std::vector<Point> tiles{{1, 1}, {7, 1}, {7, 5}, {3, 4}};
        EditorFixture expected;
        expected.paint_terrain("ground", tool, tiles);
        for (const bool is_cancelled : {false, true}) {
            std::latch gate(1);
            EditorFixture fixture;
            Editor& editor = fixture.editor;
            editor.get_stroke_queue().submit([&](const Progress&) { gate.wait(); });
            fixture.toolbox = expected.toolbox;
            handle_press(editor, fixture.make_mouse_at(tiles.front()));
            for (const Point tile : tiles) {
                handle_drag(editor, fixture.make_mouse_at(tile));
                update_hover(editor, fixture.make_mouse_at(tile));
            }
            CHECK_FALSE(fixture.get_document().stroke->is_up_to_date());
            handle_release(editor);
            CHECK(editor.get_job() != nullptr);
            if (is_cancelled) {
                editor.get_job()->cancel();
                fixture.finish_jobs();
            }
            gate.count_down();
            fixture.finish_jobs();
            CHECK((fixture.get_rows() == expected.get_rows()) != is_cancelled);
            CHECK(fixture.get_document().is_modified() != is_cancelled);
        }
    }
}

TEST_CASE_FIXTURE(EditorFixture, "a click selects an object on an inactive parallax layer") {
    use_tool(Tool::point_object, {{8, 6}});
    get_document().edit("Setup", [](EditState& state) {
        ObjectLayer layer{state.get_active<ObjectLayer>()->tileset};
        layer.objects.append({.id = 7, .shape = {Shape::Kind::point, {8, 24}}});
        state.map.add_layer("Far", layer).style.parallax = {0.5, 0.5};
    });
    // The camera's center is (144, 112), so the layer is displaced by (72, 56).
    use_tool(Tool::object_select, {{2, 2}});
    CHECK(get_state().selected_object_ids == std::vector{7});
    use_tool(Tool::eraser, {{2, 2}});
    CHECK(get_objects().empty());
}

TEST_CASE_FIXTURE(EditorFixture, "references follow copied objects") {
    const auto make_references = [](ObjectId inner, ObjectId outer) {
        return Properties{{"nested", Properties{{"inner", ObjectValue{inner}}}},
                          {"outer", ObjectValue{outer}}};
    };
    const auto add_objects = [&](EditState& state) {
        const TilesetPtr tileset = state.map.get_tilesets().front();
        state.map.add_layer("Other", ObjectLayer{tileset, ObjectStore({{.id = 3}})});
        Layer& layer = state.map.add_layer(
            "Pair",
            ObjectLayer{tileset,
                        ObjectStore({{.id = 1, .properties = make_references(2, 3)}, {.id = 2}})});
        layer.properties = make_references(2, 3);
        state.activate_layer(layer.id);
        state.selected_object_ids = {1, 2};
    };
    get_document().edit("Setup", add_objects);
    const auto paste = [&] {
        run_command("Paste");
        draw_stroke({{4, 4}});
        return get_objects();
    };
    SUBCASE("a paste into the same map") {
        run_command("Copy");
        const std::vector<Object> objects = paste();
        REQUIRE(objects.size() == 4);
        CHECK(objects[0].properties == make_references(2, 3));
        CHECK(objects[2].properties == make_references(objects[3].id, 3));
    }
    SUBCASE("a cut and paste keeps the ids") {
        run_command("Cut");
        const std::vector<Object> objects = paste();
        CHECK(objects.at(0).id == 1);
        CHECK(objects.at(1).id == 2);
        CHECK(paste().size() == 4);
    }
    SUBCASE("a paste into a map with the same ids") {
        run_command("Copy");
        editor.open_document({create_map({9, 7}, get_map().get_tilesets().front()), "other"});
        get_document().edit("Setup", add_objects);
        const std::vector<Object> objects = paste();
        CHECK(objects.at(2).properties == make_references(objects.at(3).id, 0));
        CHECK(editor.notice);
    }
    SUBCASE("a duplicated group") {
        run_command("Group Layer");
        run_command("Duplicate Layer");
        const Layer& copy = get_state().get_active<Group>()->layers.at(0);
        const ObjectRefs objects = copy.as<ObjectLayer>()->objects.get_all();
        CHECK(objects.at(1).get().id != 2);
        CHECK(copy.properties == make_references(objects[1].get().id, 3));
        CHECK(objects[0].get().properties == copy.properties);
    }
}

TEST_CASE("a stamp places the same terrains and tiles after its tileset has changed") {
    const TilesetPtr old_version = load_tileset_by_name("meadow");
    Tileset changed = *old_version;
    std::swap(changed.terrains[0].name, changed.terrains[1].name);
    changed.sheets.insert(changed.sheets.begin(), changed.sheets.front())->id = "inserted";
    EditState state = EditState::from_map(create_map({3, 3}, make_shared_tileset(changed)));

    const EditState source = EditState::from_map(create_map({3, 3}, old_version, 1));
    apply_stamp(state, *capture_tiles(source, PointSet(Point{})), {1, 1}, {});
    CHECK(state.get_active<TerrainLayer>()->field.points.at({1, 1}) == 1);
    apply_stamp(state, make_stamp_from_sheet(old_version, 0, {2, 1, 1, 1}), {}, {});
    CHECK(state.get_active<TileLayer>()->tiles.at({}) == SheetTile::from_cell(1, {2, 1}));
}

} // namespace ecotone
