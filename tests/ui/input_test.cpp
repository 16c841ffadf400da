#include "editor/commands/shortcut_bindings.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

struct InputFixture : test::UiDriver {
    InputFixture() {
        open_new_document(editor, create_map({20, 12}, load_tileset_by_name("meadow")), "test");
        move_mouse(get_screen_position({100, 100}));
        wait_until_idle();
    }

    const Camera& get_camera() const { return editor.get_document().camera; }

    /// The name of the command that a key runs, as SDL reports the key on some layout.
    std::string find_command_name(SDL_Scancode scancode, SDL_Keycode keycode, int modifiers = 0,
                                  const char* typed_text = "") {
        ui::ShortcutReader reader;
        const Commands& commands = get_ui().commands;
        std::string shortcut = reader.read_event(
            {.key = {.type = SDL_KEYDOWN, .keysym = {scancode, keycode, Uint16(modifiers)}}},
            commands, false);
        SDL_Event text_event{.text = {.type = SDL_TEXTINPUT}};
        SDL_strlcpy(text_event.text.text, typed_text, sizeof text_event.text.text);
        shortcut += reader.read_event(text_event, commands, false);
        const Command* command = find_command_for_shortcut(commands, shortcut);
        return command != nullptr ? command->name : "";
    }

    /// Returns the change in zoom and in the map's position on screen.
    std::pair<double, Vec> scroll_and_measure(const std::vector<Vec>& deltas) {
        const Camera previous = get_camera();
        time_ms += 1000;
        for (const Vec delta : deltas) {
            send_event({.wheel = {.type = SDL_MOUSEWHEEL,
                                  .timestamp = time_ms += 10,
                                  .preciseX = float(delta.x),
                                  .preciseY = float(delta.y)}});
        }
        wait_until_idle();
        return {get_camera().get_zoom() - previous.get_zoom(),
                get_camera().to_screen({}) - previous.to_screen({})};
    }

    /// Opens the shortcut list, and clicks the first key of the first command that matches `query`.
    void click_shortcut(std::string_view query) {
        press_key(SDLK_F1);
        type_text(query);
        const Rect content = get_content_rect("/commands_");
        click({content.x + 238, content.y + 36});
        wait_until_idle();
        REQUIRE(get_ui().dialogs.size() == 2);
    }

    Uint32 time_ms = 0;
};

} // namespace

TEST_CASE_FIXTURE(InputFixture, "default shortcuts work on German, French and Russian keyboards") {
    // US
    CHECK(find_command_name(SDL_SCANCODE_LEFTBRACKET, '[', 0, "[") == "Smaller Brush");
    CHECK(find_command_name(SDL_SCANCODE_EQUALS, '=', KMOD_LSHIFT, "+") == "Zoom In");
    // German
    CHECK(find_command_name(SDL_SCANCODE_8, '8', KMOD_MODE, "[") == "Smaller Brush");
    CHECK(find_command_name(SDL_SCANCODE_9, '9', KMOD_LCTRL | KMOD_RALT, "]") == "Larger Brush");
    CHECK(find_command_name(SDL_SCANCODE_PERIOD, '.', 0, ".") == "Larger Brush");
    CHECK(find_command_name(SDL_SCANCODE_RIGHTBRACKET, '+', 0, "+") == "Zoom In");
    CHECK(find_command_name(SDL_SCANCODE_Q, 'q', KMOD_LCTRL | KMOD_RALT, "@") == "");
    // French
    CHECK(find_command_name(SDL_SCANCODE_2, 0xE9, 0, "é") == "Terrain 2");
    CHECK(find_command_name(SDL_SCANCODE_2, 0xE9, KMOD_LSHIFT, "2") == "Terrain 2");
    CHECK(find_command_name(SDL_SCANCODE_6, '-', 0, "-") == "Terrain 6");
    CHECK(find_command_name(SDL_SCANCODE_0, 0xE0, KMOD_LCTRL) == "Actual Size");
    CHECK(find_command_name(SDL_SCANCODE_MINUS, ')', 0, ")") == "Zoom Out");
    CHECK(find_command_name(SDL_SCANCODE_RIGHTBRACKET, '$', 0, "$") == "Larger Brush");
    CHECK(find_command_name(SDL_SCANCODE_SEMICOLON, 'm', 0, "m") == "Smooth");
    CHECK(find_command_name(SDL_SCANCODE_Z, 'w', 0, "w") == "Wand");
    // Russian
    CHECK(find_command_name(SDL_SCANCODE_S, 0x44B, KMOD_LCTRL) == "Save");
}

