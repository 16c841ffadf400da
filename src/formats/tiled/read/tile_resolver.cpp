#include "formats/tiled/read/tile_resolver.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <format>

namespace ecotone::tiled {

ResolvedTile resolve_gid(std::span<const SourceTileset> tilesets, Gid gid,
                         Diagnostics& diagnostics) {
    const Gid number = clear_gid_flags(gid);
    if (number == 0) {
        return {};
    }
    const auto next_tileset =
        std::ranges::upper_bound(tilesets, number, {}, &SourceTileset::first_gid);
    if (next_tileset == tilesets.begin()) {
        throw Error(std::format("uses tile {}, which is in none of its tilesets", number));
    }
    const SourceTileset& tileset = *(next_tileset - 1);
    const int id = int(number - tileset.first_gid);
    if (const SheetTile tile = tileset.find_tile(id); tile.has_art()) {
        return {&tileset, id, tile.get_flipped(get_gid_flips(gid))};
    }
    if (!tileset.load_error.empty()) {
        throw Error(std::format("needs the tileset \"{}\": {}", tileset.name, tileset.load_error));
    }
    diagnostics.add(std::format("tileset \"{}\" has no tile {}, so where it was used is left empty",
                                tileset.name, id));
    return {};
}

std::vector<ResolvedTile> resolve_palette(std::span<const SourceTileset> tilesets,
                                          const LayerCells& cells, Diagnostics& diagnostics) {
    std::vector<ResolvedTile> tiles;
    tiles.reserve(cells.palette.size());
    for (const Gid gid : cells.palette) {
        tiles.push_back(
            resolve_gid(tilesets, cells.counts[tiles.size()] > 0 ? gid : 0, diagnostics));
    }
    return tiles;
}

SheetTile SheetList::add_tile(const ResolvedTile& resolved_tile) {
    if (!resolved_tile) {
        return {};
    }
    const auto [entry, is_new] =
        sheet_indices_.try_emplace(&resolved_tile.get_sheet(), int(sheets_.size()));
    if (is_new && sheets_.size() == limits::max_sheet_count) {
        throw Error(std::format("uses more than {} pictures", limits::max_sheet_count));
    }
    if (is_new) {
        sheets_.push_back(resolved_tile.get_sheet());
    }
    return SheetTile::from_cell(entry->second, resolved_tile.tile.get_cell(),
                                resolved_tile.tile.get_flips());
}

void SheetList::add_tileset(const SourceTileset& tileset) {
    for (int sheet_index = 0; sheet_index < std::ssize(tileset.sheets); ++sheet_index) {
        add_tile({&tileset, 0, SheetTile::from_cell(sheet_index, {})});
    }
}

bool SheetList::uses_tileset(const SourceTileset& tileset) const {
    return std::ranges::any_of(tileset.sheets,
                               [&](const Sheet& sheet) { return sheet_indices_.contains(&sheet); });
}

} // namespace ecotone::tiled
