#include "formats/export.hpp"
#include "image/png.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>
#include <imgui_internal.h>

#include <ranges>

using namespace ecotone;

namespace {

struct DialogFixture : test::UiDriver {
    const Map small_map = create_map({4, 4}, load_tileset_by_name("stone"));
    const Path levels = directory / "levels";

    DialogFixture() { std::filesystem::create_directories(levels); }

    void export_with_defaults() {
        press_key(SDLK_e, KMOD_LCTRL | KMOD_LSHIFT);
        press_key(SDLK_RETURN);
        press_key(SDLK_RETURN);
        wait_until_idle();
    }

    void click_file_entry(int index, int modifiers) {
        const Rect list = get_window_rect("/entries_");
        send_event({.key = {.type = SDL_KEYDOWN, .keysym = {.mod = Uint16(modifiers)}}});
        click({list.x + 50, list.y + 15 + 24 * index});
        send_event({.key = {.type = SDL_KEYUP}});
    }
};

} // namespace

TEST_CASE_FIXTURE(DialogFixture, "Export proposes a name other than the imported file's") {
    export_map(small_map, levels / "cave.tmx");
    const std::string original = read_file(levels / "cave.tmx");
    drop_file(levels / "cave.tmx");
    get_ui().dialogs.clear();
    editor.settings.export_extension = ".tmx";
    export_with_defaults();
    CHECK(get_ui().dialogs.empty());
    CHECK(exists(levels / "cave-export.tmx"));
    CHECK(read_file(levels / "cave.tmx") == original);
}

TEST_CASE_FIXTURE(DialogFixture, "Export remembers the format for the next map") {
    for (const char* name : {"first.ecomap", "second.v2.ecomap"}) {
        save_map(small_map, levels / name);
    }
    drop_file(levels / "first.ecomap");
    editor.settings.exports[levels / "first.ecomap"] = {levels / "first.csv"};
    export_with_defaults();
    drop_file(levels / "second.v2.ecomap");
    export_with_defaults();
    CHECK(exists(levels / "second.v2.csv"));
}

TEST_CASE_FIXTURE(DialogFixture, "Open starts beside the current map, and opens several files") {
    for (const char* name : {"a.ecomap", "b.ecomap", "c.ecomap", "d.ecomap", "e.ecomap"}) {
        save_map(small_map, levels / name);
    }
    write_file(levels / "b.ecomap", "{");
    save_map(small_map, directory / "other.ecomap");
    drop_file(levels / "d.ecomap");
    drop_file(directory / "other.ecomap");
    press_key(SDLK_TAB, KMOD_LCTRL);

    press_key(SDLK_o, KMOD_LCTRL);
    click_file_entry(0, KMOD_NONE);
    click_file_entry(2, KMOD_LSHIFT);
    click_file_entry(4, KMOD_LCTRL);
    press_key(SDLK_RETURN);
    wait_until_idle();
    CHECK((editor.get_documents() | std::views::transform(&Document::get_name) |
           std::ranges::to<std::vector>()) ==
          std::vector<std::string>{"d.ecomap", "other.ecomap", "a.ecomap", "c.ecomap", "e.ecomap"});
    CHECK(get_ui().dialogs.size() == 1); // The report on b.ecomap.
}

TEST_CASE_FIXTURE(DialogFixture,
                  "Switch Tileset previews the map, and keeps dirt and water apart") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    for (const auto& [terrain, name] :
         std::views::zip(tileset.terrains, std::array{"dirt", "lawn", "shallows", "deep water"})) {
        terrain.name = name;
    }
    open_new_document(editor, create_map({8, 6}, make_shared_tileset(tileset), 0), "test");
    get_ui().defer_command("Switch Tileset…");
    wait_until_idle();
    while (get_content_rect("/preview_").height < 100) {
        wait_until_idle(); // The preview is computed in the background.
    }
    const Rect preview = get_window_rect("/preview_");
    const Color color =
        take_screenshot()[preview.get_origin() + Point{preview.width / 2, preview.height / 2}];
    CHECK(color.r > color.b + 30);

    press_key(SDLK_RETURN);
    wait_until_idle();
    const auto& layer = *editor.get_document().get_map().layers[0].as<TerrainLayer>();
    CHECK(layer.tileset->terrains[layer.field.at({4, 3})].name == "ground");
}

TEST_CASE_FIXTURE(DialogFixture, "a held Enter leaves the focus in the dialog that it has opened") {
    ImGui::GetIO().KeyRepeatDelay = ImGui::GetIO().KeyRepeatRate = 0.0001F;
    press_key(SDLK_p, KMOD_LCTRL | KMOD_LSHIFT);
    type_text("new map");
    for (const Uint8 repeat_count : {0, 1, 1}) {
        send_event(
            {.key = {.type = SDL_KEYDOWN, .repeat = repeat_count, .keysym = {.sym = SDLK_RETURN}}});
        wait_until_idle();
    }
    REQUIRE(get_ui().dialogs.size() == 1);
    CHECK(ImGui::GetIO().WantTextInput);
}

TEST_CASE_FIXTURE(DialogFixture, "a click on a swatch in New Map chooses the fill terrain") {
    press_key(SDLK_n, KMOD_LCTRL);
    wait_until_idle();
    constexpr Point third_swatch_offset{230, 126};
    click(get_window_rect(ImGui::GetTopMostPopupModal()->Name).get_origin() + third_swatch_offset);
    press_key(SDLK_RETURN);
    wait_until_idle();
    REQUIRE(editor.get_current_document() != nullptr);
    const auto& layer = *editor.get_document().get_state().get_active<TerrainLayer>();
    CHECK(layer.tileset->terrains[layer.field.points.at({4, 4})].name == "grass");
}

TEST_CASE_FIXTURE(DialogFixture, "importing a picture as terrain leaves no dialog open") {
    write_file(levels / "sketch.png", encode_png(Image({4, 4}, white)));
    get_ui().defer_command("Import Picture as Terrain…");
    wait_until_idle();
    type_text(to_utf8(levels / "sketch.png"));
    press_key(SDLK_RETURN);
    wait_until_idle();
    press_key(SDLK_RETURN);
    wait_until_idle();
    REQUIRE(editor.get_current_document() != nullptr);
    CHECK(get_ui().dialogs.empty());
}
