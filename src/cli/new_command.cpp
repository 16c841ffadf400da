#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"

namespace ecotone::cli {

void run_new_command(CLI::App& app, Arguments& arguments, std::ostream& /*out*/) {
    Path file;
    Size size;
    std::string tileset_name(default_tileset);
    std::optional<Size> tile_size;
    std::optional<std::string> fill;
    std::uint32_t seed = 0;
    bool force = false;
    bool has_no_tileset = false;
    add_argument(app, "MAP", file, "The .ecomap file to write");
    add_size_option(app, size);
    add_tileset_option(app, tileset_name);
    add_option(app, "--tile-size", "N", tile_size, "In pixels, or WxH (default: the tileset's)");
    add_option(app, "--fill", "TERRAIN", fill, "A name or a number (default: the first terrain)");
    app.add_flag("--no-tileset", has_no_tileset, "Start with no tileset and no layer");
    add_seed_option(app, seed);
    add_force_option(app, force);

    app.parse(arguments);

    validate_output_file(file, map_extension, force);
    if (has_no_tileset && app.count("--tileset") + app.count("--fill") > 0) {
        throw CLI::ValidationError("--no-tileset excludes --tileset and --fill");
    }
    const TilesetPtr tileset = has_no_tileset ? nullptr : load_or_import_tileset(tileset_name);
    run_with_file_context(file, [&] {
        check_map_size(size);
        Map map = tileset
                      ? create_map(size, tileset, fill ? tileset->resolve_terrain(*fill) : 0, seed)
                      : Map{size};
        map.tile_size = tile_size.value_or(map.tile_size);
        Tileset{.tile_size = map.tile_size}.validate();
        save_new_map(map, file, force);
    });
}

} // namespace ecotone::cli
