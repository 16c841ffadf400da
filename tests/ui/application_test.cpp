#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using test::UiDriver;

namespace {

constexpr Point canvas_center{550, 394};

void create_map_with_keyboard(UiDriver& driver) {
    driver.press_key(SDLK_n, KMOD_LCTRL);
    driver.type_text("20");
    driver.press_key(SDLK_TAB);
    driver.wait_until_idle();
    driver.type_text("10");
    driver.press_key(SDLK_RETURN);
    driver.wait_until_idle();
}

} // namespace

TEST_CASE_FIXTURE(UiDriver, "command names and shortcuts are unique") {
    // These act on the selection if there is one, and otherwise on the view.
    const std::set<std::string> shared_chords{"Up", "Down", "Left", "Right"};
    std::set<std::string> identifiers;
    for (const Command& command : get_ui().commands) {
        CHECK_MESSAGE(identifiers.insert(command.name).second, command.name);
        for (const std::string& chord : command.shortcuts) {
            CHECK_MESSAGE(
                (identifiers.insert("key " + chord).second || shared_chords.contains(chord)),
                chord);
        }
    }
}

TEST_CASE_FIXTURE(
    UiDriver, "quitting prompts for unsaved changes, and saving from the prompt writes the map") {
    create_map_with_keyboard(*this);
    REQUIRE(editor.get_document().get_map().size == Size{20, 10});
    click(canvas_center);
    press_key(SDLK_q, KMOD_LCTRL);
    press_key(SDLK_ESCAPE);
    wait_until_idle();
    CHECK_FALSE(get_ui().should_quit);
    press_key(SDLK_q, KMOD_LCTRL);
    press_key(SDLK_RETURN);
    type_text("mine");
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK(get_ui().should_quit);
    CHECK(load_map(directory / "mine.ecomap").layers[0].as<TerrainLayer>()->field.at({10, 5}) == 3);
}

TEST_CASE_FIXTURE(UiDriver, "fast typing in a text field drops no input and triggers no shortcut") {
    create_map_with_keyboard(*this);
    press_key(SDLK_F2);
    for (const char letter : std::string_view("fec")) {
        send_event({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = letter}}});
        type_text(std::string{letter});
    }
    press_key(SDLK_BACKSPACE);
    type_text("n##%s");
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK(editor.get_document().get_map().layers[0].name == "fen##%s");
    CHECK(editor.toolbox.tool == Tool::brush);
}

TEST_CASE_FIXTURE(UiDriver, "command search runs the matching command") {
    create_map_with_keyboard(*this);
    press_key(SDLK_p, KMOD_LCTRL | KMOD_LSHIFT);
    type_text("dupl lay");
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK(editor.get_document().get_map().layers.size() == 2);
}

TEST_CASE_FIXTURE(UiDriver, "a dropped map opens, and an invalid one shows an error dialog") {
    save_map(create_map({5, 5}, load_tileset_by_name("stone")), directory / "good.ecomap");
    drop_file(directory / "good.ecomap");
    CHECK(editor.get_document().get_name() == "good.ecomap");
    write_file(directory / "bad.ecomap", "{");
    drop_file(directory / "bad.ecomap");
    CHECK(editor.get_documents().size() == 1);
    CHECK(get_ui().dialogs.size() == 1);
}

TEST_CASE_FIXTURE(UiDriver, "a device reset or a restored UI scale renders an identical frame") {
    open_example(editor, "island");
    const Image expected = take_screenshot();
    send_event({.type = SDL_RENDER_DEVICE_RESET});
    CHECK(take_screenshot() == expected);
    editor.settings.ui_scale = 1.25;
    CHECK(take_screenshot() != expected);
    editor.settings.ui_scale = 1;
    CHECK(take_screenshot() == expected);
}

TEST_CASE_FIXTURE(UiDriver, "incremental rendering at fractional zoom matches a full redraw") {
    open_example(editor, "island");
    editor.settings.scroll_mode = ScrollMode::zoom;
    for (const float wheel_delta : {-1.3F, 2.7F, 4.1F}) {
        move_mouse(canvas_center);
        scroll_wheel(wheel_delta);
        set_mouse_button(SDL_BUTTON_MIDDLE, true);
        for (const Point position : {Point{611, 370}, {503, 449}, {90, 131}, {577, 401}}) {
            move_mouse(position);
            get_application().draw_frame();
        }
        set_mouse_button(SDL_BUTTON_MIDDLE, false);
        click({300, 300});
        const Image incremental_frame = take_screenshot();
        send_event({.type = SDL_RENDER_DEVICE_RESET});
        CHECK(take_screenshot() == incremental_frame);
    }
}

TEST_CASE_FIXTURE(UiDriver, "an idle window requests no further frame") {
    open_example(editor, "island");
    move_mouse(canvas_center);
    wait_until_idle();
    CHECK(get_ui().take_redraw_delay() == std::nullopt);
}

TEST_CASE_FIXTURE(UiDriver, "the play test takes all keys, changes nothing and ends with Esc") {
    open_example(editor, "island");
    editor.settings.overlays.animation = false;
    move_mouse(canvas_center);
    wait_until_idle();
    const Document& document = editor.get_document();
    const View view = document.camera.get_view();

    press_key(SDLK_F5);
    get_application().draw_frame();
    REQUIRE(get_application().is_playing());
    for (const SDL_Keycode key : {SDLK_e, SDLK_g, SDLK_c, SDLK_RIGHT, SDLK_SPACE}) {
        press_key(key);
    }
    click(canvas_center);
    scroll_wheel(2);
    get_application().draw_frame();
    CHECK(get_ui().take_redraw_delay().has_value());

    press_key(SDLK_ESCAPE);
    wait_until_idle();
    CHECK(!get_application().is_playing());
    CHECK(editor.toolbox.tool == Tool::brush);
    CHECK(document.camera.get_view() == view);
    CHECK(document.get_history().get_position() == 0);
}
