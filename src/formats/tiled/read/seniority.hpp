#pragma once

#include "formats/tiled/read/terrain_set.hpp"

namespace ecotone::tiled {

/// A subset of a Wang set's colors, ordered as terrains.
struct Seniority {
    /// Each terrain's Wang color, junior first.
    std::vector<Terrain> colors{};
    std::vector<Terrain> juniors{};
    ExtraBorders further_borders{};
    /// The terrain under tiles that are not in the set: the lowest terrain that has art, or the
    /// empty terrain if the others have transitions to it.
    Terrain ground = 0;
};

/// Builds a spanning tree over the existing transitions, preserving the listed order where
/// possible; the remaining transitions become further borders. Unconnected colors meet at a hard
/// edge.
Seniority compute_seniority(const TerrainSet& set, const WangColorSet& colors);

} // namespace ecotone::tiled
