#pragma once

#include "map/retarget.hpp"

namespace ecotone {

/// Matches every terrain of `source` with one of an unrelated tileset: its namesake, otherwise the
/// most similar by role, the material in its name, and the color of its art.
TerrainMapping match_similar_terrains(const Tileset& source, const Tileset& target);

} // namespace ecotone
