#pragma once

#include "detect/level_examples.hpp"

namespace ecotone {

/// Groups the tiles of a level into terrains. A terrain starts from a tile that covers an area or
/// runs in a line, and takes in the tiles that continue its colors across a side. A tile that shows
/// two terrains goes to the rarer one. Returns the terrain of each entry of `palette`, numbered
/// from 1 without gaps, or 0 for a tile that belongs to none.
std::vector<Terrain> group_tiles_into_terrains(std::span<const TileUsage> palette);

} // namespace ecotone
