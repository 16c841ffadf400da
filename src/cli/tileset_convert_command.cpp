#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "convert/convert.hpp"
#include "formats/export.hpp"
#include "image/png.hpp"
#include "io/layout_file.hpp"
#include "io/tileset_file.hpp"

namespace ecotone::cli {
namespace {

/// Gives each sheet that has no file yet the first unused name of the form STEM.sheetN.png.
void stage_new_sheets(Tileset& tileset, const Path& tileset_file, FileTransaction& transaction) {
    int suffix_number = 2;
    for (Sheet& sheet : tileset.sheets) {
        while (sheet.image.get_location().kind == ResourceLocation::Kind::embedded) {
            const Path path = follow_file_symlink(tileset_file)
                                  .replace_extension(std::format(".sheet{}.png", suffix_number++));
            if (std::error_code error; !exists(symlink_status(path, error))) {
                transaction.add_file(path, encode_png(sheet.image.get_image()));
                transaction.require_unchanged(path, {});
                sheet.image = LazyImage(sheet.image.get_image(),
                                        {ResourceLocation::Kind::file, to_absolute_utf8(path)});
            }
        }
    }
}

} // namespace

void run_tileset_convert_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    std::string name;
    Path file;
    std::string layout_name;
    std::optional<Scheme> scheme;
    bool force = false;
    add_argument(app, "T", name, "An .ecotiles file or a built-in tileset");
    add_argument(app, "OUT", file, "The .ecotiles file to write; its sheet goes beside it");
    add_option(app, "--layout", "L", layout_name, "One of `tileset layouts`, or a .json file")
        ->required()
        ->option_text("L (required)");
    add_option(app, "--scheme", "S", scheme, "For a layout that serves several (default: its own)");
    add_force_option(app, force);
    app.parse(arguments);

    validate_output_file(file, tileset_extension, force);
    FileTransaction transaction;
    const bool is_in_place = !std::ranges::contains(list_built_in_tilesets(), name) &&
                             is_same_file(path_from_utf8(name), file);
    if (is_in_place) {
        transaction.lock_for_update(file);
    }
    const TilesetPtr source = load_tileset_by_name(name);
    ConversionResult conversion = run_with_file_context(path_from_utf8(name), [&] {
        return convert_tileset(source,
                               get_layout_by_name(layout_name, int(source->terrains.size())),
                               scheme, is_in_place ? SourceSheets::keep : SourceSheets::drop);
    });
    if (is_in_place) {
        stage_new_sheets(conversion.tileset, file, transaction);
    }
    stage_new_tileset(conversion.tileset, file, transaction, force);
    if (!is_in_place) {
        check_no_overwrite(transaction.get_targets(), get_referenced_files(*source));
    }
    commit_new_files(transaction, force);
    if (is_in_place) {
        std::println(
            out, "The old sheets stay in the tileset, for the pins, stamps and props of its maps.");
    }
    for (const std::string& warning : conversion.warnings) {
        std::println(out, "{}", warning);
    }
    if (conversion.warnings.empty()) {
        std::println(out, "Nothing was lost: {} holds every terrain tile.", layout_name);
    }
}

} // namespace ecotone::cli
