#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "core/text.hpp"
#include "formats/map_format.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"

namespace ecotone::cli {

void run_import_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    Path source;
    Path file;
    std::string tileset_name;
    bool is_heightmap = false;
    bool force = false;
    add_argument(app, "IN", source, join(get_import_extensions(), " "));
    add_argument(app, "MAP", file, "The .ecomap file to write");
    add_tileset_option(app, tileset_name);
    app.add_flag("--heightmap", is_heightmap,
                 "Read a picture by lightness, not by terrain colours");
    add_force_option(app, force);
    app.parse(arguments);

    validate_output_file(file, map_extension, force);
    const MapImportResult result =
        import_map(source, {tileset_name.empty() ? nullptr : load_or_import_tileset(tileset_name),
                            is_heightmap ? ImageImportMode::heights : ImageImportMode::colors});
    save_new_map(result.map, file, force);
    for (const std::string& note : result.messages) {
        std::println(out, "{}", note);
    }
}

} // namespace ecotone::cli
