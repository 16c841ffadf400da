#include "cli/run.hpp"

#include "cli/commands.hpp"
#include "core/text.hpp"

#include <array>
#include <format>

namespace ecotone::cli {
namespace {

using ArgumentList = std::span<const std::string>;

struct Command {
    /// As typed on the command line: "new", "tileset detect".
    std::string_view name;
    std::string_view summary;
    void (*run)(CLI::App&, Arguments&, std::ostream&);
};

constexpr auto commands = std::to_array<Command>({
    {"new", "Make a map filled with one terrain", run_new_command},
    {"generate", "Make a map of an island, an archipelago, a continent or caves",
     run_generate_command},
    {"paint", "Paint points, lines, rectangles and floods on a map", run_paint_command},
    {"import", "Make a map from a CSV file, a picture or a Tiled map", run_import_command},
    {"export", "Write a map as a picture, as CSV, or for Tiled, Lua or Godot", run_export_command},
    {"info", "Describe a map or a tileset", run_info_command},
    {"check", "Say whether a map or a tileset is whole, legal and seamless", run_check_command},
    {"tileset layouts", "List the sheet layouts", run_tileset_layouts_command},
    {"tileset generate", "Draw a new tileset", run_tileset_generate_command},
    {"tileset detect", "Find the layout and tile size of a sheet", run_tileset_detect_command},
    {"tileset import", "Make a tileset from sheets, a directory or a Tiled tileset",
     run_tileset_import_command},
    {"tileset learn", "Infer terrains from a map that was tiled by hand",
     run_tileset_learn_command},
    {"tileset refresh", "Update a tileset from its Aseprite files and directories",
     run_tileset_refresh_command},
    {"tileset convert", "Write a tileset in another layout", run_tileset_convert_command},
    {"tileset preview", "Draw a sample map with a tileset", run_tileset_preview_command},
});

std::string_view get_first_word(const Command& command) {
    return command.name.substr(0, command.name.find(' '));
}

bool is_command_prefix(std::string_view arg) {
    return std::ranges::contains(commands, arg, get_first_word);
}

bool is_help_argument(std::string_view arg) {
    return arg == "--help" || arg == "-h" || arg == "help";
}

/// A non-empty `group`, such as "tileset", limits the list to its commands.
void print_help(std::ostream& out, std::string_view group) {
    out << "Ecotone, a terrain map editor\n\nUsage: ecotone [FILE]         open the editor on a "
           "map, a tileset, a sheet or a Tiled file\n       ecotone COMMAND ...    work without a "
           "window\n\nCommands:\n";
    for (const Command& command : commands) {
        if (command.name.starts_with(group)) {
            std::println(out, "  {:<19}{}", command.name, command.summary);
        }
    }
    out << "\n`ecotone COMMAND --help` gives a command's options, and `ecotone --version` the "
           "version.\n";
}

const Command* find_command(ArgumentList args) {
    const auto* const it = std::ranges::find_if(commands, [&](const Command& command) {
        const auto name = split(command.name, ' ');
        return std::ranges::mismatch(name, args).in1 == name.end();
    });
    return it == commands.end() ? nullptr : &*it;
}

void run_command(const Command& command, ArgumentList args, std::ostream& out) {
    CLI::App app(std::string(command.summary), std::format("ecotone {}", command.name));
    app.allow_windows_style_options(false);
    app.set_help_flag("-h,--help", "Show this help");
    app.get_formatter()->label("Positionals", "Arguments");
    try {
        Arguments arguments(args.rbegin(), args.rend());
        command.run(app, arguments, out);
    } catch (const CLI::CallForHelp&) {
        out << app.help();
    }
}

void handle_global_arguments(ArgumentList args, std::ostream& out) {
    const bool has_group = !args.empty() && is_command_prefix(args[0]);
    const std::string group = has_group ? args[0] + ' ' : "";
    args = args.subspan(has_group ? 1 : 0);
    if (args.empty()) {
        throw CLI::ValidationError(std::format("a {}command is needed", group));
    }
    if (is_help_argument(args[0])) {
        print_help(out, group);
    } else if (args[0] == "--version") {
        out << "ecotone " ECOTONE_VERSION "\n";
    } else {
        throw CLI::ValidationError(std::format("there is no command \"{}{}\"", group, args[0]));
    }
}

/// A message may quote file contents, whose line breaks and escape codes must not reach the
/// terminal.
std::string replace_control_characters(std::string message) {
    std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
    return message;
}

} // namespace

bool is_editor_invocation(ArgumentList args) {
    if (args.size() != 1) {
        return args.empty();
    }
    const std::string& arg = args[0];
    if (arg.starts_with('-') || is_help_argument(arg) || is_command_prefix(arg)) {
        return false;
    }
    // An argument with no extension that names no file is probably a mistyped command.
    const Path file = path_from_utf8(arg);
    std::error_code error_code;
    return file.has_extension() || exists(file, error_code);
}

ExitStatus run_command_line(ArgumentList args, std::ostream& out, std::ostream& err) {
    const Command* command = find_command(args);
    try {
        if (command != nullptr) {
            run_command(*command, args.subspan(split(command->name, ' ').size()), out);
        } else {
            handle_global_arguments(args, out);
        }
        if (!out.flush()) {
            throw Error("standard output cannot be written");
        }
        return exit_success;

    } catch (const CLI::ParseError& error) {
        err << std::format("ecotone: {}; see `ecotone {}--help`\n",
                           replace_control_characters(error.what()),
                           command != nullptr ? std::format("{} ", command->name) : "");
        return exit_usage_error;
    } catch (const std::bad_alloc&) {
        err << "ecotone: there is not enough memory\n";
    } catch (const std::exception& error) {
        err << "ecotone: " << replace_control_characters(error.what()) << '\n';
    }
    return exit_failure;
}

} // namespace ecotone::cli
