#pragma once

// Binds the layers that use one tileset to another. Each function returns the tileset that the
// layers use afterwards, which is the given one extended by orphans: the terrains and sheets that
// the map uses and the tileset lacks. If a function throws, the map is unchanged.

#include "map/map.hpp"

namespace ecotone {

/// Maps each terrain index of a source tileset to its index in a target tileset, if any.
using TerrainMapping = std::vector<std::optional<Terrain>>;

TerrainMapping match_terrains_by_name(const Tileset& source, const Tileset& target);
/// For two versions of one tileset. Terrains whose id has no match are then matched by name.
TerrainMapping match_terrains_by_id(const Tileset& source, const Tileset& target);

/// Returns, per terrain index, whether `layer` uses the terrain at any point or as its outside
/// terrain.
std::vector<bool> find_used_terrains(const TerrainLayer& layer);

/// Binds to another version of the same tileset, matching terrains and sheets by id. Only indices
/// change, so binding back restores the map. Reads no grid unless an index changes or an id is
/// newly missing. Throws if the scheme of `new_version` needs another terrain grid.
TilesetPtr rebind_tileset(Map& map, const TilesetPtr& old_version, const TilesetPtr& new_version);

/// Binds to a version that the user has just edited. Unlike `rebind_tileset`, it follows `mapping`,
/// converts the terrain to a changed scheme and repairs the borders.
TilesetPtr apply_tileset_edit(Map& map, const TilesetPtr& old_version,
                              const TilesetPtr& new_version, TerrainMapping mapping);

/// Binds to an unrelated tileset and repairs the borders. Sheets match if they have the same image
/// and grid. On other sheets, pins are removed, while stamped tiles and tile objects keep their
/// sheet index, column and row.
TilesetPtr switch_tileset(Map& map, const TilesetPtr& source, const TilesetPtr& target,
                          TerrainMapping mapping);

} // namespace ecotone
