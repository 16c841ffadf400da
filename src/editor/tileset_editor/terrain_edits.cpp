#include "editor/tileset_editor/terrain_edits.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/unique_names.hpp"
#include "tileset/drawn_tile_index.hpp"

#include <format>
#include <numeric>

namespace ecotone {
namespace {

/// Old terrain indices, in their new order.
using TerrainOrder = std::vector<Terrain>;

TerrainOrder make_identity_order(const Tileset& tileset) {
    TerrainOrder order(tileset.terrains.size());
    std::ranges::iota(order, Terrain{0});
    return order;
}

/// The keys of a `base-n` block encode terrain indices. A tile whose new indices exceed the block's
/// base becomes an exact tile.
void rekey_block(Block& block, const Tileset& old_tileset, Tileset& new_tileset,
                 const TerrainMapping& index_map) {
    const TerrainRules chain_rules =
        TerrainRules::make_chain(get_base_n_terrain_count(block.layout));
    for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
        Slot& slot = block.layout.at(cell);
        const auto old_pattern =
            get_slot_pattern(old_tileset, Scheme::base_n, 0, block.layout, slot);
        const auto pattern = old_pattern ? remap_pattern(*old_pattern, index_map) : std::nullopt;
        if (pattern && pattern->get_terrains().back() < chain_rules.get_terrain_count()) {
            slot = Slot::from_key(compute_key(Scheme::base_n, chain_rules, *pattern));
            return;
        }
        slot = {};
        if (pattern && !old_tileset.get_tile_image(block.get_tile(cell)).is_fully_transparent()) {
            new_tileset.sheets[block.sheet].tile_metadata[block.origin + cell].pattern = pattern;
        }
    });
}

void remap_exact_tiles(Tileset& tileset, const TerrainMapping& index_map) {
    const TerrainRules rules = tileset.get_rules();
    for (Sheet& sheet : tileset.sheets) {
        for (auto& [cell, metadata] : sheet.tile_metadata) {
            metadata.pattern =
                metadata.pattern ? remap_pattern(*metadata.pattern, index_map) : std::nullopt;
            if (metadata.pattern) {
                metadata.pattern = normalize_pattern(tileset.scheme, rules, *metadata.pattern);
            }
        }
        std::erase_if(sheet.tile_metadata,
                      [](const auto& entry) { return entry.second == TileMetadata{}; });
    }
}

/// Drops the borders and blocks that refer to a terrain missing from `index_map`.
void remap_borders(Tileset& tileset, const TerrainMapping& index_map) {
    for (auto* pairs : {&tileset.extra_borders.pairs, &tileset.extra_borders.joins}) {
        std::erase_if(*pairs, [&](std::pair<Terrain, Terrain> pair) {
            return !index_map[pair.first] || !index_map[pair.second];
        });
        for (auto& [a, b] : *pairs) {
            a = *index_map[a];
            b = *index_map[b];
        }
    }
    for (TerrainDefinition& definition : tileset.terrains) {
        std::erase_if(definition.blocks, [&](const Block& block) {
            return block.against && !index_map[*block.against];
        });
        for (Block& block : definition.blocks) {
            block.against = block.against ? index_map[*block.against] : std::nullopt;
        }
    }
}

/// If `terrain` has blocks against `junior`, they become its transition set, and the previous set
/// stays the border with the previous junior.
void assign_junior(Tileset& tileset, Terrain terrain, Terrain junior) {
    TerrainDefinition& definition = tileset.terrains[terrain];
    const Terrain previous_junior = std::exchange(definition.junior, junior);
    if (!std::ranges::contains(definition.blocks, std::optional(junior), &Block::against)) {
        return;
    }
    for (std::size_t index = 0; index < definition.blocks.size(); ++index) {
        set_block_neighbor(tileset, terrain, index,
                           definition.blocks[index].against.value_or(previous_junior));
    }
}

bool is_alias_of(const TerrainDefinition& definition, Terrain base) {
    return definition.role != TerrainRole::plain && definition.junior == base;
}

/// Reorders the terrains and drops those missing from `order`. Each junior must precede its
/// seniors. Returns the mapping from old to new indices.
TerrainMapping reorder_terrains(TilesetTransaction& transaction, const TerrainOrder& order) {
    const Tileset old_tileset = transaction.tileset;
    Tileset& new_tileset = transaction.tileset;
    TerrainMapping index_map(old_tileset.terrains.size());
    new_tileset.terrains.clear();
    for (const Terrain old_index : order) {
        index_map[old_index] = Terrain(new_tileset.terrains.size());
        new_tileset.terrains.push_back(old_tileset.terrains[old_index]);
        new_tileset.terrains.back().junior =
            index_map[old_tileset.terrains[old_index].junior].value_or(0);
    }
    remap_borders(new_tileset, index_map);
    remap_exact_tiles(new_tileset, index_map);
    if (new_tileset.scheme == Scheme::base_n) {
        std::vector<Block> blocks = old_tileset.terrains.front().blocks;
        for (Block& block : blocks) {
            rekey_block(block, old_tileset, new_tileset, index_map);
        }
        new_tileset.terrains[index_map.front().value_or(0)].blocks.clear();
        new_tileset.terrains.front().blocks = std::move(blocks);
    }
    for (std::optional<Terrain>& match : transaction.matches) {
        match = match ? index_map[*match] : std::nullopt;
    }
    return index_map;
}

