#pragma once

#include "map/map.hpp"

namespace ecotone {

/// Infers terrains from how the tiles of the tile layers adjoin. Each layer of which at least a
/// third is terrain becomes a terrain layer, with pins that keep its pixels. Returns the new
/// tilesets, one for each tileset that such layers had. Throws, and leaves `map` unchanged, if
/// there is none.
std::vector<TilesetPtr> learn_terrains(Map& map);

} // namespace ecotone
