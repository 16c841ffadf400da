#include "core/hash.hpp"
#include "editor/active_tool.hpp"
#include "editor/document_io.hpp"
#include "editor/edits/layers.hpp"
#include "editor/pointer_input.hpp"
#include "sections.hpp"
#include "ui/ui_driver.hpp"

#include <ctime>
#include <format>
#include <thread>

namespace ecotone::bench {
namespace {

constexpr Size interaction_window_size{1920, 1080};
constexpr Point interaction_center{830, 570};

double get_thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) + double(time.tv_nsec) * 1e-9;
}

/// Durations in wall time, and in the UI thread's CPU time, which other load does not affect.
class DurationSamples {
public:
    void measure(const std::function<void()>& action) {
        const double cpu_start = get_thread_cpu_seconds();
        wall_seconds_.push_back(measure_seconds(action));
        cpu_seconds_.push_back(get_thread_cpu_seconds() - cpu_start);
    }

    void print_quantile(std::string_view label, double quantile) {
        std::ranges::sort(wall_seconds_);
        std::ranges::sort(cpu_seconds_);
        const auto index = std::size_t(quantile * double(wall_seconds_.size() - 1));
        print_result(label, format_duration(wall_seconds_[index]),
                     "UI thread CPU " + format_duration(cpu_seconds_[index]));
    }

private:
    std::vector<double> wall_seconds_;
    std::vector<double> cpu_seconds_;
};

/// Opens a 512² map with `count` copies of `prototype` at random positions in `area`, in pixels.
Document& open_object_map(test::UiDriver& driver, Object prototype, int count, Rect area) {
    Map map = make_noise_map(512);
    ObjectLayer layer{get_main_tileset(map)};
    for (int index = 0; index < count; ++index) {
        prototype.id = map.next_object_id++;
        prototype.shape.position = Vec::from_point(
            area.get_origin() + Point{int(hash_position(1, index, 0) % area.width),
                                      int(hash_position(2, index, 0) % area.height)});
        layer.objects.append(prototype);
    }
    const LayerId layer_id = map.add_layer("Objects", std::move(layer)).id;
    Document& document = open_new_document(driver.editor, std::move(map));
    select_layer(driver.editor, layer_id);
    driver.wait_until_idle();
    return document;
}

/// Measures from each mouse move to the frame that shows its result.
DurationSamples measure_mouse_moves(test::UiDriver& driver) {
    DurationSamples samples;
    for (int index = 1; index <= 60; ++index) {
        samples.measure([&] {
            driver.move_mouse(interaction_center + Point{3 * index, index});
            driver.draw_result();
        });
    }
    return samples;
}

void benchmark_props(test::UiDriver& driver, int count, bool is_fitted) {
    const PropArt tree{"tree"};
    Document& document = open_object_map(driver, {.shape = {Shape::Kind::point}, .art = tree},
                                         count, {0, 0, 16384, 16384});
    if (!is_fitted) {
        document.camera.zoom_to(1);
    }
    const std::string prefix = std::format("{} props, {}: ", count, is_fitted ? "fitted" : "100%");
    driver.editor.toolbox.props = {tree};
    select_tool(driver.editor, Tool::prop);
    driver.wait_until_idle();
    DurationSamples clicks;
    for (int index = 159; index >= 0; --index) {
        clicks.measure([&] {
            driver.click(interaction_center + Point{index % 16 * 9, index / 16 * 9});
            driver.draw_result();
        });
    }
    clicks.print_quantile(prefix + "a click", 0.5);
    select_tool(driver.editor, Tool::object_select);
    driver.move_mouse(interaction_center - Point{0, 1});
    driver.set_mouse_button(SDL_BUTTON_LEFT, true);
    measure_mouse_moves(driver).print_quantile(prefix + "a step of a drag", 0.5);
    driver.set_mouse_button(SDL_BUTTON_LEFT, false);
    driver.wait_until_idle();
    driver.get_ui().defer_command("Object List");
    driver.get_ui().defer_command("Select All");
    driver.wait_until_idle();
    measure_mouse_moves(driver).print_quantile(prefix + "a frame, all listed and selected", 0.5);
    driver.get_ui().defer_command("Object List");
    std::size_t total_bytes = 0;
    std::size_t max_bytes = 0;
    for (const auto& step : document.get_history().get_steps()) {
        total_bytes += step.byte_count;
        max_bytes = std::max(max_bytes, step.byte_count);
    }
    print_result(prefix + "largest undo step", std::format("{} kB", max_bytes / 1000),
                 std::format("{} kB after 160 clicks and \"{}\"", total_bytes / 1000,
                             document.get_history().get_steps().back().name));
    driver.editor.close_document(document);
    driver.wait_until_idle();
}

