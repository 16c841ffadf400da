#pragma once

#include "cli/options.hpp"

#include <format>
#include <ostream>

/// Each command has its own source file and an entry in the table in run.cpp. It adds its options
/// to `app` and parses `arguments`. It throws a `CLI::ParseError` for bad usage, and an `Error` for
/// any other failure.
namespace ecotone::cli {

/// The arguments after the command's name, last first, as `CLI::App::parse` takes them.
using Arguments = std::vector<std::string>;

void run_new_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_generate_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_paint_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_import_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_export_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_info_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_check_command(CLI::App& app, Arguments& arguments, std::ostream& out);

void run_tileset_layouts_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_generate_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_detect_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_import_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_learn_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_refresh_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_convert_command(CLI::App& app, Arguments& arguments, std::ostream& out);
void run_tileset_preview_command(CLI::App& app, Arguments& arguments, std::ostream& out);

} // namespace ecotone::cli
