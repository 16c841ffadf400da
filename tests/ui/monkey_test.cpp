#include "support/fixtures.hpp"
#include "ui/ui_driver.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

using namespace ecotone;

namespace {

bool is_file_browser(const ui::Dialog& dialog) {
    return std::string_view(typeid(dialog).name()).contains("FileDialog");
}

class MonkeyTester {
public:
    MonkeyTester(test::UiDriver& driver, unsigned seed) : driver_(driver), rng_(seed) {}

    void run_step() {
        // A file dialog can reach any path on the machine, so it is always canceled.
        const auto& dialogs = driver_.get_ui().dialogs;
        const bool is_browsing = !dialogs.empty() && is_file_browser(*dialogs.back());
        if (is_browsing || (!dialogs.empty() && rng_.next_bool(8))) {
            driver_.press_key(is_browsing || rng_.next_bool(2) ? SDLK_ESCAPE : SDLK_RETURN);
        } else {
            send_random_input();
        }
        driver_.get_application().draw_frame();
        if (driver_.editor.get_job() != nullptr) {
            driver_.editor.get_job()->cancel();
            driver_.wait_until_idle();
        }
        // Typed sizes can create very large maps; close those to keep the test fast.
        for (Document* document = driver_.editor.get_current_document();
             document != nullptr && dialogs.empty() && document->get_map().size.get_area() > 40'000;
             document = driver_.editor.get_current_document()) {
            driver_.editor.close_document(*document);
        }
    }

private:
    Point pick_random_point() {
        constexpr auto regions = std::to_array<Rect>({{0, 0, 460, 60},
                                                      {0, 60, 800, 34},
                                                      {0, 94, 70, 390},
                                                      {70, 94, 960, 600},
                                                      {70, 94, 960, 600},
                                                      {1030, 26, 250, 694},
                                                      {1030, 26, 250, 694},
                                                      {-40, -40, 1360, 800}});
        return rng_.next_point(driver_.get_ui().dialogs.empty()
                                   ? regions[rng_.next_below(int(regions.size()))]
                                   : Rect{300, 120, 680, 440});
    }

    void send_random_input() {
        constexpr std::array modifiers{KMOD_NONE, KMOD_NONE, KMOD_NONE, KMOD_LSHIFT, KMOD_LCTRL};
        constexpr auto keys =
            std::to_array<SDL_Keycode>({SDLK_ESCAPE, SDLK_DELETE, SDLK_TAB, SDLK_LEFT, SDLK_UP, '1',
                                        '4', '5', '[', ']', 'x', 'z', 'v'});
        const Commands& commands = driver_.get_ui().commands;
        switch (rng_.next_below(10)) {
        case 0:
            driver_.press_key(keys[rng_.next_below(int(keys.size()))],
                              modifiers[rng_.next_below(5)]);
            break;
        case 1: driver_.type_text(std::array{"7", "-1", "é%n##", " "}[rng_.next_below(4)]); break;
        case 2: driver_.scroll_wheel(float(rng_.next_in_range(-3, 3))); break;
        case 3:
        case 4:
            if (driver_.get_ui().dialogs.empty()) {
                driver_.get_ui().defer_command(
                    commands[rng_.next_below(int(commands.size()))].name);
            }
            break;
        case 5:
        case 6:
            driver_.click(pick_random_point(),
                          rng_.next_bool(5) ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT);
            break;
        default:
            send_random_drag(rng_.next_bool(4)
                                 ? rng_.next_in_range(SDL_BUTTON_MIDDLE, SDL_BUTTON_RIGHT)
                                 : SDL_BUTTON_LEFT);
        }
    }

    void send_random_drag(int button) {
        driver_.move_mouse(pick_random_point());
        driver_.set_mouse_button(button, true);
        driver_.move_mouse(pick_random_point());
        driver_.move_mouse(pick_random_point());
        driver_.set_mouse_button(button, false);
    }

    test::UiDriver& driver_;
    test::RandomGenerator rng_;
};

} // namespace

// ECOTONE_MONKEYS=50 sets the number of seeds (default 2).
TEST_CASE("random mouse and key events leave no illegal terrain points") {
    const char* run_count_text = std::getenv("ECOTONE_MONKEYS");
    for (int seed = 0; seed < (run_count_text != nullptr ? std::stoi(run_count_text) : 2); ++seed) {
        CAPTURE(seed);
        test::UiDriver driver;
        MonkeyTester monkey(driver, unsigned(seed));
        std::size_t max_undo_position = 0;
        for (int iteration = 0; iteration < 250; ++iteration) {
            if (driver.editor.get_current_document() == nullptr) {
                open_example(driver.editor,
                             std::array{"island", "cavern", "island-dual"}[seed % 3]);
            }
            monkey.run_step();
            for (const Document& document : driver.editor.get_documents()) {
                max_undo_position =
                    std::max(max_undo_position, document.get_history().get_position());
                for (const ResolvedLayer& resolved : document.get_map().flatten_layers()) {
                    const auto* layer = resolved.layer->as<TerrainLayer>();
                    REQUIRE((layer == nullptr || layer->find_illegal_points().empty()));
                }
            }
        }
        CHECK(max_undo_position > 0);
    }
}
