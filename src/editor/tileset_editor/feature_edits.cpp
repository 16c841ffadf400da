#include "editor/tileset_editor/feature_edits.hpp"

#include "core/error.hpp"
#include "core/unique_names.hpp"
#include "detect/face_search.hpp"
#include "detect/selection_labels.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "tileset/feature_composer.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

bool is_in_slot(FaceTile entry, FeatureSlot slot) {
    return slot == FeatureSlot(FaceSlot{entry.row, entry.column});
}

bool is_in_slot(SlopeTile entry, FeatureSlot slot) {
    return slot == FeatureSlot(entry.shape);
}

std::vector<SheetTile> collect_feature_tiles(const TerrainDefinition& definition,
                                             const auto& predicate) {
    std::vector<SheetTile> tiles;
    const auto append = [&](const auto& entries) {
        for (const auto& entry : entries | std::views::filter(predicate)) {
            tiles.push_back(entry.tile);
        }
    };
    append(definition.face.tiles);
    append(definition.slope_tiles);
    return tiles;
}

} // namespace

std::vector<SheetTile> get_feature_tiles(const TerrainDefinition& definition, FeatureSlot slot) {
    return collect_feature_tiles(definition, [&](auto entry) { return is_in_slot(entry, slot); });
}

std::vector<SheetTile> get_feature_tiles(const TerrainDefinition& definition) {
    return collect_feature_tiles(definition, [](auto) { return true; });
}

void set_feature_tiles(TerrainDefinition& definition, FeatureSlot slot,
                       std::span<const SheetTile> tiles) {
    const auto replace_entries = [&]<class Entry>(std::vector<Entry>& entries, auto... key) {
        std::erase_if(entries, [&](Entry entry) { return is_in_slot(entry, slot); });
        for (const SheetTile tile : tiles) {
            if (const Entry entry{key..., tile}; !std::ranges::contains(entries, entry)) {
                entries.push_back(entry);
            }
        }
    };
    if (const auto* face_slot = std::get_if<FaceSlot>(&slot)) {
        replace_entries(definition.face.tiles, face_slot->row, face_slot->column);
    } else {
        replace_entries(definition.slope_tiles, std::get<SlopeShape>(slot));
    }
}

Image render_feature_slot(TileComposer& composer, Terrain terrain, FeatureSlot slot) {
    const auto* face_slot = std::get_if<FaceSlot>(&slot);
    const Variants variants =
        face_slot != nullptr
            ? compose_face_part(composer, {terrain, face_slot->row, face_slot->column})
            : compose_slope(composer, terrain, std::get<SlopeShape>(slot));
    return render_recipe(composer.get_tileset(),
                         variants.empty() ? Recipe{} : get_dominant_variant(variants).recipe);
}

std::vector<SheetTile> list_visible_tiles(const Tileset& tileset, int sheet_index, Rect cells) {
    return list_visible_cells(tileset.sheets[sheet_index], cells) |
           std::views::transform(
               [=](Point cell) { return SheetTile::from_cell(sheet_index, cell); }) |
           std::ranges::to<std::vector>();
}

void assign_face(Tileset& tileset, Terrain terrain, int sheet_index, Rect cells) {
    const std::vector<SheetTile> tiles = list_visible_tiles(tileset, sheet_index, cells);
    if (tiles.empty()) {
        throw Error("the selected tiles are fully transparent");
    }
    cells = {};
    for (const SheetTile tile : tiles) {
        cells = cells | Rect::from_origin_size(tile.get_cell(), {1, 1});
    }
    TerrainDefinition& definition = tileset.terrains[terrain];
    const bool is_opening = definition.role == TerrainRole::opening;
    const int rim_row_count =
        is_opening && cells.height > tileset.terrains[definition.junior].face.height ? 1 : 0;
    const Rect rim{cells.x, cells.y, cells.width, rim_row_count};
    const Rect wall{cells.x, rim.get_bottom(), cells.width, cells.height - rim_row_count};
    definition.face = {is_opening ? 0 : cells.height};
    for (const Rect area : {rim, wall}) {
        for (const auto& [row, column, labeled_tile] : label_face(area).tiles) {
            if (const SheetTile tile = SheetTile::from_cell(sheet_index, labeled_tile.get_cell());
                std::ranges::contains(tiles, tile)) {
                definition.face.tiles.push_back(
                    {area == rim ? FaceRow::rim : row,
                     is_opening && cells.width == 1 ? FaceColumn::single : column, tile});
            }
        }
    }
}

void assign_slopes(Tileset& tileset, Terrain terrain, int sheet_index, Rect cells) {
    const Sheet& sheet = tileset.sheets[sheet_index];
    const std::vector<SlopeTile> found_tiles =
        label_slopes(sheet, sheet_index, list_visible_cells(sheet, cells));
    if (found_tiles.empty()) {
        throw Error("no selected tile has the outline of a 1:1 or 2:1 slope; select a shape in "
                    "the grid to assign a tile to it directly");
    }
    std::vector<SlopeTile>& slope_tiles = tileset.terrains[terrain].slope_tiles;
    std::erase_if(slope_tiles, [&](SlopeTile entry) {
        return std::ranges::contains(found_tiles, entry.shape, &SlopeTile::shape);
    });
    slope_tiles.append_range(found_tiles);
}

bool can_add_alias(const Tileset& tileset, Terrain base, TerrainRole role) {
    const TerrainDefinition& definition = tileset.terrains[base];
    if (base == 0 || definition.role != TerrainRole::plain || definition.is_orphaned) {
        return false;
    }
    return role == TerrainRole::opening
               ? definition.face.height > 0
               : tileset.scheme == Scheme::blob || tileset.scheme == Scheme::sides;
}

std::string make_alias_name(const Tileset& tileset, Terrain base, TerrainRole role) {
    return make_unique_name(
        tileset.terrains[base].name + (role == TerrainRole::slope ? " slope" : " stairs"),
        [&](std::string_view name) { return tileset.find_terrain(name).has_value(); });
}

Terrain add_alias(TilesetTransaction& transaction, Terrain base, TerrainRole role) {
    Tileset& tileset = transaction.tileset;
    if (!can_add_alias(tileset, base, role)) {
        throw Error(std::format(R"(terrain "{}" cannot have an alias with role "{}")",
                                tileset.terrains[base].name,
                                terrain_role_names[std::size_t(role)]));
    }
    const Terrain alias = add_terrain(transaction, make_alias_name(tileset, base, role), base);
    TerrainDefinition& definition = tileset.terrains[alias];
    definition.role = role;
    definition.collision = role == TerrainRole::opening ? Collision::passage : Collision::none;
    return alias;
}

} // namespace ecotone
