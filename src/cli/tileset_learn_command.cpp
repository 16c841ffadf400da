#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output_files.hpp"
#include "core/text.hpp"
#include "detect/level_learning.hpp"
#include "formats/import.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

#include <ostream>
#include <print>
#include <ranges>

namespace ecotone::cli {

void run_tileset_learn_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    Path input_file;
    Path output_file;
    bool force = false;
    add_argument(app, "MAP", input_file, "A map that was tiled by hand: an .ecomap or a Tiled map");
    add_argument(app, "OUT", output_file,
                 "The .ecotiles file to write, or an .ecomap for the map with its new terrains");
    add_force_option(app, force);
    app.parse(arguments);

    const bool writes_map = get_extension(output_file) == map_extension;
    validate_output_file(output_file, writes_map ? map_extension : tileset_extension, force);
    Map map = get_extension(input_file) == map_extension ? load_map(input_file)
                                                         : import_map(input_file).map;
    const auto tilesets = run_with_file_context(input_file, [&] { return learn_terrains(map); });
    FileTransaction transaction;
    std::string summary;
    for (std::size_t index = 0; const TilesetPtr& tileset : tilesets) {
        const Path file = writes_map ? output_file : make_numbered_path(output_file, index++);
        if (!writes_map) {
            stage_new_tileset(*tileset, file, transaction, force);
        }
        summary += std::format("{}: terrains {}\n", to_utf8(file),
                               join(tileset->terrains | std::views::drop(1) |
                                        std::views::transform(&TerrainDefinition::name) |
                                        std::ranges::to<std::vector>(),
                                    ", "));
    }
    if (writes_map) {
        save_new_map(map, output_file, force);
    } else {
        commit_new_files(transaction, force);
    }
    out << summary;
}

} // namespace ecotone::cli
