#pragma once

#include "editor/tileset_editor/tileset_transaction.hpp"

namespace ecotone {

/// Empty if `index_map` lacks one of the pattern's terrains.
std::optional<Pattern> remap_pattern(Pattern pattern, const TerrainMapping& index_map);

/// The terrains that are neither aliases nor lost, in ascending order.
std::vector<Terrain> list_plain_terrains(const Tileset& tileset);
/// All terrains, with each alias directly after its base.
std::vector<Terrain> list_terrains_by_base(const Tileset& tileset);

/// Adds a terrain without art over `junior`, or over its base if that is an alias, and returns its
/// index. A duplicate `name` gets a numeric suffix.
Terrain add_terrain(TilesetTransaction& transaction, std::string_view name, Terrain junior);

/// Reassigns the terrain's points and seniors to its junior. Also removes its aliases, and the
/// blocks against it. Throws if it is the only plain terrain.
void remove_terrain(TilesetTransaction& transaction, Terrain terrain);

/// Swaps `terrain` with the next plain terrain. If that is its direct senior, they also swap
/// positions in the tree, so a chain remains a chain. Aliases keep their base.
void swap_terrain_with_next(TilesetTransaction& transaction, Terrain terrain);

/// False if `junior` is lost, an alias, `terrain` itself or one of its seniors, and if it is
/// terrain 0 and `terrain` is an alias.
bool can_set_junior(const Tileset& tileset, const TerrainRules& rules, Terrain terrain,
                    Terrain junior);
/// Moves `terrain` and its seniors later in the list if necessary. Returns its new index.
Terrain set_junior(TilesetTransaction& transaction, Terrain terrain, Terrain junior);

/// Allows or forbids a border between `a` and `b`, in addition to those of the tree.
void set_extra_border(Tileset& tileset, Terrain a, Terrain b, bool allowed);

/// How a terrain over nothing is drawn next to another one. Only `stacked` is mutual.
enum class Contact { own_edge, joined, stacked };

Contact get_contact(const Tileset& tileset, Terrain terrain, Terrain neighbor);
void set_contact(Tileset& tileset, Terrain terrain, Terrain neighbor, Contact contact);

/// Whether either terrain has a block against the other.
bool has_block_between(const Tileset& tileset, Terrain a, Terrain b);
/// Sets the terrain on the other side of a block's border.
void set_block_neighbor(Tileset& tileset, Terrain terrain, std::size_t block_index,
                        Terrain neighbor);

/// Restores a lost terrain, which only the map still references, to the tileset. Returns its index.
Terrain restore_terrain(TilesetTransaction& transaction, Terrain terrain);

} // namespace ecotone
