#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>
#include <imgui_internal.h>

using namespace ecotone;

namespace {

struct LayoutFixture : test::UiDriver {
    LayoutFixture() : UiDriver({1366, 768}) {
        open_new_document(editor, create_map({20, 12}, load_tileset_by_name("meadow")), "test");
        wait_until_idle();
    }

    int get_canvas_width() { return get_window_rect("canvas").width; }
    Point get_sidebar_divider() { return {get_window_rect("sidebar divider").x + 3, 150}; }

    /// Adds a tile layer of `tileset`, and returns the rectangle of the palette's view.
    Rect show_tiles(Tileset tileset) {
        add_and_select_layer(editor, TileLayer{make_shared_tileset(std::move(tileset)),
                                               TileGrid(editor.get_document().get_map().size)});
        wait_until_idle();
        const Rect panel = get_window_rect("/palette_");
        constexpr int button_row_height = 32;
        return Rect::from_edges(panel.x, panel.y + button_row_height, panel.get_right(),
                                panel.get_bottom());
    }

    /// The tile that painting with the current stamp leaves under the mouse.
    SheetTile paint_tile() {
        click(get_screen_position({165, 165}));
        wait_until_idle();
        return editor.get_document().get_state().get_active<TileLayer>()->tiles.at({5, 5});
    }
};

Sheet make_gray_sheet(Size size_in_cells, std::uint8_t gray = 100) {
    return {LazyImage(Image({size_in_cells.width * 32, size_in_cells.height * 32},
                            {gray, gray, gray, 255})),
            {{32, 32}}};
}

} // namespace

TEST_CASE_FIXTURE(LayoutFixture, "a divider drags, collapses at the edge and reopens at its size") {
    const int initial_width = get_canvas_width();
    drag_mouse(get_sidebar_divider(), get_sidebar_divider() - Point{200, 0});
    CHECK(get_canvas_width() == initial_width - 200);

    drag_mouse(get_sidebar_divider(), {1364, 150});
    CHECK(get_canvas_width() > initial_width + 200);
    click({1360, 400});
    CHECK(get_canvas_width() == initial_width - 200);

    drag_mouse(get_sidebar_divider(), {0, 150});
    CHECK(get_canvas_width() >= 256);
    get_ui().defer_command("Reset Layout");
    CHECK(get_canvas_width() == initial_width);
}

TEST_CASE_FIXTURE(LayoutFixture, "Tab hides and restores the panels") {
    const int initial_width = get_canvas_width();
    press_key(SDLK_TAB);
    CHECK(get_canvas_width() > 1330);
    press_key(SDLK_TAB);
    CHECK(get_canvas_width() == initial_width);
    CHECK_FALSE(ImGui::GetIO().WantTextInput);
}

TEST_CASE_FIXTURE(LayoutFixture, "the settings file restores the layout") {
    const Image default_frame = take_screenshot();
    drag_mouse(get_sidebar_divider(), {900, 150});
    const Point palette_divider{950, get_window_rect("/palette_").get_bottom() + 3};
    drag_mouse(palette_divider, palette_divider + Point{0, 120});
    get_ui().defer_command("Minimap");
    move_mouse({700, 5});
    const Image expected = take_screenshot();
    CHECK(editor.settings.splits.size() == 3);
    CHECK(expected != default_frame);

    SettingsFile(directory / "settings.json").synchronize(editor.settings);
    editor.settings.splits = SettingsFile(directory / "settings.json").load_settings().splits;
    CHECK(take_screenshot() == expected);
}

TEST_CASE_FIXTURE(LayoutFixture, "the tile palette pans and zooms over a large sheet") {
    const Rect view = show_tiles({.name = "large", .sheets = {make_gray_sheet({58, 35})}});
    // Tiles start at 16 pixels.
    const Point position = view.get_origin() + Point{88, 56};
    click(position);
    CHECK(paint_tile().get_cell() == Point{5, 3});

    drag_mouse(position, position - Point{64, 32}, SDL_BUTTON_MIDDLE);
    click(position);
    CHECK(paint_tile().get_cell() == Point{9, 5});

    move_mouse(position);
    scroll_wheel(2);
    click(position + Point{64, 0});
    CHECK(paint_tile().get_cell() == Point{11, 5});
}

TEST_CASE_FIXTURE(LayoutFixture, "the tile palette shows a collection as a grid") {
    Tileset collection{.name = "collection"};
    for (int index = 0; index < 6; ++index) {
        collection.sheets.push_back(make_gray_sheet({1, 1}, std::uint8_t(index)));
    }
    const Rect view = show_tiles(collection);
    const Point center = view.get_origin() + Point{view.width / 2, view.height / 2};
    click(center + Point{25, -25});
    CHECK(paint_tile().sheet == 2);
    click(center + Point{-25, 25});
    CHECK(paint_tile().sheet == 5);
    click(center + Point{25, 25}); // Beyond the last image.
    CHECK(paint_tile().sheet == 5);
}

