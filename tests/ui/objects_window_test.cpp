#include "editor/village_fixture.hpp"
#include "io/file_io.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>
#include <ranges>

namespace ecotone {
namespace {

struct VillageWindow : test::UiDriver {
    /// The height of a row of fields, with its spacing.
    static constexpr int row_height = 30;

    VillageWindow() : UiDriver({1366, 768}) {
        open_new_document(editor, test::make_village_map(), "village");
        wait_until_idle();
    }

    const EditState& get_state() const { return editor.get_document().get_state(); }
    const Object& get_object(ObjectId id) const { return *get_state().map.find_object(id); }

    void click_and_wait(Point position, int button = SDL_BUTTON_LEFT) {
        move_mouse(position);
        wait_until_idle();
        click(position, button);
        wait_until_idle();
    }
    void press_and_wait(SDL_Keycode key, int modifiers = 0) {
        press_key(key, modifiers);
        wait_until_idle();
    }
    void type_and_wait(std::string_view text) {
        type_text(text);
        wait_until_idle();
    }
    void select_door() {
        press_and_wait(SDLK_v);
        click_and_wait(get_screen_position({120, 138}));
        REQUIRE(get_state().selected_object_ids == std::vector{3});
    }
    /// A point in the inspector's last property row, `distance` pixels from its right end.
    Point get_property_position(int distance) {
        const Rect content = get_content_rect("/list_");
        return {content.get_right() - distance, content.get_bottom() - row_height - row_height / 2};
    }
};

} // namespace

TEST_CASE_FIXTURE(VillageWindow, "a selection is saved as a stamp, and placed in another map") {
    press_and_wait(SDLK_r);
    drag_mouse(get_screen_position({70, 70}), get_screen_position({180, 180}));
    press_and_wait(SDLK_b, KMOD_LCTRL);
    type_and_wait("my house");
    press_and_wait(SDLK_RETURN);
    CHECK(std::filesystem::exists(directory / "ecotone/stamps/my house.ecomap"));

    open_new_document(editor, create_map({12, 9}, load_tileset_by_name("meadow")), "other");
    const Rect palette = get_window_rect("/palette_");
    click_and_wait({palette.x + 190, palette.y - 20});
    click_and_wait(get_window_rect("/stamps_").get_origin() + Point{20, 20});
    click_and_wait(get_screen_position({200, 140}));
    REQUIRE(get_state().map.layers.size() == 4);
    CHECK(get_state().map.layers[2].as<ObjectLayer>()->objects.size() == 2);
}

TEST_CASE_FIXTURE(VillageWindow, "the object list filters, and a click selects and reveals") {
    editor.get_document().camera.zoom_to(8);
    press_and_wait(SDLK_o, KMOD_LCTRL | KMOD_LSHIFT);
    type_and_wait("tree");
    click_and_wait(get_window_rect("/objects_").get_origin() + Point{20, 8});
    CHECK(get_state().selected_object_ids == std::vector{4});
    CHECK(editor.get_document().camera.get_visible_rect().contains({500, 90}));
}

TEST_CASE_FIXTURE(VillageWindow, "Find goes to a match, and Replace All is one undo step") {
    const Map original = get_state().map;
    press_and_wait(SDLK_f, KMOD_LCTRL);
    type_and_wait("o");
    press_and_wait(SDLK_RETURN);
    press_and_wait(SDLK_RETURN);
    CHECK(get_state().selected_object_ids.empty());
    press_and_wait(SDLK_RETURN);
    CHECK(get_state().selected_object_ids == std::vector{2});
    press_and_wait(SDLK_TAB);
    type_and_wait("0");
    const Rect matches = get_window_rect("/matches_");
    click_and_wait({matches.get_right() - 20, matches.y - row_height - row_height / 2});
    CHECK(get_object(3).name == "D00r");
    CHECK(get_object(2).class_name == "l00t");
    press_and_wait(SDLK_z, KMOD_LCTRL);
    CHECK(get_state().map == original);
}

TEST_CASE_FIXTURE(VillageWindow, "a reference is chosen by clicking an unnamed prop, and drawn") {
    select_door();
    const Point midpoint = get_screen_position({(120 + 502.5) / 2, (138 + 84.5) / 2});
    const Color background = take_screenshot()[midpoint];
    click_and_wait(get_property_position(70));
    click_and_wait(get_screen_position({400, 400}));
    click_and_wait(get_screen_position({500, 85}));
    CHECK(get_object(3).properties == Properties{{"opens", ObjectValue{4}}});
    CHECK(get_state().selected_object_ids == std::vector{3});
    CHECK(take_screenshot()[midpoint] != background);
}

TEST_CASE_FIXTURE(VillageWindow, "a file property takes any file from the browser") {
    write_file(directory / "creak.ogg", "");
    editor.get_document().edit("Setup", [](EditState& state) {
        modify_objects(state.map, std::array{3}, [](Object& object, const LocatedObject&) {
            object.properties = {{"sound", FileValue{}}};
        });
    });
    select_door();
    click_and_wait(get_property_position(40));
    type_and_wait("creak.ogg");
    press_and_wait(SDLK_RETURN);
    CHECK(is_same_file(std::get<FileValue>(get_object(3).properties[0].value).path,
                       directory / "creak.ogg"));
}

TEST_CASE_FIXTURE(VillageWindow,
                  "a right click selects a prop and opens a menu; Ctrl+D and Z copy and turn it") {
    press_and_wait(SDLK_v);
    click_and_wait(get_screen_position({500, 85}), SDL_BUTTON_RIGHT);
    CHECK(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
    press_and_wait(SDLK_ESCAPE);
    press_and_wait(SDLK_d, KMOD_LCTRL);
    press_and_wait(SDLK_z);
    CHECK(get_state().map.layers.size() == 4);
    CHECK(get_object(4).shape.rotation == 0);
    CHECK(get_object(get_state().selected_object_ids.at(0)).shape.rotation == 90);
}

TEST_CASE_FIXTURE(VillageWindow, "the last object of a very large selection is outlined") {
    std::vector<ObjectId> ids(std::from_range, std::views::iota(100, 4'000));
    ids.push_back(4);
    select_layer(editor, 3);
    select_objects(editor, ids);
    const Point edge = get_screen_position({486, 85});
    const Image strip = take_screenshot().get_cropped({edge.x - 4, edge.y, 9, 1});
    CHECK(std::ranges::contains(strip.get_pixels(), white));
}

TEST_CASE_FIXTURE(VillageWindow, "an outline shows on a background of its own color") {
    for (const Color color : {default_outline_color, Color::from_rgb(0)}) {
        for (const auto& [kind, count] : {std::pair(Shape::Kind::rectangle, 1),
                                          {Shape::Kind::ellipse, 1},
                                          {Shape::Kind::rectangle, 301}}) {
            Map map{.size = {10, 10}, .background = color};
            ObjectLayer layer{.tileset = load_tileset_by_name("meadow"), .color = color};
            for (int id = 1; id <= count; ++id) {
                layer.objects.append({.id = id, .shape = {kind, {100, 100}, {100, 100}}});
            }
            map.add_layer("Shapes", layer);
            open_new_document(editor, map, "outline");
            const Point edge = get_screen_position({150, 100});
            const Image strip = take_screenshot().get_cropped({edge.x, edge.y - 4, 1, 9});
            CHECK(std::ranges::any_of(
                strip.get_pixels(), [&](Color pixel) { return std::abs(pixel.g - color.g) > 80; }));
        }
    }
}

} // namespace ecotone
