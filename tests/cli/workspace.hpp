#pragma once

#include "cli/harness.hpp"
#include "io/map_file.hpp"
#include "map/layer_cast.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

namespace ecotone::test {

using Rows = std::vector<std::string>;

/// Fixture with a temporary directory for the map commands.
struct Workspace {
    /// Runs a command that must succeed.
    static CliResult run_ok(const auto&... args) {
        const CliResult result = run_cli(args...);
        REQUIRE(result.err == "");
        REQUIRE(result.exit_status == 0);
        return result;
    }

    /// Runs a command that must exit with `expected_status`, print one error line that contains
    /// `expected_message`, and modify no file.
    void check_fails(int expected_status, const std::string& expected_message,
                     const auto&... args) const {
        const auto initial_files = read_all_files();
        const CliResult result = run_cli(args...);
        CHECK(result.exit_status == expected_status);
        CHECK_MESSAGE(result.has_error(expected_message), result.err);
        CHECK(std::ranges::count(result.err, '\n') == 1);
        CHECK(read_all_files() == initial_files);
    }

    std::map<Path, std::string> read_all_files() const {
        std::map<Path, std::string> contents;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(directory.get_path())) {
            contents[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
        }
        return contents;
    }

    Path create_file(const Path& name, std::string_view text) const {
        write_file(directory / name, text);
        return directory / name;
    }

    Rows load_rows(std::string_view layer = {}) const {
        return format_grid(
            get_terrain_layer(load_map(map_file).get_layer_by_name(layer)).field.points);
    }

    void edit_map(const std::function<void(Map&)>& edit) const {
        Map loaded_map = load_map(map_file);
        edit(loaded_map);
        save_map(loaded_map, map_file);
    }

    TempDirectory directory;
    Path map_file = directory / "level.ecomap";
};

} // namespace ecotone::test