TEST_CASE_FIXTURE(InputFixture, "a rebound shortcut replaces the old one, and is saved") {
    click_shortcut("eraser");
    press_key(SDLK_F7, KMOD_LALT);
    press_key(SDLK_ESCAPE);
    press_key(SDLK_e);
    wait_until_idle();
    CHECK(editor.toolbox.tool == Tool::brush);
    press_key(SDLK_F7, KMOD_LALT);
    wait_until_idle();
    CHECK(editor.toolbox.tool == Tool::eraser);

    SettingsFile file(directory / "settings.json");
    file.synchronize(editor.settings);
    Commands commands = make_editor_commands(editor);
    load_shortcuts(commands, SettingsFile(directory / "settings.json").load_settings());
    Command& eraser = *std::ranges::find(commands, "Eraser", &Command::name);
    CHECK(eraser.get_shortcut() == "Alt+F7");

    set_shortcuts(eraser, eraser.default_shortcuts, editor.settings);
    file.synchronize(editor.settings);
    CHECK(file.load_settings().shortcuts.empty());
}

TEST_CASE_FIXTURE(InputFixture, "the shortcut list keeps its position under another dialog") {
    press_key(SDLK_F1);
    const Rect list = get_window_rect("/commands_");
    move_mouse(list.get_origin() + Point{100, 100});
    scroll_wheel(-3);
    const int scrolled_y = get_content_rect("/commands_").y;
    REQUIRE(scrolled_y < list.y);
    get_ui().defer_action([&] { ui::show_report(get_ui(), {"Covers the list", {}}); });
    wait_until_idle();
    press_key(SDLK_ESCAPE);
    CHECK(get_content_rect("/commands_").y == scrolled_y);
}

TEST_CASE_FIXTURE(InputFixture, "Esc closes a menu while the mouse is on a submenu") {
    click({190, 13});
    wait_until_idle();
    click({220, 42});
    wait_until_idle();
    press_key(SDLK_ESCAPE);
    wait_until_idle();
    press_key(SDLK_e);
    wait_until_idle();
    CHECK(editor.toolbox.tool == Tool::eraser);
}

TEST_CASE_FIXTURE(InputFixture, "a shortcut in use moves only after confirmation") {
    click_shortcut("eraser");
    press_key(SDLK_l);
    wait_until_idle();
    CHECK(editor.settings.shortcuts.empty());
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK(get_ui().get_command("Eraser").shortcuts == std::vector<std::string>{"L"});
    CHECK(get_ui().get_command("Line").shortcuts.empty());
}

TEST_CASE_FIXTURE(InputFixture, "the user's shortcut precedes a default that conflicts with it") {
    editor.settings.shortcuts["Grid"] = {"B"};
    Commands commands = make_editor_commands(editor);
    load_shortcuts(commands, editor.settings);
    const Command* command = find_command_for_shortcut(commands, "B");
    CHECK(command->name == "Grid");
    CHECK(find_conflicts(commands, *command, "B").size() == 1);
}

