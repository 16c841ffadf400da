#pragma once

#include "detect/level_examples.hpp"

namespace ecotone {

/// Builds a `blob` tileset on the sheets of `source`, whose terrains all lie over the empty one.
/// Each key gets the tiles that the level most often has there. `terrains` is the result of
/// `group_tiles_into_terrains(palette)`.
Tileset build_level_tileset(const Tileset& source, std::span<const TileUsage> palette,
                            std::span<const Terrain> terrains);

} // namespace ecotone
