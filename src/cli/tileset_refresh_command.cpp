#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "formats/source/sheet_update.hpp"
#include "io/tileset_file.hpp"

#include <print>

namespace ecotone::cli {

void run_tileset_refresh_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    Path file;
    add_argument(app, "TILESET", file, "The .ecotiles file to update");
    app.footer("A sheet from an Aseprite file or a directory is saved as a PNG, for the library.\n"
               "The editor and exports always read the source; this rewrites the PNG.");
    app.parse(arguments);

    FileTransaction transaction;
    transaction.lock_for_update(file);
    const TilesetPtr tileset = load_tileset(file);
    const Tileset refreshed = refresh_sheets(*tileset);
    if (refreshed != *tileset) {
        stage_tileset(refreshed, file, transaction);
        transaction.commit();
    }
    std::println(out, "{}: {}", to_utf8(file), refreshed != *tileset ? "refreshed" : "up to date");
}

} // namespace ecotone::cli
