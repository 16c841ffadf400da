#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "cli/sheet_options.hpp"
#include "core/text.hpp"
#include "formats/tiled/read/import.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"

namespace ecotone::cli {
namespace {

struct TilesetImportOutput {
    std::vector<Tileset> tilesets;
    /// Newline-terminated messages for the user.
    std::string messages{};
};

/// The sheet of the tileset in `file` that was packed from the same directory as `art`.
std::optional<Sheet> find_replaced_sheet(const Path& file, const SourceArt& art) {
    try {
        const TilesetPtr replaced = load_tileset(file);
        const auto it = std::ranges::find_if(replaced->sheets, [&](const Sheet& sheet) {
            return sheet.source.is_directory() && sheet.source.tile_size == art.source.tile_size &&
                   is_same_file(path_from_utf8(sheet.source.path), art.path);
        });
        return it == replaced->sheets.end() ? std::nullopt : std::optional(*it);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The files that a directory had when `output_file` was imported keep their cells, so that maps
/// keep their tiles. Returns the sheet id for each such directory.
std::map<Path, std::string> inherit_tile_cells(PackArt& pack_art, const Path& output_file) {
    std::map<Path, std::string> sheet_ids;
    for (SourceArt& art : pack_art.arts) {
        if (const auto sheet =
                art.source.is_directory() ? find_replaced_sheet(output_file, art) : std::nullopt) {
            art = reload_source_art(*sheet);
            sheet_ids[art.path] = sheet->id;
        }
    }
    return sheet_ids;
}

/// Aseprite files and directories of tiles state their grid, so they need no --plain.
void require_terrain(const Pack& pack, const SheetHints& hints,
                     const TilesetImportOptions& options) {
    const bool expects_terrain =
        !hints.layouts.empty() || options.scheme || !options.terrains.empty();
    if (std::ranges::none_of(pack.sheets, [&](const PackSheet& sheet) {
            const SheetSource& source = sheet.art.source;
            return !sheet.detection.candidates.empty() ||
                   (!expects_terrain && (source.tag || source.is_directory()));
        })) {
        require_blocks({}, pack.sheets.front().art.get_first_frame(), hints);
    }
}

std::string format_sheet_messages(const PackSheet& sheet, const PackSheetImport& imported) {
    std::string messages;
    for (const PlacedBlock& block : imported.skipped_blocks) {
        const bool is_supported =
            std::ranges::any_of(imported.tilesets, [&](const Tileset& tileset) {
                return block.layout.supports_scheme(tileset.scheme);
            });
        messages += std::format(
            "Left out {}, which {}\n", describe_block(block),
            is_supported ? "has no terrain"
                         : std::format("needs --scheme {}", get_name(block.layout.scheme)));
    }
    return sheet.detection.candidates.empty()
               ? messages
               : messages + format_confidence_warning(sheet.detection);
}

TilesetImportOutput import_from_images(std::span<const Path> paths, const Path& output_file,
                                       const SheetHints& hints, const TilesetImportOptions& options,
                                       TerrainSearch search) {
    PackArt pack_art = load_pack_art(paths, hints.tile_size);
    if (pack_art.arts.size() > 1 && !options.terrains.empty()) {
        throw Error(std::format("--terrains names the terrains of one sheet, but there are {}",
                                pack_art.arts.size()));
    }
    std::map<Path, std::string> sheet_ids = inherit_tile_cells(pack_art, output_file);
    const Pack pack = analyze_pack(std::move(pack_art), hints, search);
    if (search == TerrainSearch::enabled) {
        require_terrain(pack, hints, options);
    }
    TilesetImportOutput output;
    for (const std::string& message : pack.messages) {
        output.messages += message + '\n';
    }
    for (const PackSheet& sheet : pack.sheets) {
        PackSheetImport imported = run_with_file_context(sheet.art.path, [&] {
            return import_pack_sheet(sheet.art, sheet.get_best_candidate(), options);
        });
        const std::string messages = format_sheet_messages(sheet, imported);
        output.messages += pack.sheets.size() == 1 || messages.empty()
                               ? messages
                               : sheet.get_name() + ":\n" + messages;
        for (Tileset& tileset : imported.tilesets) {
            tileset.sheets.front().id = sheet_ids[sheet.art.path];
            output.tilesets.push_back(std::move(tileset));
        }
    }
    output.tilesets = finish_pack_import(std::move(output.tilesets), options.name);
    return output;
}

TilesetImportOutput import_from_tiled(const Path& file, const SheetHints& hints,
                                      const TilesetImportOptions& options) {
    if (!hints.layouts.empty() || hints.tile_size || hints.margin || hints.spacing ||
        hints.origin || hints.color_key || options.scheme || !options.terrains.empty()) {
        throw Error("a Tiled tileset states its own grid and terrains; to choose others, import "
                    "its picture");
    }
    tiled::TilesetImportResult imported = tiled::import_tilesets(file);
    TilesetImportOutput result{std::move(imported.tilesets)};
    for (const std::string& message : imported.messages) {
        result.messages += message + '\n';
    }
    return result;
}

/// Uses the syntax of `--terrains`.
std::string format_terrain_list(const Tileset& tileset) {
    std::vector<std::string> names;
    for (const TerrainDefinition& definition : tileset.terrains) {
        const bool has_default_junior = names.size() <= definition.junior + 1U;
        names.push_back(has_default_junior
                            ? definition.name
                            : definition.name + ":" + tileset.terrains[definition.junior].name);
    }
    return join(names, ",");
}

std::string describe_imported_tileset(const Tileset& tileset) {
    const auto [width, height] = tileset.tile_size;
    return (has_terrain_art(tileset)
                ? std::format("{} tiles of {}x{}, terrains {}", get_name(tileset.scheme), width,
                              height, format_terrain_list(tileset))
                : std::format("tiles of {}x{}, no terrain", width, height)) +
           (tileset.props.empty() ? "" : "; " + format_count(std::ssize(tileset.props), "prop"));
}

} // namespace

void run_tileset_import_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    std::vector<Path> paths(2);
    std::vector<Path> further_paths;
    SheetHints hints;
    TilesetImportOptions options;
    std::optional<std::string> terrains;
    bool force = false;
    bool is_plain = false;
    add_argument(app, "IN", paths[0],
                 "One or more pictures or directories, or a Tiled tileset (.tsx, .tsj)");
    add_argument(app, "OUT", paths[1], "The .ecotiles file to write");
    add_option(app, "MORE", "", further_paths, "")->expected(0, -1)->allow_extra_args()->group("");
    add_option(app, "--terrains", "LIST", terrains,
               "The background, then a name for each block; c:a puts c over a");
    add_option(app, "--scheme", "S", options.scheme,
               "Which blocks to take from a sheet of several kinds");
    app.add_flag("--plain", is_plain, "Look for no terrain: take only tiles and props");
    add_force_option(app, force);
    add_sheet_options(app, hints);
    app.footer("Whatever is not given is found from the pixels.");
    app.parse(arguments);

    if (is_plain && (terrains || options.scheme || !hints.layouts.empty() || hints.origin)) {
        throw CLI::ValidationError("--plain excludes --terrains, --scheme, --layout and --origin");
    }
    paths.append_range(further_paths);
    const Path output_file = paths.back();
    paths.pop_back();
    const Path& input_file = paths.front();
    validate_output_file(output_file, tileset_extension, force);
    options.name = to_utf8(output_file.stem());
    const auto [tilesets, messages] = run_with_file_context(input_file, [&] {
        if (terrains) {
            options.terrains = parse_terrain_list(*terrains);
        }
        return paths.size() == 1 && tiled::has_tileset_extension(input_file)
                   ? import_from_tiled(input_file, hints, options)
                   : import_from_images(paths, output_file, hints, options,
                                        is_plain ? TerrainSearch::disabled
                                                 : TerrainSearch::enabled);
    });
    FileTransaction transaction;
    std::string summary;
    for (std::size_t index = 0; const Tileset& tileset : tilesets) {
        const Path file = make_numbered_path(output_file, index++);
        stage_new_tileset(tileset, file, transaction, force);
        summary += std::format("{}: {}\n", to_utf8(file), describe_imported_tileset(tileset));
    }
    commit_new_files(transaction, force);
    out << summary << messages;
}

} // namespace ecotone::cli
