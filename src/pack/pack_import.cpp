#include "pack/pack_import.hpp"

#include "detect/color_key.hpp"
#include "formats/source/sheet_update.hpp"
#include "io/tileset_file.hpp"
#include "pack/plain_grid.hpp"
#include "pack/prop_extraction.hpp"

#include <format>
#include <map>

namespace ecotone {
namespace {

/// Aseprite's default, which artists leave in place whatever their tiles are.
constexpr SheetGrid default_aseprite_grid{{16, 16}};

SheetHints add_grid_hints(SheetHints hints, const SheetGrid& grid) {
    hints.tile_size = hints.tile_size.value_or(grid.tile_size);
    hints.margin = hints.margin.value_or(grid.margin);
    hints.spacing = hints.spacing.value_or(grid.spacing);
    return hints;
}

bool has_reliable_grid(const SourceArt& art) {
    return art.grid && (art.source.is_directory() || art.grid != default_aseprite_grid);
}

Detection detect_terrains(const SourceArt& art, const SheetHints& hints, const Progress& progress) {
    const Image& image = art.get_first_frame();
    if (has_reliable_grid(art) && !hints.tile_size) {
        Detection detection = detect_sheet(image, add_grid_hints(hints, *art.grid), progress);
        if (!detection.candidates.empty() || art.source.is_directory()) {
            return detection;
        }
    }
    return detect_sheet(image, hints, progress);
}

bool is_divisible(Size size, Size tile_size) {
    return size.width % tile_size.width == 0 && size.height % tile_size.height == 0;
}

/// `pack_tile_size` is that of the pack's other sheets.
SheetCandidate find_plain_candidate(const SourceArt& art, SheetHints hints,
                                    std::optional<Size> pack_tile_size) {
    const Image& image = art.get_first_frame();
    const std::optional<Color> color_key =
        hints.color_key.or_else([&] { return find_color_key(image); });
    if (!hints.tile_size && has_reliable_grid(art)) {
        hints = add_grid_hints(hints, *art.grid);
    } else if (!hints.tile_size && pack_tile_size && is_divisible(image.size(), *pack_tile_size)) {
        hints.tile_size = pack_tile_size;
    }
    const Sheet sheet{art.frames.front(), {}, color_key};
    return {find_plain_grid(sheet.crop_image(image.get_bounds()), hints), color_key};
}

/// Imports the blocks that one tileset skips for their scheme as the next tileset.
PackSheetImport import_all_schemes(const LazyImage& image, const SheetCandidate& candidate,
                                   const TilesetImportOptions& options) {
    PackSheetImport result;
    for (SheetCandidate remainder = candidate; !remainder.blocks.empty();) {
        SheetImportResult imported;
        try {
            imported = import_sheet(image, remainder, options);
        } catch (const Error&) {
            if (result.tilesets.empty()) {
                throw;
            }
            result.skipped_blocks.append_range(remainder.blocks);
            break;
        }
        const bool takes_other_schemes = !options.scheme && options.terrains.empty() &&
                                         imported.skipped_blocks.size() < remainder.blocks.size();
        remainder.blocks.clear();
        for (const PlacedBlock& block : imported.skipped_blocks) {
            const bool is_retried =
                takes_other_schemes && !block.layout.supports_scheme(imported.tileset.scheme);
            (is_retried ? remainder.blocks : result.skipped_blocks).push_back(block);
        }
        result.tilesets.push_back(std::move(imported.tileset));
    }
    return result;
}

/// Puts the tile size with the largest area of terrain sheets first, since a new map takes the tile
/// size of the first tileset.
void sort_by_tile_size_coverage(std::vector<Tileset>& tilesets) {
    const auto get_key = [](const Tileset& tileset) {
        return std::pair(tileset.tile_size.width, tileset.tile_size.height);
    };
    std::map<std::pair<int, int>, std::int64_t> areas;
    for (const Tileset& tileset : tilesets) {
        if (has_terrain_art(tileset)) {
            areas[get_key(tileset)] += tileset.sheets.front().image.get_image().size().get_area();
        }
    }
    std::ranges::stable_sort(tilesets, std::greater{},
                             [&](const Tileset& tileset) { return areas[get_key(tileset)]; });
}

} // namespace

std::string PackSheet::get_name() const {
    return get_sheet_name({.image = art.frames.front(), .source = art.source});
}

Pack analyze_pack(PackArt pack_art, const SheetHints& hints, TerrainSearch search,
                  const Progress& progress) {
    auto& [arts, messages] = pack_art;
    Pack pack{{}, std::move(messages)};
    std::optional<Size> pack_tile_size;
    for (SourceArt& art : arts) {
        const auto get_fraction = [&](std::size_t count) {
            return 0.95 * double(count) / double(arts.size());
        };
        const Progress sheet_progress = progress.make_subrange(
            get_fraction(pack.sheets.size()), get_fraction(pack.sheets.size() + 1));
        sheet_progress.report(0);
        PackSheet& sheet = pack.sheets.emplace_back(std::move(art));
        if (search == TerrainSearch::enabled) {
            sheet.detection = run_with_file_context(
                sheet.art.path, [&] { return detect_terrains(sheet.art, hints, sheet_progress); });
        }
        if (!pack_tile_size && sheet.detection.is_confident) {
            pack_tile_size = sheet.get_best_candidate().grid.tile_size;
        } else if (!pack_tile_size && sheet.art.source.is_directory()) {
            pack_tile_size = sheet.art.source.tile_size;
        }
    }
    for (PackSheet& sheet : pack.sheets) {
        progress.report(0.95);
        if (sheet.detection.is_confident) {
            const SheetCandidate& best = sheet.get_best_candidate();
            sheet.plain_candidate = {best.grid, best.color_key};
        } else {
            sheet.plain_candidate = find_plain_candidate(sheet.art, hints, pack_tile_size);
        }
    }
    return pack;
}

Pack analyze_pack(std::span<const Path> paths, const Progress& progress) {
    return analyze_pack(load_pack_art(paths, {}, progress.make_subrange(0, 0.05)), {},
                        TerrainSearch::enabled, progress.make_subrange(0.05, 1));
}

PackSheetImport import_pack_sheet(const SourceArt& art, const SheetCandidate& candidate,
                                  const TilesetImportOptions& options) {
    const Sheet sheet{art.frames.front(), candidate.grid, candidate.color_key};
    PackSheetImport result = import_all_schemes(sheet.image, candidate, options);
    if (candidate.blocks.empty()) {
        result.tilesets.push_back(
            {.name = options.name, .tile_size = candidate.grid.tile_size, .sheets = {sheet}});
        result.tilesets.front().validate();
    }
    std::set<Point> terrain_cells;
    for (const Tileset& tileset : result.tilesets) {
        terrain_cells.merge(find_terrain_cells(tileset));
    }
    for (const PlacedBlock& block : result.skipped_blocks) {
        for_each_point(block.get_cell_rect(), [&](Point cell) { terrain_cells.insert(cell); });
    }
    if (!art.source.path.empty()) {
        const SheetUpdate update = make_sheet_update(art, sheet);
        for (Tileset& tileset : result.tilesets) {
            apply_sheet_update(tileset, 0, update);
        }
    }
    extract_props(result.tilesets.front(), art, terrain_cells);
    return result;
}

std::vector<Tileset> finish_pack_import(std::vector<Tileset> tilesets, const std::string& name) {
    sort_by_tile_size_coverage(tilesets);
    tilesets = merge_tilesets(std::move(tilesets));
    for (int number = 1; Tileset& tileset : tilesets) {
        tileset.name = number == 1 ? name : std::format("{}.{}", name, number);
        ++number;
    }
    return tilesets;
}

std::string make_pack_name(std::span<const Path> paths) {
    Path path = path_from_utf8(to_absolute_utf8(paths.front()));
    path = path.has_filename() ? path : path.parent_path();
    std::error_code error;
    return to_utf8(paths.size() > 1            ? path.parent_path().filename()
                   : is_directory(path, error) ? path.filename()
                                               : path.stem());
}

std::vector<Tileset> import_pack(std::span<const Path> paths, const Progress& progress) {
    std::vector<Tileset> tilesets;
    for (const PackSheet& sheet : analyze_pack(paths, progress).sheets) {
        progress.throw_if_cancelled();
        tilesets.append_range(run_with_file_context(sheet.art.path, [&] {
            return import_pack_sheet(sheet.art, sheet.get_best_candidate()).tilesets;
        }));
    }
    return finish_pack_import(std::move(tilesets), make_pack_name(paths));
}

TilesetPtr load_or_import_tileset(std::string_view name) {
    const Path path = path_from_utf8(name);
    return is_pack_path(path) && !std::ranges::contains(list_built_in_tilesets(), name)
               ? make_shared_tileset(import_pack({&path, 1}).front())
               : load_tileset_by_name(name);
}

} // namespace ecotone