/// A block's background tile belongs to the junior terrain. Call before changing the tree: each
/// terrain with no other plain tile gets its background tiles as explicit fills.
void copy_backgrounds_to_fills(Tileset& tileset) {
    const DrawnTileIndex art(tileset, tileset.scheme);
    for (Terrain terrain = 0; TerrainDefinition& definition : tileset.terrains) {
        const Pattern plain_pattern = Pattern::make_uniform(terrain++);
        if (definition.role == TerrainRole::plain && definition.blocks.empty() &&
            definition.fills.empty() && tileset.scheme != Scheme::base_n) {
            for (const DrawnTile& source_tile : art.get_tiles(plain_pattern)) {
                if (!source_tile.is_exact && source_tile.tile.get_flips() == Flips{}) {
                    definition.fills.push_back(source_tile.tile);
                }
            }
        }
    }
}

/// Stably moves the terrains that satisfy `predicate` to the end. Lost terrains stay last.
TerrainMapping move_terrains_to_end(TilesetTransaction& transaction,
                                    const std::function<bool(Terrain)>& predicate) {
    TerrainOrder order = make_identity_order(transaction.tileset);
    const auto get_rank = [&](Terrain t) {
        return std::pair(transaction.tileset.terrains[t].is_orphaned, predicate(t));
    };
    std::ranges::stable_sort(order, {}, get_rank);
    return std::ranges::is_sorted(order) ? TerrainMapping(order.begin(), order.end())
                                         : reorder_terrains(transaction, order);
}

/// A saved terrain must not lie over a lost terrain or an alias.
Terrain find_defined_junior(const Tileset& tileset, Terrain terrain) {
    while (tileset.terrains[terrain].is_orphaned ||
           tileset.terrains[terrain].role != TerrainRole::plain) {
        terrain = tileset.terrains[terrain].junior;
    }
    return terrain;
}

} // namespace

std::optional<Pattern> remap_pattern(Pattern pattern, const TerrainMapping& index_map) {
    if (!std::ranges::all_of(pattern.get_terrains(),
                             [&](Terrain t) { return bool(index_map[t]); })) {
        return std::nullopt;
    }
    pattern.center = *index_map[pattern.center];
    std::ranges::transform(pattern.neighbors, pattern.neighbors.begin(),
                           [&](Terrain t) { return *index_map[t]; });
    return pattern;
}

std::vector<Terrain> list_plain_terrains(const Tileset& tileset) {
    std::vector<Terrain> terrains = make_identity_order(tileset);
    std::erase_if(terrains, [&](Terrain terrain) {
        return find_defined_junior(tileset, terrain) != terrain;
    });
    return terrains;
}

std::vector<Terrain> list_terrains_by_base(const Tileset& tileset) {
    std::vector<Terrain> terrains = make_identity_order(tileset);
    std::ranges::stable_sort(terrains, {}, [&](Terrain terrain) {
        const TerrainDefinition& definition = tileset.terrains[terrain];
        return definition.role == TerrainRole::plain ? terrain : definition.junior;
    });
    return terrains;
}

Terrain add_terrain(TilesetTransaction& transaction, std::string_view name, Terrain junior) {
    Tileset& tileset = transaction.tileset;
    const int terrain_count = int(tileset.terrains.size());
    if (terrain_count >= limits::max_terrain_count) {
        throw Error(std::format("a tileset has at most {} terrains", limits::max_terrain_count));
    }
    const auto is_taken = [&](std::string_view text) { return bool(tileset.find_terrain(text)); };
    tileset.terrains.push_back({.name = make_unique_name(name, is_taken),
                                .color = make_distinct_color(terrain_count),
                                .junior = junior,
                                .id = make_random_id()});
    return restore_terrain(transaction, Terrain(terrain_count));
}

Terrain restore_terrain(TilesetTransaction& transaction, Terrain terrain) {
    TerrainDefinition& definition = transaction.tileset.terrains[terrain];
    definition.is_orphaned = false;
    definition.junior = find_defined_junior(transaction.tileset, definition.junior);
    return *move_terrains_to_end(transaction, [](Terrain) { return false; })[terrain];
}

