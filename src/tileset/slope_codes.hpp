#pragma once

#include "terrain/rules.hpp"
#include "tileset/features.hpp"

#include <cstdint>
#include <span>

namespace ecotone {

/// The slopes of a cell in one byte, so that finding them vectorizes. The low half is the cell's
/// own slope, and the high half the slope that it backs. Zero if there is neither.
using SlopeCode = std::uint8_t;

/// A cell's code depends on the cells within these distances.
inline constexpr Point slope_reach{4, 2};

struct SlopeTerrains {
    Terrain slope;
    /// The junior of `slope`.
    Terrain base;
    /// The junior of `base`.
    Terrain open;
};

/// Writes the codes of `cells`, which are rows of `width`, to the first half of `buffer`. The
/// second half is scratch space. Codes within `slope_reach` of the edges are meaningless.
void compute_slope_codes(std::span<const Terrain> cells, int width, SlopeTerrains terrains,
                         std::span<SlopeCode> buffer);

/// The features of a cell of the slope terrain `terrain` whose `code` is not zero.
CellFeatures decode_slopes(SlopeCode code, Terrain terrain);

} // namespace ecotone
