#include "editor/edits/map_transform.hpp"
#include "editor/safety/backup.hpp"
#include "generate/map/map_generator.hpp"
#include "io/map_file.hpp"
#include "sections.hpp"
#include "ui/ui_driver.hpp"

#include <format>
#include <print>

namespace ecotone::bench {
namespace {

/// One row per operation, one column per map kind.
class ResultTable {
public:
    void add(const std::string& operation, double seconds) {
        const auto row = std::ranges::find(rows_, operation, &Row::operation);
        (row != rows_.end() ? *row : rows_.emplace_back(Row{operation})).cells +=
            std::format("{:>10}", format_duration(seconds));
    }
    void print() const {
        for (const Row& row : rows_) {
            std::print("  {:<28}{}\n", row.operation, row.cells);
        }
        std::fflush(stdout);
    }

private:
    struct Row {
        std::string operation;
        std::string cells{};
    };
    std::vector<Row> rows_;
};

/// Measures user-visible latency: the input, any job that it starts, and the frame that shows the
/// result.
class BenchmarkSession {
public:
    BenchmarkSession(ResultTable& table, const Map& map) : table_(table) {
        save_map(map, "bench.ecomap");
        time_action("open", [&] { open_map(editor_, "bench.ecomap"); });
    }

    void time_tools() {
        editor_.toolbox.terrain =
            editor_.get_document().get_map().get_tilesets().front()->terrains[1].name;
        editor_.toolbox.set_brush_sizes(64);
        editor_.toolbox.props = {{"tree"}};
        using enum Tool;
        for (const Tool tool : {brush, eraser, line, rectangle, ellipse, fill, replace, roughen,
                                smooth, scatter, wand}) {
            select_tool(editor_, tool);
            time_action(std::string(get_tool_info(tool).name),
                        [&] { drag_mouse({400, 260}, {700, 540}); });
            reset_document();
        }
    }

    void time_commands() {
        select_tool(editor_, Tool::rectangle);
        time_action("paint the whole map", [&] { drag_mouse({80, 98}, {1020, 692}); });
        time_command("Undo");
        time_command("Redo");
        reset_document();
        select_tool(editor_, Tool::select);
        time_action("select a quarter", [&] { drag_mouse({400, 250}, {690, 540}); });
        time_action("move it", [&] { drag_mouse({500, 400}, {560, 450}); });
        for (const char* name : {"Rotate Right", "Cut", "Paste"}) {
            time_command(name);
        }
        time_action("lay the paste", [&] { driver_.click({550, 394}); });
        reset_document();
        for (const char* name : {"Duplicate Layer", "Reshuffle Variants", "Settle Borders"}) {
            time_command(name);
            reset_document();
        }
    }

    void time_dialogs() {
        time_edit("resize", [](EditState& state) {
            resize_map(state.map, Rect::from_size(state.map.size).get_expanded(-3));
        });
        for (int preset = 0; preset < std::ssize(preset_names); ++preset) {
            time_edit(std::format("generate {}", preset_names[preset]), [=](EditState& state) {
                generate_terrain(*state.get_active<TerrainLayer>(), {Preset(preset)});
            });
        }
        table_.add("back up (in the background)", measure_seconds([&] {
                       Backup::from_document(editor_, editor_.get_document()).write("backup");
                   }));
        time_command("Save");
    }

    void time_command_line() {
        const auto time_cli = [&](const std::string& name, const Arguments& arguments) {
            table_.add("ecotone " + name, time_ecotone(arguments));
        };
        const Size size = editor_.get_document().get_map().size;
        time_cli("info", {"info", "bench.ecomap"});
        time_cli("check", {"check", "bench.ecomap"});
        // Above 4096, the text formats produce gigabytes of output.
        for (const std::string& format :
             size.width <= 4096 ? Arguments{"csv", "tmx", "tmj", "lua"} : Arguments{}) {
            time_cli("export " + format, {"export", "bench.ecomap", "out." + format});
        }
        if (size.width <= 4096) {
            time_cli("import tmx", {"import", "out.tmx", "back.ecomap", "--force"});
        }
        time_cli(
            "export png, 2048 px",
            {"export", "bench.ecomap", "out.png", "--scale",
             std::format("{}", 2048.0 / editor_.get_document().get_map().get_pixel_size().width)});
        time_cli("paint --flood", {"paint", "bench.ecomap", "1", "--flood", "0,0"});
    }

private:
    void time_action(const std::string& name, const std::function<void()>& action) {
        table_.add(name, measure_seconds([&] {
                       action();
                       driver_.get_application().draw_frame();
                       while (editor_.get_job() != nullptr) {
                           editor_.finish_job();
                       }
                       driver_.draw_result();
                   }));
        driver_.get_ui().dialogs.clear();
    }

    void time_command(const std::string& name) {
        time_action(name, [&] { driver_.get_ui().defer_command(name); });
    }

    void time_edit(const std::string& name, const Document::Edit& change) {
        time_action(name, [&] { editor_.get_document().edit(name, change); });
        reset_document();
    }

    void drag_mouse(Point start, Point end) {
        driver_.move_mouse(start);
        driver_.set_mouse_button(SDL_BUTTON_LEFT, true);
        driver_.move_mouse(end);
        driver_.set_mouse_button(SDL_BUTTON_LEFT, false);
        driver_.move_mouse({0, 0});
    }

    void reset_document() {
        editor_.get_document().set_history_position(0);
        editor_.get_document().edit_selection(
            [](EditState& state) { state = EditState::from_map(state.map); });
        select_tool(editor_, Tool::brush);
        driver_.wait_until_idle();
    }

    ResultTable& table_;
    test::UiDriver driver_;
    Editor& editor_ = driver_.editor;
};

} // namespace

void benchmark_operations(std::span<const int> sides, std::span<const MapKind> kinds) {
    for (const int side : sides) {
        ResultTable table;
        std::string title = std::format("{:<30}", std::format("{}²", side));
        for (const MapKind& kind : kinds) {
            title += std::format("{:>10}", kind.name);
            BenchmarkSession session(table, kind.make(side));
            session.time_tools();
            session.time_commands();
            session.time_dialogs();
            session.time_command_line();
        }
        print_heading(title);
        table.print();
    }
}

} // namespace ecotone::bench
