#pragma once

#include "terrain/rules.hpp"

#include <algorithm>

namespace ecotone {

/// Unlike `std::ranges::max`, this loop vectorizes.
inline Terrain find_max_terrain(std::span<const Terrain> terrains) {
    Terrain max_terrain = 0;
    for (const Terrain terrain : terrains) {
        max_terrain = std::max(max_terrain, terrain);
    }
    return max_terrain;
}

/// True if each of `terrains` lies over the terrain that is numbered one lower.
inline bool are_in_chain(const TerrainRules& rules, std::span<const Terrain> terrains) {
    return rules.is_chain() || find_max_terrain(terrains) < rules.get_chain_length();
}

} // namespace ecotone
