#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// The terrains that generators, image imports and defaults choose from, in ascending order. It
/// omits those that are placed deliberately: openings, slopes, ladders, bridges and, if two others
/// remain, raised terrains.
std::vector<Terrain> list_ground_terrains(const Tileset& tileset);

} // namespace ecotone
