#include "core/error.hpp"
#include "io/map_file.hpp"
#include "sections.hpp"
#include "ui/ui_driver.hpp"

#include <format>

#include <thread>

namespace ecotone::bench {
namespace {

constexpr Size full_hd{1920, 1080};
constexpr Point canvas_center{830, 570};
constexpr int frames_per_run = 300;

/// Returns the duration of each frame, including its input, in ascending order.
std::vector<double> measure_frame_times(test::UiDriver& driver,
                                        const std::function<void(int)>& input) {
    std::vector<double> times(frames_per_run);
    for (int frame = 0; frame < frames_per_run; ++frame) {
        times[frame] = measure_seconds([&] {
            input(frame);
            driver.draw_result();
        });
    }
    std::ranges::sort(times);
    return times;
}

Point get_circle_position(int frame) {
    return canvas_center +
           Vec{std::cos(frame / 25.0) * 400, std::sin(frame / 25.0) * 400}.round_to_point();
}

std::vector<double> measure_drag(test::UiDriver& driver, int button) {
    driver.move_mouse(get_circle_position(0));
    driver.set_mouse_button(button, true);
    std::vector<double> times = measure_frame_times(
        driver, [&](int frame) { driver.move_mouse(get_circle_position(frame)); });
    driver.set_mouse_button(button, false);
    driver.wait_until_idle();
    return times;
}

double get_percentile_99(const std::vector<double>& times) {
    return times[times.size() * 99 / 100 - 1];
}

void benchmark_map_frames(test::UiDriver& driver, int side, double empty_frame_seconds) {
    Document& document = open_new_document(driver.editor, make_noise_map(side));
    print_result(std::format("{}²: first frame, fitted", side),
                 format_duration(measure_seconds([&] { driver.get_application().draw_frame(); })));
    driver.wait_until_idle();
    const double fit_zoom = document.camera.get_zoom();
    const auto report_frame_time = [&](std::string_view label, double seconds) {
        print_result(std::format("{}²: {}", side, label), format_duration(seconds),
                     std::format("{:.1f}× empty", seconds / empty_frame_seconds));
    };
    for (const auto& [name, button] :
         {std::pair("panning", SDL_BUTTON_MIDDLE), {"painting", SDL_BUTTON_LEFT}}) {
        double worst_seconds = 0;
        for (const double zoom : {fit_zoom, 1.0 / 40, 1.0 / 12, 0.3, 1.0, 2.7}) {
            document.camera.fit_map();
            document.camera.zoom_to(zoom);
            worst_seconds =
                std::max(worst_seconds, get_percentile_99(measure_drag(driver, button)));
        }
        report_frame_time(std::format("{}, at the worst of six zooms", name), worst_seconds);
    }
    document.camera.fit_map();
    driver.move_mouse(canvas_center);
    const auto wheel_delta = float(4 * std::log2(4 / fit_zoom) / frames_per_run);
    report_frame_time("zooming from fitted to 400% and back",
                      get_percentile_99(measure_frame_times(driver, [&](int frame) {
                          driver.scroll_wheel(frame < frames_per_run / 2 ? wheel_delta
                                                                         : -wheel_delta);
                      })));
    driver.editor.close_document(document);
    driver.wait_until_idle();
}

} // namespace

void benchmark_frames() {
    print_heading("Frames at 1920×1080 on SDL's software renderer, 99th percentile");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    test::UiDriver driver(full_hd);
    Document& blank_document = open_new_document(driver.editor, Map{{1, 1}});
    driver.wait_until_idle();
    const double empty_frame_seconds = measure_frame_times(driver, [](int) {})[frames_per_run / 2];
    print_result("an empty canvas, median", format_duration(empty_frame_seconds),
                 std::format("{}×{}", driver.get_ui().window.get_pixel_size().width,
                             driver.get_ui().window.get_pixel_size().height));
    driver.editor.close_document(blank_document);
    for (const int side : {64, 1024, 4096, 16384}) {
        benchmark_map_frames(driver, side, empty_frame_seconds);
    }
}

void benchmark_launch() {
    print_heading("The real window, under Xvfb");
    const auto sleep_ms = [](int milliseconds) {
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    };
    const Process display({"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"},
                          "display.txt");
    sleep_ms(1500);
    const std::string display_number = read_file("display.txt");
    if (display_number.empty()) {
        print_result("Xvfb did not run", "");
        return;
    }
    setenv("DISPLAY", (":" + display_number.substr(0, display_number.find('\n'))).c_str(), 1);
    unsetenv("SDL_VIDEODRIVER");
    save_map(make_noise_map(4096), "launch.ecomap");
    std::optional<Process> editor;
    double best_time = 1e9;
    for (int iteration = 0; iteration < 3; ++iteration) {
        editor.reset();
        // The window title contains the map's name once the first frame has been presented.
        best_time = std::min(
            best_time, measure_seconds([&] {
                editor.emplace(Arguments{to_utf8(test::get_executable_path()), "launch.ecomap"},
                               "/dev/null");
                for (int attempt_count = 0;
                     !time_process({"xdotool", "search", "--name", "launch.ecomap"});
                     ++attempt_count) {
                    if (attempt_count == 2000) {
                        throw Error("xdotool found no window for launch.ecomap in 2000 attempts");
                    }
                    sleep_ms(5);
                }
            }));
    }
    print_result("launch to the first frame of 4096²", format_duration(best_time));
    sleep_ms(1000);
    const double initial_cpu_seconds = editor->get_cpu_seconds();
    sleep_ms(4000);
    print_result(
        "idle", std::format("{:.3f}%", (editor->get_cpu_seconds() - initial_cpu_seconds) / 4 * 100),
        "of a core");
}

} // namespace ecotone::bench
