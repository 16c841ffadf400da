#include "editor/document_io.hpp"
#include "editor/edits/layers.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "support/sprite_builder.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>
#include <imgui_internal.h>

using namespace ecotone;

namespace {

struct SheetDialogDriver : test::UiDriver {
    Path write_terrain_sheet(const Path& name) {
        const Tileset tileset = generate_tileset(
            {.terrains = parse_terrain_list("water,grass"), .tile_size = {16, 16}, .variants = 1});
        write_file(directory / name, encode_png(tileset.sheets.front().image.get_image()));
        return directory / name;
    }

    void confirm_dialog() {
        press_key(SDLK_RETURN);
        wait_until_idle();
    }

    Rect get_dialog_rect() {
        wait_until_idle();
        const ImGuiWindow& window = *ImGui::GetTopMostPopupModal();
        return {int(window.Pos.x), int(window.Pos.y), int(window.Size.x), int(window.Size.y)};
    }

    void save_level() {
        save_document(editor, editor.get_document(), directory / "level.ecomap");
        wait_until_idle();
    }

    const Map& get_map() const { return editor.get_document().get_map(); }
};

} // namespace

TEST_CASE_FIXTURE(SheetDialogDriver, "choosing a PNG as a new map's tileset imports it") {
    const Path file = write_terrain_sheet("art.png");
    press_key(SDLK_n, KMOD_CTRL);
    const Rect dialog = get_dialog_rect();
    for (int y = dialog.y + 40; y < dialog.y + 130 && get_ui().dialogs.size() == 1; y += 10) {
        click({dialog.get_right() - 26, y});
        wait_until_idle();
    }
    REQUIRE(get_ui().dialogs.back()->get_title() == "Choose a Tileset");
    type_text(to_utf8(file));
    confirm_dialog();
    REQUIRE(get_ui().dialogs.size() == 1);
    confirm_dialog();
    REQUIRE(editor.get_current_document() != nullptr);
    CHECK(get_map().tile_size == Size{16, 16});
    CHECK(get_main_tileset(get_map())->terrains.size() == 2);
}

TEST_CASE_FIXTURE(SheetDialogDriver, "tiles that are dropped together can be stamped at once") {
    write_file(directory / "a.png", encode_png(Image({8, 8}, white)));
    write_file(directory / "b.png", encode_png(Image({8, 8}, Color::from_rgb(0x336699))));
    write_file(directory / "License.txt", "CC0");
    drop_files({directory / "a.png", directory / "License.txt", directory / "b.png"});
    REQUIRE(get_ui().dialogs.size() == 1);
    confirm_dialog();
    click({500, 350});
    save_level();
    const Map map = load_map(directory / "level.ecomap");
    const auto* layer = map.layers.at(0).as<TileLayer>();
    REQUIRE(layer != nullptr);
    CHECK(layer->tileset->sheets.at(0).source.file_names.size() == 2);
    CHECK(!layer->tiles.find_points([](SheetTile tile) { return tile.has_art(); }).empty());
}

TEST_CASE_FIXTURE(SheetDialogDriver, "a sheet that is added to the open map hides nothing") {
    open_new_document(editor, create_map({9, 7}, load_tileset_by_name("meadow")));
    const Map original_map = get_map();
    drop_file(write_terrain_sheet("art.png"));
    const Rect dialog = get_dialog_rect();
    click({dialog.x + 40, dialog.get_bottom() - 26});
    wait_until_idle();
    CHECK(editor.get_documents().size() == 1);
    REQUIRE(get_map().layers.size() == 2);
    CHECK((*get_map().layers[1].get_tileset())->has_empty_terrain());
    CHECK(editor.get_document().get_state().active_layer_id == get_map().layers[1].id);
    editor.get_document().undo();
    CHECK(get_map() == original_map);
}

TEST_CASE_FIXTURE(
    SheetDialogDriver,
    "an Aseprite file is reloaded without an undo step, and saving rewrites its PNG") {
    const Image first_art({16, 16}, white);
    const Image second_art({16, 16}, Color::from_rgb(0x336699));
    const auto write_sprite = [&](const std::string& bytes) {
        write_file(directory / "art.aseprite", bytes);
        editor.poll_resource_files();
    };
    const auto get_sheet = [&] { return get_main_tileset(get_map())->sheets.at(0); };
    write_sprite(test::make_simple_sprite({first_art}).encode());
    drop_file(directory / "art.aseprite");
    confirm_dialog();
    click({500, 350});
    save_level();

    const std::string animated_bytes = test::make_simple_sprite({second_art, first_art}).encode();
    write_sprite(animated_bytes.substr(0, 300));
    CHECK(get_sheet().get_tile_image({}) == first_art);
    write_sprite(animated_bytes);
    CHECK(get_sheet().get_tile_image({}) == second_art);
    CHECK_FALSE(editor.get_document().is_modified());
    editor.get_document().undo();
    CHECK(get_sheet().get_tile_image({}) == second_art);

    save_level();
    const Sheet saved_sheet = load_tileset(directory / "level.ecotiles")->sheets.at(0);
    CHECK(saved_sheet.image.get_location().name == to_absolute_utf8(directory / "level.sheet.png"));
    CHECK(saved_sheet.get_tile_image({}) == second_art);
    CHECK(saved_sheet.get_tile_metadata({}).animation.size() == 2);

    write_sprite(test::make_simple_sprite({first_art}).encode());
    CHECK(get_sheet().image.get_image() == first_art);
    CHECK(get_sheet().tile_metadata.empty());
}
