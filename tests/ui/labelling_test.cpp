#include "editor/tileset_editor/tile_labels.hpp"
#include "support/fixtures.hpp"
#include "support/labelling_sheet.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using test::LabellingSheet;

namespace {

/// The tileset editor at 1366x768, on a new map.
class WorkshopDriver : public test::UiDriver {
public:
    static constexpr Point first_card{380, 650};
    static constexpr Point label_button{700, 113};
    static constexpr Point first_suggestion_button{340, 146};

    explicit WorkshopDriver(const Tileset& tileset = LabellingSheet::draw_all().make_tileset())
        : UiDriver({1366, 768}) {
        editor.open_document({create_map({8, 8}, make_shared_tileset(tileset)), "map"})
            .in_tileset_editor = true;
        wait_until_idle();
    }

    const Tileset& get_tileset() const {
        return *editor.get_document().get_map().get_tilesets().front();
    }

    /// The screen bounds of the pixels that have the sheet's marker color.
    Rect find_sheet_rect() {
        const Image screenshot = take_screenshot();
        Rect bounds;
        for_each_point({0, 160, 1060, 608}, [&](Point p) {
            if (screenshot[p] == LabellingSheet::marker_color) {
                bounds = bounds | Rect::from_origin_size(p, {1, 1});
            }
        });
        return bounds;
    }

    void drag_through(const std::vector<Point>& positions, int button = SDL_BUTTON_LEFT) {
        move_mouse(positions.front());
        set_mouse_button(button, true);
        for (const Point position : positions) {
            move_mouse(position);
            draw_result();
        }
        set_mouse_button(button, false);
        wait_until_idle();
    }

    /// `positions` are in tiles.
    void drag_on_sheet(std::initializer_list<Vec> positions, int button = SDL_BUTTON_LEFT) {
        sheet_rect_ = sheet_rect_.empty() ? find_sheet_rect() : sheet_rect_;
        const Vec scale =
            Vec::from_size(sheet_rect_.size()) / Vec::from_size(LabellingSheet::size_in_cells);
        std::vector<Point> screen_positions;
        for (const Vec position : positions) {
            screen_positions.push_back(sheet_rect_.get_origin() +
                                       (position * scale).round_to_point());
        }
        drag_through(screen_positions, button);
    }

    /// Two actions: a drag and a click.
    void apply_first_reading(Rect cells) {
        drag_on_sheet(
            {{cells.x + 0.5, cells.y + 0.5}, {cells.get_right() - 0.5, cells.get_bottom() - 0.5}});
        drag_through({first_card});
    }

    void press_with_ctrl(SDL_Keycode keycode) {
        press_key(keycode, KMOD_LCTRL);
        wait_until_idle();
    }

private:
    Rect sheet_rect_;
};

} // namespace

TEST_CASE("a drag and a click each add a cliff, a door and slopes, as one undo step") {
    WorkshopDriver driver;
    driver.apply_first_reading(LabellingSheet::patch | LabellingSheet::wall);
    driver.apply_first_reading(LabellingSheet::door);
    driver.apply_first_reading(LabellingSheet::slopes);
    REQUIRE(driver.get_tileset().terrains.size() == 4);
    CHECK(driver.get_tileset().terrains[1].face.height == 2);
    CHECK(driver.get_tileset().terrains[2].role == TerrainRole::opening);
    CHECK(driver.get_tileset().terrains[3].slope_tiles.size() == 4);
    for (const std::size_t expected_count : {3, 2, 1}) {
        driver.press_with_ctrl(SDLK_z);
        CHECK(driver.get_tileset().terrains.size() == expected_count);
    }
}

