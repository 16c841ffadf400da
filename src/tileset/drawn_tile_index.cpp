#include "tileset/drawn_tile_index.hpp"

namespace ecotone {
namespace {

/// Visits each slot that has art, as (the block's terrain, pattern, tile).
template <class Visitor>
void for_each_drawn_slot(const Tileset& tileset, Scheme scheme, Visitor visit) {
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        for (const Block& block : definition.blocks) {
            const Layout& layout = block.layout;
            for_each_point(Rect::from_size(layout.size), [&](Point cell) {
                const auto pattern = get_slot_pattern(tileset, scheme, terrain, layout,
                                                      layout.at(cell), block.against);
                if (pattern &&
                    !tileset.get_tile_image(block.get_tile(cell)).is_fully_transparent()) {
                    visit(terrain, *pattern, block.get_tile(cell));
                }
            });
        }
        ++terrain;
    }
}

bool has_quarters(const TerrainDefinition& definition, Scheme scheme) {
    return !has_corner_tiles(scheme) &&
           std::ranges::any_of(definition.blocks, [](const Block& block) {
               return block.layout.quarters.has_value();
           });
}

} // namespace

std::optional<Pattern> get_slot_pattern(const Tileset& tileset, Scheme scheme, Terrain terrain,
                                        const Layout& layout, Slot slot,
                                        std::optional<Terrain> against) {
    const Terrain junior =
        scheme == Scheme::paths ? 0 : against.value_or(tileset.terrains[terrain].junior);
    // Terrain 0 has no transition set, but a terrain moved to index 0 keeps its blocks. Only their
    // fill slot is used.
    if (terrain == 0 && scheme != Scheme::base_n &&
        slot !=
            Slot::from_key(scheme == Scheme::overlay ? 0 : get_transition_keys(scheme).back())) {
        return std::nullopt;
    }
    if (slot.role == Slot::Role::background) {
        return Pattern::make_uniform(junior);
    }
    if (slot.role == Slot::Role::unused || !layout.has_tiles_for(scheme)) {
        return std::nullopt;
    }
    if (scheme == Scheme::base_n) {
        const Pattern pattern = make_base_n_pattern(get_base_n_terrain_count(layout), slot.key);
        return pattern.get_terrains().back() < tileset.terrains.size() ? std::optional(pattern)
                                                                       : std::nullopt;
    }
    if (scheme == Scheme::overlay && slot.key == 0) {
        return Pattern::make_uniform(terrain);
    }
    return make_transition_pattern(scheme, terrain, junior, slot.key);
}

DrawnTileIndex::DrawnTileIndex(const Tileset& tileset, Scheme scheme) {
    const auto make_drawn_tile = [&](SheetTile tile) {
        return DrawnTile{tile, tileset.get_tile_metadata(tile).weight};
    };
    const bool is_first_terrain_empty = scheme == Scheme::paths || tileset.has_empty_terrain();
    const auto add_unless_empty = [&](const Pattern& pattern, SheetTile tile) {
        if (!is_first_terrain_empty || pattern != Pattern::make_uniform(0)) {
            add_tile(pattern, make_drawn_tile(tile));
        }
    };

    std::vector<std::pair<Pattern, SheetTile>> backgrounds;
    for_each_drawn_slot(tileset, scheme, [&](Terrain terrain, Pattern pattern, SheetTile tile) {
        if (pattern.is_uniform() && pattern.center != terrain && scheme != Scheme::base_n) {
            backgrounds.emplace_back(pattern, tile);
        } else {
            add_unless_empty(pattern, tile);
        }
    });
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        for (const SheetTile tile : definition.fills) {
            add_unless_empty(Pattern::make_uniform(terrain), tile);
        }
        ++terrain;
    }
    for (int sheet_index = 0; const Sheet& sheet : tileset.sheets) {
        for (const auto& [cell, metadata] : sheet.tile_metadata) {
            if (metadata.pattern) {
                add_tile(*metadata.pattern,
                         {SheetTile::from_cell(sheet_index, cell), metadata.weight, true});
            }
        }
        ++sheet_index;
    }

    // A block's background slot is used only if the junior has no fill of its own.
    std::erase_if(backgrounds, [&](const auto& background) {
        return tiles_.contains(background.first) ||
               has_quarters(tileset.terrains[background.first.center], scheme);
    });
    for (const auto& [pattern, tile] : backgrounds) {
        add_unless_empty(pattern, tile);
    }
    add_transformed_tiles(tileset, scheme);
}

std::span<const DrawnTile> DrawnTileIndex::get_tiles(const Pattern& pattern) const {
    const auto it = tiles_.find(pattern);
    return it == tiles_.end() ? std::span<const DrawnTile>{} : it->second;
}

void DrawnTileIndex::add_tile(const Pattern& pattern, DrawnTile drawn_tile) {
    auto& variants = tiles_[pattern];
    if (variants.empty()) {
        patterns_.push_back(pattern);
    }
    variants.push_back(drawn_tile);
}

void DrawnTileIndex::add_transformed_tiles(const Tileset& tileset, Scheme scheme) {
    const std::vector<Flips> orientations = tileset.transforms.get_allowed_flips(tileset.tile_size);
    if (orientations.empty()) {
        return;
    }
    const TerrainRules rules = tileset.get_rules();
    const DrawnTileIndex untransformed = *this;
    for (const Pattern& pattern : untransformed.patterns_) {
        for (const Flips flips : orientations) {
            const Pattern flipped_pattern =
                normalize_pattern(scheme, rules, pattern.get_flipped(flips));
            if (tileset.transforms.prefer_untransformed &&
                untransformed.tiles_.contains(flipped_pattern)) {
                continue;
            }
            for (const DrawnTile& drawn_tile : untransformed.get_tiles(pattern)) {
                add_tile(flipped_pattern, {drawn_tile.tile.get_flipped(flips), drawn_tile.weight,
                                           drawn_tile.is_exact});
            }
        }
    }
}

} // namespace ecotone
