#include "editor/edits/layers.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/edits/object_arrangement.hpp"
#include "editor/edits/property_edits.hpp"
#include "editor/tools/object_select_tool.hpp"
#include "editor/village_fixture.hpp"
#include "render/renderer.hpp"

#include <ranges>

namespace ecotone {
namespace {

struct ObjectFixture : test::VillageFixture {
    Box get_box(ObjectId id) const {
        return compute_box(locate_objects(get_map(), std::array{id}));
    }

    /// Both are in map pixels.
    void drag_pixels(Vec start, Vec end, Modifiers modifiers = {}) {
        make_mouse_at({});
        const Camera& camera = get_document().camera;
        handle_press(editor, {camera.to_screen(start), modifiers});
        handle_drag(editor, {camera.to_screen(end), modifiers});
        handle_release(editor);
        finish_jobs();
    }

    std::vector<ObjectId> get_draw_order() const {
        std::vector<ObjectId> ids;
        for (const Layer& layer : get_map().layers) {
            if (const auto* content = layer.as<ObjectLayer>()) {
                ids.append_range(content->get_draw_order() | std::views::transform(&Object::id));
            }
        }
        return ids;
    }

    /// Leaves one object layer, with a pile of the trees 1 to 4 and the distant tree 5.
    void create_pile(bool sort_by_y) {
        edit_map([=](Map& map) {
            map.layers.pop_back();
            ObjectLayer& layer =
                *map.layers.back().as<ObjectLayer>() = {map.get_tilesets().front(), {}, sort_by_y};
            for (int id = 1; id <= 5; ++id) {
                layer.objects.append(
                    test::make_test_prop(id, "tree", {id == 5 ? 400.0 : 100, 100.0 + id}));
            }
        });
    }
};

} // namespace

TEST_CASE_FIXTURE(ObjectFixture, "a click picks the door on a house, and the house inside a zone") {
    select_tool(editor, Tool::object_select);
    for (const auto& [position, id] :
         {std::pair(Vec{120, 138}, 3), {{120, 105}, 1}, {{30, 230}, 5}}) {
        drag_pixels(position, position);
        CHECK(get_state().selected_object_ids == std::vector{id});
    }
}

TEST_CASE_FIXTURE(ObjectFixture,
                  "objects of several layers are selected, moved and duplicated together") {
    select_tool(editor, Tool::object_select);
    drag_pixels({300, 190}, {100, 140});
    drag_pixels({30, 230}, {30, 230}, {.shift = true});
    REQUIRE(get_state().selected_object_ids == std::vector{1, 2, 3});
    drag_pixels({120, 105}, {130, 305});
    CHECK(get_position(3) == Vec{120, 330});
    CHECK(get_position(2) == Vec{180, 380});

    run_command("Duplicate");
    REQUIRE(get_map().layers.size() == 4);
    const auto copies = locate_objects(get_map(), get_state().selected_object_ids);
    REQUIRE(copies.size() == 3);
    CHECK(copies[2].layer->name == "Triggers");
    CHECK(copies[2].object->shape.position == Vec{152, 362});
    CHECK(copies[2].object->properties[0].value ==
          Property::Value(ObjectValue{copies[1].object->id}));
}

TEST_CASE_FIXTURE(ObjectFixture, "Ctrl+drag moves a copy") {
    select_tool(editor, Tool::object_select);
    drag_pixels({500, 85}, {550, 85}, {.ctrl = true});
    CHECK(get_position(4) == Vec{500, 100});
    CHECK(get_position(get_state().selected_object_ids.at(0)) == Vec{550, 100});
}

TEST_CASE_FIXTURE(ObjectFixture, "a prop turns about its center, by key, by handle and in hand") {
    select_objects(editor, {1});
    const Vec center = get_box(1).get_center();
    run_command("Rotate Right");
    CHECK(get_map().find_object(1)->shape.rotation == 90);
    CHECK((get_box(1).get_center() - center).get_length() < 1);

    make_mouse_at({});
    const Camera& camera = get_document().camera;
    const RotationHandle handle = *find_rotation_handle(get_state(), camera, 6 / camera.get_zoom());
    drag_pixels(handle.position, handle.pivot + rotate_point(handle.position - handle.pivot, 28));
    CHECK(get_map().find_object(1)->shape.rotation == 120);
    CHECK((get_box(1).get_center() - center).get_length() < 1);

    select_prop(editor, get_main_tileset(get_map()), "tree", false);
    run_command("Rotate Left");
    draw_stroke({{9, 9}});
    CHECK(get_objects().back().shape.rotation == -90);
}

TEST_CASE("flipping any object flips its picture, and the inverse flip restores it") {
    const TilesetPtr tileset = load_tileset_by_name("meadow");
    const auto render_object = [&](const Object& object) {
        Map map{{6, 6}};
        map.add_layer("Objects", ObjectLayer{tileset, ObjectStore({object})});
        return render_map(map);
    };
    const Object tile{.id = 1,
                      .shape = {.position = {40, 90}, .size = {32, 32}},
                      .art = SheetTile::from_cell(0, {1, 14})};
    for (const Object& original : {test::make_test_prop(1, "house", {70, 100}), tile}) {
        for (unsigned bits = 0; bits < 64; bits += 3) {
            CAPTURE(bits);
            const Flips flips = Flips::from_bits(bits % 8);
            const Object object =
                flip_object(original, *tileset, Flips::from_bits(bits / 8), {192, 192});
            const Object flipped = flip_object(object, *tileset, flips, {192, 192});
            CHECK(render_object(flipped) == render_object(object).get_flipped(flips));
            CHECK(flip_object(flipped, *tileset, flips.get_inverse(), {192, 192}) == object);
        }
    }
}

TEST_CASE_FIXTURE(ObjectFixture, "align and distribute work across layers, and on selected tiles") {
    SUBCASE("objects") {
        select_objects(editor, {1, 2, 3});
    }
    SUBCASE("tiles") {
        select_house();
    }
    run_command("Align Bottom");
    CHECK(get_box(1).maximum.y == get_box(2).maximum.y);
    CHECK(get_box(3).maximum.y == get_box(2).maximum.y);
    CHECK(get_position(2) == Vec{170, 180});

    select_objects(editor, {2, 3, 4});
    run_command("Distribute Across");
    CHECK(std::abs(get_box(2).minimum.x - get_box(3).maximum.x -
                   (get_box(4).minimum.x - get_box(2).maximum.x)) <= 1);
    CHECK(get_position(4) == Vec{500, 100});
    select_objects(editor, {3});
    run_command("Align Left");
    CHECK(get_position(3).x == 96);
}

TEST_CASE_FIXTURE(ObjectFixture, "raise and lower pass one overlapping object, or all") {
    create_pile(false);
    select_objects(editor, {1});
    for (const auto& [command, expected] :
         std::vector<std::pair<const char*, std::vector<ObjectId>>>{
             {"Raise", {2, 1, 3, 4, 5}},
             {"Raise to Top", {2, 3, 4, 5, 1}},
             {"Lower", {2, 3, 1, 4, 5}},
             {"Lower to Bottom", {1, 2, 3, 4, 5}}}) {
        run_command(command);
        CHECK(get_draw_order() == expected);
    }
}

TEST_CASE_FIXTURE(ObjectFixture, "raise and lower leave a layer sorted by y") {
    create_pile(true);
    const Map original = get_map();
    select_objects(editor, {2});
    run_command("Raise");
    CHECK(get_draw_order() == std::vector{1, 3, 4, 5, 2});
    CHECK(get_map().layers.at(3).name == "Props (front)");
    run_command("Lower");
    CHECK(get_map().layers == original.layers);
    run_command("Raise");
    run_command("Lower to Bottom");
    CHECK(get_draw_order() == std::vector{2, 1, 3, 4, 5});
    select_objects(editor, {5});
    run_command("Raise");
    CHECK(editor.notice == "Nothing on their layer covers them.");
}

TEST_CASE_FIXTURE(ObjectFixture, "tiles are placed as objects, and picked from them") {
    select_tool(editor, Tool::tile_object);
    select_stamp(editor, make_stamp_from_sheet(get_main_tileset(get_map()), 0, {3, 4, 2, 1}));
    draw_stroke({{12, 9}});
    const auto placed = locate_objects(get_map(), get_state().selected_object_ids);
    REQUIRE(placed.size() == 2);
    CHECK(std::get<SheetTile>(placed[1].object->art) == SheetTile::from_cell(0, {4, 4}));
    CHECK(compute_box(placed).get_center() == Vec{400, 304});
    CHECK(get_box_size(compute_box(placed)) == Vec{64, 32});
    CHECK(get_map().layers.size() == 4);

    select_tool(editor, Tool::brush);
    pick_at(editor, {420, 304});
    CHECK(toolbox.tool == Tool::tile_object);
    CHECK(toolbox.stamps.at(0)->get_only_layer<TileLayer>()->tiles.at({}).get_cell() ==
          Point{4, 4});
}

TEST_CASE_FIXTURE(ObjectFixture, "an id is not used again after undo") {
    std::set<ObjectId> ids;
    for (int attempt = 0; attempt < 3; ++attempt) {
        use_tool(Tool::point_object, {{9, attempt}});
        CHECK(ids.insert(get_state().selected_object_ids.at(0)).second);
        run_command("Duplicate");
        CHECK(ids.insert(get_state().selected_object_ids.at(0)).second);
        get_document().set_history_position(0);
    }
}

TEST_CASE("representatives have the mixed properties of all objects") {
    test::RandomGenerator rng(5);
    for (int iteration = 0; iteration < 50; ++iteration) {
        std::vector<Object> objects(60);
        for (Object& object : objects) {
            for (const char* name : {"a", "b", "c"}) {
                if (rng.next_bool(60) == (name[0] == 'c')) {
                    object.properties.push_back(
                        {name, Properties{{"x", rng.next_bool(90)}, {"y", rng.next_bool(90)}}});
                }
            }
        }
        const auto describe = [](std::span<const Object> items) {
            const std::vector<const Properties*> lists(
                std::from_range,
                items | std::views::transform([](const Object& item) { return &item.properties; }));
            std::set<std::tuple<std::string, bool, bool, bool>> rows;
            for (const MergedProperty& row : merge_properties(lists)) {
                rows.emplace(row.first->name, row.is_mixed, row.members[0].is_mixed,
                             row.members[1].is_mixed);
            }
            return rows;
        };
        const std::vector<Object> representatives =
            choose_representatives(std::vector<const Object*>(
                std::from_range,
                objects | std::views::transform([](const Object& item) { return &item; })));
        CHECK(representatives.size() <= 10);
        CHECK(describe(representatives) == describe(objects));
    }
}

} // namespace ecotone