TEST_CASE("the label brush, its suggestions and the recolorings take one action each") {
    WorkshopDriver driver;
    const auto count_labels = [&] { return list_tile_labels(driver.get_tileset(), 0).size(); };
    driver.drag_through({WorkshopDriver::label_button});
    driver.drag_on_sheet({{2, 2}, {3, 2}, {3, 3}, {2, 3}, {2, 2}});
    CHECK(count_labels() == 9);
    CHECK(driver.editor.get_document().get_history().get_position() == 1);

    // The wall has the color of the rim, so any suggestion there is rejected.
    driver.drag_on_sheet({{1.5, 4.5}, {3.5, 4.5}}, SDL_BUTTON_RIGHT);
    driver.drag_through({WorkshopDriver::first_suggestion_button});
    TileLabels expected_labels;
    for (const auto& [cell, key] : LabellingSheet::get_keys()) {
        expected_labels[cell] = make_transition_pattern(Scheme::blob, 1, 0, key);
    }
    CHECK(list_tile_labels(driver.get_tileset(), 0) == expected_labels);

    driver.drag_through({WorkshopDriver::first_suggestion_button});
    CHECK(driver.get_tileset().terrains.size() == 3);
    CHECK(count_labels() == 26);
    driver.drag_on_sheet({{1.5, 1.5}}, SDL_BUTTON_RIGHT);
    CHECK(count_labels() == 25);
    for (const std::size_t expected_count : {26, 13, 9, 0}) {
        driver.press_with_ctrl(SDLK_z);
        CHECK(count_labels() == expected_count);
    }
}

TEST_CASE("Undo and Redo take a stroke on the sample in turn with tileset edits") {
    WorkshopDriver driver;
    driver.apply_first_reading(LabellingSheet::patch);
    const auto capture_sample = [&] {
        driver.move_mouse({1200, 740});
        return driver.take_screenshot().get_cropped({300, 585, 750, 170});
    };
    const Image unpainted_sample = capture_sample();
    driver.drag_through({{600, 600}, {750, 600}});
    const Image painted_sample = capture_sample();
    REQUIRE((painted_sample != unpainted_sample));

    driver.press_with_ctrl(SDLK_z);
    CHECK((capture_sample() == unpainted_sample));
    CHECK(driver.get_tileset().terrains.size() == 2);
    driver.press_with_ctrl(SDLK_z);
    CHECK(driver.get_tileset().terrains.size() == 1);
    driver.press_with_ctrl(SDLK_y);
    CHECK(driver.get_tileset().terrains.size() == 2);
    driver.press_with_ctrl(SDLK_y);
    CHECK((capture_sample() == painted_sample));
}

TEST_CASE("dragging the divider under the sheet enlarges the sheet and is stored in the settings") {
    WorkshopDriver driver;
    const int original_height = driver.find_sheet_rect().height;
    driver.drag_through({{400, 543}, {400, 600}, {400, 640}});
    CHECK(driver.find_sheet_rect().height > original_height);
    driver.drag_through({{400, 640}, {400, 700}, {400, 760}});
    CHECK(driver.editor.settings.splits.at("workshop sheet").collapsed_part ==
          SplitState::CollapsedPart::pane);
}

TEST_CASE("May touch reports repainted borders only if there were any") {
    WorkshopDriver driver(test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(3)));
    constexpr Point may_touch_button{190, 377};
    constexpr Point allow_all_checkbox{220, 398};
    const auto toggle_allow_all = [&] {
        const bool was_allowed = driver.get_tileset().extra_borders.allow_all;
        driver.click(allow_all_checkbox);
        // The next frame would show the notice and clear it.
        driver.get_application().draw_frame();
        if (driver.editor.get_job() != nullptr) {
            driver.editor.finish_job();
        }
        const std::string notice = driver.editor.notice.value_or("");
        REQUIRE(driver.get_tileset().extra_borders.allow_all != was_allowed);
        driver.wait_until_idle();
        return notice;
    };
    driver.drag_through({may_touch_button});
    CHECK(toggle_allow_all().empty());
    CHECK(toggle_allow_all().empty());
    CHECK(toggle_allow_all().empty());
    driver.editor.get_document().edit("Paint", [](EditState& state) {
        state.get_active<TerrainLayer>()->field.points.set({4, 4}, 2);
    });
    CHECK(toggle_allow_all().contains("repainted"));
}
