#include "cli/commands.hpp"
#include "formats/export.hpp"
#include "generate/sample_map.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"

namespace ecotone::cli {

void run_tileset_preview_command(CLI::App& app, Arguments& arguments, std::ostream& /*out*/) {
    std::string name;
    Path file;
    ExportOptions options;
    add_argument(app, "T", name, "An .ecotiles file or a built-in tileset");
    add_argument(app, "OUT", file, "The .png to write: a sample map that uses every tile");
    add_scale_option(app, options.scale, "Picture pixels for each tile pixel (default: 1)");
    app.parse(arguments);

    if (get_extension(file) != ".png") {
        throw FileError(file, "the name must end in .png");
    }
    export_map(make_sample_map(load_or_import_tileset(name)), file, options);
}

} // namespace ecotone::cli
