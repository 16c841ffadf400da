#include "generate/tileset/generate_tileset.hpp"
#include "image/png.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/retarget.hpp"
#include "support/fixtures.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>

#include <ranges>

using namespace ecotone;

TEST_CASE("a dropped sheet becomes a tileset on Enter and is saved next to its map") {
    test::UiDriver driver;
    const Tileset generated_tileset = generate_tileset(
        {.terrains = parse_terrain_list("water,grass"), .tile_size = {16, 16}, .variants = 1});
    write_file(driver.directory / "art.png",
               encode_png(generated_tileset.sheets.front().image.get_image()));
    driver.drop_file(driver.directory / "art.png");
    driver.wait_until_idle();
    driver.press_key(SDLK_RETURN);
    driver.wait_until_idle();
    REQUIRE(driver.editor.get_current_document() != nullptr);
    driver.click({500, 350});
    save_document(driver.editor, driver.editor.get_document(), driver.directory / "level.ecomap");
    driver.wait_until_idle();

    const Map saved_map = load_map(driver.directory / "level.ecomap");
    const TerrainLayer& layer = *saved_map.layers.front().as<TerrainLayer>();
    CHECK(!layer.field.points.find_points([](Terrain terrain) { return terrain == 1; }).empty());
    CHECK(layer.tileset->location.name == to_absolute_utf8(driver.directory / "level.ecotiles"));
}

TEST_CASE("random input in the tileset editor keeps the map legal and can all be undone") {
    test::RandomGenerator rng(43);
    int repair_count = 0;
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        test::UiDriver driver({1000, 640});
        test::write_tileset_file(test::make_sample_tileset(scheme, TerrainRules::make_chain(3)),
                                 driver.directory / "set.ecotiles");
        driver.drop_file(driver.directory / "set.ecotiles");
        driver.wait_until_idle();
        Document& document = driver.editor.get_document();
        const auto get_layer = [&] {
            return *document.get_map().layers.front().as<TerrainLayer>();
        };
        std::map<std::size_t, TerrainLayer> layers_by_position{{0, get_layer()}};
        // The two sidebars, the sheet between them, the pane under it, the sheet's tools, its
        // suggestions, and the buttons that add, move and remove a terrain.
        constexpr Rect sheet_area{330, 190, 330, 200};
        const std::array areas{
            Rect{0, 125, 215, 300},   Rect{770, 100, 230, 400}, sheet_area,
            Rect{230, 460, 520, 150}, Rect{440, 104, 160, 16},  Rect{230, 138, 120, 16},
            Rect{120, 104, 95, 16},   Rect{145, 104, 45, 16}};
        for (int input_index = 0; input_index < 25; ++input_index) {
            const TerrainLayer previous_layer = get_layer();
            const Rect area = areas.at(rng.next_below(int(areas.size())));
            const Point start = rng.next_point(area);
            driver.move_mouse(start);
            driver.set_mouse_button(SDL_BUTTON_LEFT, true);
            driver.move_mouse(area == sheet_area ? rng.next_point({start.x, start.y, 30, 30})
                                                 : start);
            driver.set_mouse_button(SDL_BUTTON_LEFT, false);
            driver.draw_result();
            driver.get_ui().dialogs.clear();
            const TerrainLayer layer = get_layer();
            REQUIRE(layer.find_illegal_points().empty());
            layers_by_position[document.get_history().get_position()] = layer;
            if (layer.tileset->terrains.size() == previous_layer.tileset->terrains.size()) {
                Map rebound_map = create_map(document.get_map().size, previous_layer.tileset);
                *rebound_map.layers.front().as<TerrainLayer>() = previous_layer;
                rebind_tileset(rebound_map, previous_layer.tileset, layer.tileset);
                repair_count +=
                    rebound_map.layers.front().as<TerrainLayer>()->find_illegal_points().empty()
                        ? 0
                        : 1;
            }
        }
        for (const auto& [position, expected_layer] : layers_by_position | std::views::reverse) {
            document.set_history_position(position);
            CHECK(*get_layer().tileset == *expected_layer.tileset);
            CHECK(get_layer().field == expected_layer.field);
        }
        CHECK(!document.is_modified());
    }
    // Otherwise the input has missed the controls, and the map had no reason to become illegal.
    CHECK(repair_count >= std::ssize(tileset_schemes));
}

TEST_CASE("the Wall and Slopes tabs give a terrain a face and slopes") {
    test::UiDriver driver({1366, 768});
    test::write_tileset_file(test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2)),
                             driver.directory / "set.ecotiles");
    driver.drop_file(driver.directory / "set.ecotiles");
    driver.wait_until_idle();
    const auto click_and_get_terrains = [&](Point position) {
        driver.click(position);
        driver.wait_until_idle();
        return driver.editor.get_document().get_map().get_tilesets().front()->terrains;
    };
    constexpr Point wall_tab{80, 216};
    constexpr Point slopes_tab{128, 216};
    constexpr Point primary_button{140, 248};
    constexpr Point sheet_center{675, 350};
    driver.click(wall_tab);
    driver.click(sheet_center);
    CHECK(click_and_get_terrains(primary_button)[1].face.tiles.size() == 1);
    driver.click(slopes_tab);
    CHECK(click_and_get_terrains(primary_button).back().role == TerrainRole::slope);
}

TEST_CASE("SDL_QUIT asks about unsaved work") {
    test::UiDriver driver;
    open_example(driver.editor, "island");
    driver.editor.get_document().mark_unsaved();
    driver.send_event({.type = SDL_QUIT});
    driver.wait_until_idle();
    CHECK_FALSE(driver.get_ui().should_quit);
    REQUIRE(driver.get_ui().dialogs.size() == 1);
    CHECK(driver.get_ui().dialogs.back()->get_title() == "Save your changes?");
}