void remove_terrain(TilesetTransaction& transaction, Terrain terrain) {
    Tileset& tileset = transaction.tileset;
    const std::vector<Terrain> plain_terrains = list_plain_terrains(tileset);
    if (terrain == 0 && plain_terrains.size() == 1) {
        throw Error("a tileset needs at least one terrain");
    }
    copy_backgrounds_to_fills(tileset);
    const Terrain replacement = terrain == 0 ? plain_terrains[1] : tileset.terrains[terrain].junior;
    TerrainOrder order;
    for (const Terrain other : make_identity_order(tileset)) {
        if (other == terrain || is_alias_of(tileset.terrains[other], terrain)) {
            std::ranges::replace(transaction.matches, std::optional(other), replacement);
            continue;
        }
        order.push_back(other);
        if (tileset.terrains[other].junior == terrain) {
            assign_junior(tileset, other, replacement);
        }
    }
    reorder_terrains(transaction, order);
}

void swap_terrain_with_next(TilesetTransaction& transaction, Terrain terrain) {
    Tileset& tileset = transaction.tileset;
    const std::vector<Terrain> plain_terrains = list_plain_terrains(tileset);
    if (!std::ranges::contains(plain_terrains, terrain) || terrain == plain_terrains.back()) {
        return;
    }
    const Terrain next = *std::ranges::upper_bound(plain_terrains, terrain);
    const auto get_swapped = [&](Terrain t) {
        return t == terrain ? next : t == next ? terrain : t;
    };
    TerrainOrder order = make_identity_order(tileset);
    if (tileset.terrains[next].junior == terrain) {
        copy_backgrounds_to_fills(tileset);
        const TerrainRules rules = tileset.get_rules();
        for (const Terrain other : order) {
            if (rules.resolve_alias(other) == other) {
                assign_junior(tileset, other, get_swapped(rules.get_junior(get_swapped(other))));
            }
        }
    }
    // Only aliases lie between the two, and they must stay after their bases.
    std::ranges::rotate(order.begin() + terrain, order.begin() + next, order.begin() + next + 1);
    reorder_terrains(transaction, order);
}

bool can_set_junior(const Tileset& tileset, const TerrainRules& rules, Terrain terrain,
                    Terrain junior) {
    return find_defined_junior(tileset, junior) == junior && !rules.is_member(junior, terrain) &&
           (junior != 0 || tileset.terrains[terrain].role == TerrainRole::plain);
}

Terrain set_junior(TilesetTransaction& transaction, Terrain terrain, Terrain junior) {
    Tileset& tileset = transaction.tileset;
    const TerrainRules rules = tileset.get_rules();
    if (!can_set_junior(tileset, rules, terrain, junior)) {
        throw Error(std::format(R"("{}" cannot lie over "{}")", tileset.terrains[terrain].name,
                                tileset.terrains[junior].name));
    }
    copy_backgrounds_to_fills(tileset);
    const TerrainMapping index_map = move_terrains_to_end(
        transaction, [&](Terrain t) { return junior > terrain && rules.is_member(t, terrain); });
    assign_junior(tileset, *index_map[terrain], *index_map[junior]);
    return *index_map[terrain];
}

void set_extra_border(Tileset& tileset, Terrain a, Terrain b, bool allowed) {
    for (auto* pairs : {&tileset.extra_borders.pairs, &tileset.extra_borders.joins}) {
        std::erase(*pairs, std::pair(a, b));
        std::erase(*pairs, std::pair(b, a));
    }
    if (allowed) {
        tileset.extra_borders.pairs.emplace_back(std::min(a, b), std::max(a, b));
    }
}

Contact get_contact(const Tileset& tileset, Terrain terrain, Terrain neighbor) {
    const auto& [allow_all, pairs, joins] = tileset.extra_borders;
    if (std::ranges::contains(joins, std::pair(terrain, neighbor))) {
        return Contact::joined;
    }
    const bool is_stacked = allow_all ||
                            std::ranges::contains(pairs, std::pair(terrain, neighbor)) ||
                            std::ranges::contains(pairs, std::pair(neighbor, terrain));
    return is_stacked ? Contact::stacked : Contact::own_edge;
}

void set_contact(Tileset& tileset, Terrain terrain, Terrain neighbor, Contact contact) {
    const bool is_neighbor_joined = get_contact(tileset, neighbor, terrain) == Contact::joined;
    set_extra_border(tileset, terrain, neighbor, contact == Contact::stacked);
    if (is_neighbor_joined && contact != Contact::stacked) {
        tileset.extra_borders.joins.emplace_back(neighbor, terrain);
    }
    if (contact == Contact::joined) {
        tileset.extra_borders.joins.emplace_back(terrain, neighbor);
    }
}

bool has_block_between(const Tileset& tileset, Terrain a, Terrain b) {
    return std::ranges::contains(tileset.terrains[a].blocks, std::optional(b), &Block::against) ||
           std::ranges::contains(tileset.terrains[b].blocks, std::optional(a), &Block::against);
}

void set_block_neighbor(Tileset& tileset, Terrain terrain, std::size_t block_index,
                        Terrain neighbor) {
    TerrainDefinition& definition = tileset.terrains[terrain];
    const bool is_default = neighbor == definition.junior || neighbor == terrain;
    definition.blocks.at(block_index).against = is_default ? std::nullopt : std::optional(neighbor);
}

} // namespace ecotone
