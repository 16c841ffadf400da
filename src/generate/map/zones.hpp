#pragma once

#include "tileset/tileset.hpp"

namespace ecotone::landscape {

/// A node of the seniority tree, re-rooted at the surround.
struct Zone {
    Terrain terrain = 0;
    /// The enclosing terrain. For the surround, the surround itself.
    Terrain outer = 0;
    /// Number of borders between this zone and the surround.
    int depth = 0;
    /// Index among the zones with the same `outer`.
    int sibling_index = 0;
};

/// Returns the seniority tree in breadth-first order from `surround`, so each zone follows its
/// outer zone.
std::vector<Zone> build_zones(Terrain surround, const Tileset& tileset);

/// True if the zone at depth 1 is only a narrow strip, such as a beach.
bool has_shore(std::span<const Zone> zones);

} // namespace ecotone::landscape
