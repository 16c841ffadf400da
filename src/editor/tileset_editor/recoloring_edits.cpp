#include "editor/tileset_editor/recoloring_edits.hpp"

#include "detect/proposal_border.hpp"
#include "detect/quarter_classifier.hpp"
#include "detect/recolorings.hpp"
#include "editor/tileset_editor/feature_edits.hpp"
#include "editor/tileset_editor/proposal_edits.hpp"
#include "editor/tileset_editor/tile_labels.hpp"

#include <functional>
#include <ranges>

namespace ecotone {
namespace {

/// How much of a terrain its recolorings repeat, in the order in which it is tried.
enum class RecoloredPart { with_aliases, without_aliases, patch, top };

/// Clears the slots of `block` whose `blob` key satisfies `predicate`.
void erase_slots_if(Block& block, const auto& predicate) {
    for (Slot& slot : block.layout.slots) {
        if (slot.role != Slot::Role::keyed ||
            predicate(expand_key_to_blob(slot.key, block.layout.scheme))) {
            slot = {};
        }
    }
}

/// Reduces `recolorings`, which has all art of a terrain and its aliases, to `part`.
void restrict_recolored_art(TerrainRecolorings& recolorings, RecoloredPart part) {
    const int sheet_index = recolorings.sheet_index;
    const auto is_elsewhere = [=](SheetTile tile) { return tile.sheet != sheet_index; };
    recolorings.definitions.resize(
        part == RecoloredPart::with_aliases ? recolorings.definitions.size() : 1);
    for (TerrainDefinition& definition : recolorings.definitions) {
        std::erase_if(definition.blocks, [=](const Block& block) {
            return block.sheet != sheet_index || block.against;
        });
        std::erase_if(definition.fills, [&](SheetTile tile) {
            return is_elsewhere(tile) || part >= RecoloredPart::patch;
        });
        std::erase_if(definition.face.tiles,
                      [&](FaceTile entry) { return is_elsewhere(entry.tile); });
        std::erase_if(definition.slope_tiles,
                      [&](SlopeTile entry) { return is_elsewhere(entry.tile); });
    }
    std::vector<Block>& blocks = recolorings.definitions.front().blocks;
    if (part < RecoloredPart::patch || blocks.empty()) {
        return;
    }
    blocks.resize(1);
    if (part == RecoloredPart::patch) {
        const KeyedCells patch = label_patch({0, 0, 3, 3}, {1, 1});
        std::vector<Key> missing_keys(std::from_range, patch | std::views::values);
        erase_slots_if(blocks.front(), [&](Key key) { return std::erase(missing_keys, key) == 0; });
    } else {
        // Grass, sand and snow often top the same soil.
        const auto is_top = [](Key key) { return (key & to_bit(north)) == 0; };
        erase_slots_if(recolorings.shared_blocks.emplace_back(blocks.front()), is_top);
        erase_slots_if(blocks.front(), std::not_fn(is_top));
    }
}

} // namespace

TerrainRecolorings find_terrain_recolorings(const Tileset& tileset, Terrain terrain,
                                            int sheet_index) {
    std::vector<TerrainDefinition> family{tileset.terrains[terrain]};
    std::ranges::copy_if(
        tileset.terrains, std::back_inserter(family), [=](const TerrainDefinition& definition) {
            return definition.role != TerrainRole::plain && definition.junior == terrain;
        });
    const std::vector<Point> used_cells = list_used_cells(tileset, sheet_index);
    using enum RecoloredPart;
    for (const RecoloredPart part : {with_aliases, without_aliases, patch, top}) {
        TerrainRecolorings result{family, sheet_index};
        restrict_recolored_art(result, part);
        for (const TerrainDefinition& definition : result.definitions) {
            result.cells.append_range(list_terrain_cells(definition, sheet_index));
        }
        if (terrain == 0 || result.definitions.front().blocks.empty() || result.cells.size() < 2) {
            break;
        }
        result.offsets = find_recolorings(tileset.sheets[sheet_index], result.cells);
        if (!result.offsets.empty()) {
            std::erase_if(result.offsets, [&](Point offset) {
                return measure_cell_overlap(result.cells, used_cells, offset) > 0.5;
            });
            return result;
        }
    }
    return {};
}

void add_recolorings(TilesetTransaction& transaction, const TerrainRecolorings& recolorings) {
    Tileset& tileset = transaction.tileset;
    for (const Point offset : recolorings.offsets) {
        std::vector<TerrainDefinition> definitions = recolorings.definitions;
        for (TerrainDefinition& definition : definitions) {
            move_terrain_art(definition, recolorings.sheet_index, offset);
        }
        std::vector<Block>& blocks = definitions.front().blocks;
        blocks.append_range(recolorings.shared_blocks);
        for (Block& block : blocks) {
            fit_gathered_block(block);
        }
        TerrainProposal proposal{.terrain = definitions.front(), .scheme = tileset.scheme};
        analyze_proposal_border(tileset, proposal);
        const Terrain terrain = apply_proposal(transaction, proposal);
        tileset.terrains[terrain].properties = definitions.front().properties;
        tileset.terrains[terrain].has_outline_collision = definitions.front().has_outline_collision;
        for (const TerrainDefinition& source : definitions | std::views::drop(1)) {
            TerrainDefinition& alias =
                tileset.terrains[add_alias(transaction, terrain, source.role)];
            alias.face = source.face;
            alias.slope_tiles = source.slope_tiles;
            alias.collision = source.collision;
        }
    }
}

} // namespace ecotone
