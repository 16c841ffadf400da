#pragma once

#include "map/map.hpp"

namespace ecotone::cli {

using Document = std::variant<Map, TilesetPtr>;

/// Loads a tileset if `name` has the tileset extension or names a built-in; otherwise a map.
Document load_document(std::string_view name);

/// Indexed by terrain.
std::vector<std::int64_t> count_points_by_terrain(const TerrainLayer& layer);
std::int64_t count_set_tiles(const TileGrid& tiles);

} // namespace ecotone::cli
