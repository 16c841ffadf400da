#pragma once

#include "map/map.hpp"

namespace ecotone {

/// Builds a small legal map that contains every possible key of each listed border, and every
/// face, opening and slope. Loads no images.
Map make_sample_map(const TilesetPtr& tileset);

/// Builds a level-like map of `size`: an island with each terrain on its junior.
Map make_island_map(const TilesetPtr& tileset, Size size);

} // namespace ecotone