void benchmark_polygons(test::UiDriver& driver, int count, bool is_on_screen) {
    const Object polygon{.name = "region",
                         .shape = {.kind = Shape::Kind::polygon,
                                   .points = {{0, 0}, {90, 10}, {120, 80}, {50, 130}, {-20, 70}}}};
    Document& document =
        open_object_map(driver, polygon, count, {0, 0, 16384, is_on_screen ? 16384 : 4096});
    if (!is_on_screen) {
        document.camera.zoom_to(1);
    }
    driver.wait_until_idle();
    measure_mouse_moves(driver).print_quantile(
        std::format("{} named polygons {} screen: a move", count, is_on_screen ? "on" : "off"),
        0.5);
    driver.editor.close_document(document);
    driver.wait_until_idle();
}

/// Moves the mouse from `start` to `end` in a few steps, and draws frames until each has a result.
void report_worst_preview_frame(test::UiDriver& driver, const std::string& label, Point start,
                                Point end, bool is_drag) {
    DurationSamples frames;
    const auto draw_frame = [&] {
        frames.measure([&] { driver.get_application().draw_frame(); });
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    };
    driver.move_mouse(start);
    if (is_drag) {
        driver.set_mouse_button(SDL_BUTTON_LEFT, true);
    }
    const double seconds = measure_seconds([&] {
        for (const Point offset : {Point{20, 20}, Point{}}) {
            driver.move_mouse(end - offset);
            draw_frame();
            while (!get_displayed_stroke(driver.editor.get_document())->is_up_to_date() ||
                   driver.get_ui().take_redraw_delay() == 0) {
                draw_frame();
            }
        }
    });
    frames.print_quantile(label + ", worst frame", 1);
    print_result(label + ", until the result", format_duration(seconds / 2));
    driver.editor.get_document().stroke.reset();
    driver.set_mouse_button(SDL_BUTTON_LEFT, false);
    driver.move_mouse({0, 0});
    driver.wait_until_idle();
}

} // namespace

void benchmark_objects() {
    print_heading("Objects on a 512² map, from input to its frame, median");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    test::UiDriver driver(interaction_window_size);
    for (const bool is_fitted : {false, true}) {
        benchmark_props(driver, 200, is_fitted);
        benchmark_props(driver, 100'000, is_fitted);
    }
    benchmark_polygons(driver, 0, false);
    benchmark_polygons(driver, 5'000, false);
    benchmark_polygons(driver, 5'000, true);
}

void benchmark_previews() {
    print_heading("Previews on a 16384² map");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    test::UiDriver driver(interaction_window_size);
    Editor& editor = driver.editor;
    for (const auto& [kind_name, terrain_count] : {std::pair("smooth", 4), {"255", 255}}) {
        Document& document = open_new_document(
            editor, std::ranges::find(get_map_kinds(), kind_name, &MapKind::name)->make(16384));
        const std::string prefix = std::format("{} terrains: ", terrain_count);
        select_tool(editor, Tool::rectangle);
        driver.wait_until_idle();
        report_worst_preview_frame(driver, prefix + "rectangle", {420, 150}, {1250, 980}, true);
        document.edit_selection(
            [](EditState& state) { state.select_tiles(PointSet(Rect{4096, 4096, 8192, 8192})); });
        select_tool(editor, Tool::select);
        report_worst_preview_frame(driver, prefix + "move a quarter", interaction_center,
                                   interaction_center + Point{90, 70}, true);
        driver.get_ui().defer_command("Copy");
        driver.wait_until_idle();
        driver.get_ui().defer_command("Paste");
        driver.wait_until_idle();
        report_worst_preview_frame(driver, prefix + "paste a quarter", interaction_center,
                                   interaction_center + Point{90, 70}, false);
        editor.close_document(document);
        driver.wait_until_idle();
    }
}

} // namespace ecotone::bench