TEST_CASE_FIXTURE(InputFixture, "a wheel zooms, and a touchpad pans unless Ctrl is held") {
    CHECK(scroll_and_measure({{0, 1}}).first > 0);
    CHECK(scroll_and_measure({{0, 0.125}, {0, 0.25}}).first > 0);
    CHECK(scroll_and_measure({{0.3, 0.7}, {0.7, 0.3}, {0, 1}}) == std::pair(0.0, Vec{-16, 32}));
    CHECK(scroll_and_measure({{0, -1}}).first < 0);

    send_event({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_LCTRL, .mod = KMOD_LCTRL}}});
    CHECK(scroll_and_measure({{0, 0.7}}).first > 0);
    send_event({.key = {.type = SDL_KEYUP, .keysym = {.sym = SDLK_LCTRL}}});

    // Whole steps on both axes are a touchpad under X11, until a middle button shows a mouse.
    CHECK(scroll_and_measure({{1, 0}, {0, 1}}).first == 0);
    CHECK(scroll_and_measure({{0, -1}}) == std::pair(0.0, Vec{0, -48}));
    click({400, 300}, SDL_BUTTON_MIDDLE);
    CHECK(scroll_and_measure({{0, 1}}).first > 0);

    editor.settings.scroll_mode = ScrollMode::pan;
    CHECK(scroll_and_measure({{0, 1}}).first == 0);
    editor.settings.scroll_mode = ScrollMode::zoom;
    CHECK(scroll_and_measure({{0, 0.7}}).first > 0);
}

TEST_CASE_FIXTURE(InputFixture, "arrow keys pan only when nothing is selected") {
    const Vec initial_origin = get_camera().to_screen({});
    press_key(SDLK_RIGHT);
    wait_until_idle();
    const Vec panned_origin = get_camera().to_screen({});
    CHECK(panned_origin.x < initial_origin.x);
    CHECK(panned_origin.y == initial_origin.y);

    press_key(SDLK_a, KMOD_LCTRL);
    press_key(SDLK_RIGHT);
    wait_until_idle();
    CHECK(get_camera().to_screen({}) == panned_origin);
}

TEST_CASE_FIXTURE(InputFixture, "a right click on an empty cell takes the eraser") {
    const TilesetPtr tileset = editor.get_document().get_map().get_tilesets().front();
    select_stamp(editor, make_stamp_from_sheet(tileset, 0, {1, 1, 1, 1}));
    const auto pick_tool_at = [&](Vec position) {
        click(get_screen_position(position), SDL_BUTTON_RIGHT);
        wait_until_idle();
        return editor.toolbox.tool;
    };
    click(get_screen_position({110, 110}));
    CHECK(pick_tool_at({400, 200}) == Tool::eraser);
    CHECK(editor.get_document().get_state().get_active<TileLayer>() != nullptr);
    CHECK(pick_tool_at({110, 110}) == Tool::brush);

    press_key(SDLK_i);
    CHECK(pick_tool_at({400, 200}) == Tool::brush);
    CHECK(editor.get_document().get_state().get_active<TerrainLayer>() != nullptr);
}

TEST_CASE_FIXTURE(InputFixture, "H dims the layers other than the active one") {
    const Point position = get_screen_position({400, 200});
    const Color original_color = take_screenshot()[position];
    press_key(SDLK_h);
    CHECK(take_screenshot()[position] == original_color);
    get_ui().defer_command("Object Layer");
    CHECK(take_screenshot()[position] != original_color);
    press_key(SDLK_h);
    CHECK(take_screenshot()[position] == original_color);
}

TEST_CASE_FIXTURE(InputFixture, "an input method composes a name, and keeps Enter meanwhile") {
    press_key(SDLK_F2);
    const Image frame_without_composition = take_screenshot();
    send_event({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup("もり")}});
    CHECK(take_screenshot() != frame_without_composition);
    press_key(SDLK_RETURN);
    type_text("森");
    wait_until_idle();
    REQUIRE(get_ui().dialogs.size() == 1);
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK(editor.get_document().get_map().layers[0].name == "森");
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

// Needs an installed font with these scripts, such as fonts-wqy-microhei.
TEST_CASE_FIXTURE(InputFixture, "Japanese, Chinese and Korean names have glyphs of their own") {
    std::vector<Image> images;
    for (const char* name : {"?", "も", "リ", "森", "泽", "숲", "강"}) {
        editor.get_document().edit("Rename",
                                   [&](EditState& state) { state.map.layers[0].name = name; });
        const Image image = take_screenshot().get_cropped(get_window_rect("/list_"));
        CHECK_MESSAGE(!std::ranges::contains(images, image), std::string(name));
        images.push_back(image);
    }
}