TEST_CASE_FIXTURE(LayoutFixture, "the tile palette marks tiles that collide or animate") {
    Tileset tileset{.name = "marked", .sheets = {make_gray_sheet({4, 3})}};
    const auto has_color = [&](Color color) {
        const Rect view = show_tiles(tileset);
        return std::ranges::contains(take_screenshot().get_cropped(view).get_pixels(), color);
    };
    CHECK_FALSE(has_color(ui::colors::error));
    tileset.sheets[0].tile_metadata[{1, 1}].collision = {{{.size = {8, 8}}}};
    CHECK(has_color(ui::colors::error));
    CHECK_FALSE(has_color(white));
    tileset.sheets[0].tile_metadata[{2, 1}].animation = {{{2, 1}}, {{3, 1}}};
    CHECK(has_color(white));
}

TEST_CASE_FIXTURE(LayoutFixture, "Properties stays open from one clicked object to the next") {
    const std::vector<Vec> positions{{100, 100}, {200, 100}, {300, 100}};
    press_key(SDLK_o);
    for (const Vec position : positions) {
        click(get_screen_position(position));
    }
    press_key(SDLK_v);
    press_key(SDLK_ESCAPE);
    const auto get_tab_image = [&] {
        const Rect list = get_window_rect("/list_");
        return take_screenshot().get_cropped({list.x, list.y - 30, list.width, 30});
    };
    const Image layers_tab = get_tab_image();
    for (const Vec position : positions) {
        click(get_screen_position(position));
        CHECK(get_tab_image() != layers_tab);
        CHECK(editor.get_document().get_state().selected_object_ids.size() == 1);
    }
    press_key(SDLK_ESCAPE);
    CHECK(get_tab_image() == layers_tab);
}

TEST_CASE_FIXTURE(LayoutFixture, "typing after Add Property names the property") {
    editor.settings.splits["palette"].collapsed_part = SplitState::CollapsedPart::pane;
    press_key(SDLK_o);
    click(get_screen_position({100, 100}));
    const Rect content = get_content_rect("/list_");
    const Point button{content.x + 30, content.get_bottom() - 10};
    click(button);
    wait_until_idle();
    click(button + Point{20, 18});
    for (const char letter : std::string_view("bell")) {
        send_event({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = letter}}});
        type_text(std::string{letter});
    }
    wait_until_idle();
    const EditState& state = editor.get_document().get_state();
    REQUIRE(state.selected_object_ids.size() == 1);
    const Properties& properties = state.map.find_object(state.selected_object_ids[0])->properties;
    REQUIRE(properties.size() == 1);
    CHECK(properties[0].name == "bell");
    CHECK(editor.toolbox.tool == Tool::point_object);
}

TEST_CASE_FIXTURE(LayoutFixture, "the options of every tool fit the bar at 150% interface size") {
    editor.settings.ui_scale = 1.5;
    for (const SDL_Keycode key : {SDLK_b, SDLK_p, SDLK_r, SDLK_v, SDLK_t}) {
        CAPTURE(key);
        press_key(key);
        CHECK(get_content_rect("options").get_right() <= get_window_rect("options").get_right());
    }

    // The last option of the point tool is Snap, which overflows beside a wide sidebar.
    press_key(SDLK_o);
    drag_mouse(get_sidebar_divider(), {600, 150});
    const Rect bar = get_content_rect("options");
    click({bar.get_right() - 10, bar.y + 10});
    wait_until_idle();
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    REQUIRE(context.OpenPopupStack.Size == 1);
    const Rect popup = get_content_rect(context.OpenPopupStack[0].Window->Name);
    const bool was_snapping = editor.toolbox.snap;
    click({popup.x + 10, popup.get_bottom() - 10});
    wait_until_idle();
    CHECK(editor.toolbox.snap != was_snapping);
}

TEST_CASE_FIXTURE(LayoutFixture, "every tool button fits the toolbar at 150% interface size") {
    editor.settings.ui_scale = 1.5;
    press_key(SDLK_b);
    CHECK(get_content_rect("/buttons_").get_bottom() <= get_window_rect("/buttons_").get_bottom());
}

TEST_CASE_FIXTURE(LayoutFixture, "a click that opens a menu taller than the window runs no item") {
    editor.settings.ui_scale = 1.5;
    click(get_screen_position({165, 165}));
    wait_until_idle();
    const Map painted_map = editor.get_document().get_map();
    constexpr Point edit_menu_position{113, 20};
    move_mouse(edit_menu_position);
    for (const bool is_down : {true, false}) {
        set_mouse_button(SDL_BUTTON_LEFT, is_down);
        wait_until_idle();
    }
    CHECK(editor.get_document().get_map() == painted_map);
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    REQUIRE(popups.Size == 1);
    CHECK(popups[0].Window->Pos.y > edit_menu_position.y);
}

TEST_CASE_FIXTURE(LayoutFixture, "an object layer keeps the palette's tab if there are no props") {
    Tileset tileset = *load_tileset_by_name("meadow");
    tileset.props.clear();
    open_new_document(editor, create_map({20, 12}, make_shared_tileset(tileset)), "no props");
    press_key(SDLK_o);
    click(get_screen_position({165, 165}));
    const Point first_swatch = get_window_rect("/palette_").get_origin() + Point{20, 35};
    REQUIRE(editor.get_document().get_state().get_active<ObjectLayer>() != nullptr);
    click(first_swatch);
    wait_until_idle();
    CHECK(editor.get_document().get_state().get_active<TerrainLayer>() != nullptr);
}
