#pragma once

#include "cli/option_values.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace ecotone::cli {

/// Adds an option whose text is passed to `parse`. An `Error` from it becomes a usage error.
CLI::Option* add_parsed_option(CLI::App& app, const std::string& name, const std::string& metavar,
                               std::function<void(std::string_view)> parse,
                               const std::string& help);

/// Like `CLI::App::add_option`, but converts with `parse_value`, which is stricter and states the
/// expected format.
template <class T>
CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& metavar,
                        T& value, const std::string& help) {
    return add_parsed_option(
        app, name, metavar, [&value](std::string_view text) { parse_value(text, value); }, help);
}

template <class T>
CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& metavar,
                        std::vector<T>& values, const std::string& help) {
    const auto append = [&values](std::string_view text) {
        parse_value(text, values.emplace_back());
    };
    return add_parsed_option(app, name, metavar, append, help)
        ->take_all()
        ->option_text(metavar + "...");
}

template <class T>
void add_argument(CLI::App& app, const std::string& name, T& value, const std::string& help) {
    add_option(app, name, "", value, help)->required()->group("Arguments");
}

void add_force_option(CLI::App& app, bool& force);
void add_seed_option(CLI::App& app, std::uint32_t& seed);
void add_size_option(CLI::App& app, Size& size);
void add_scale_option(CLI::App& app, double& scale, const std::string& help);
/// The value is an argument for `load_tileset_by_name`.
void add_tileset_option(CLI::App& app, std::string& tileset);

} // namespace ecotone::cli
