#pragma once

// A nine-slice is three rows and three columns of a sheet whose tiles are the outer corners, the
// edges and the fill of a terrain. They need not be adjacent, so the search also finds them in a
// larger patch, a cross, a room, or a sheet with gaps between its tiles.

#include "core/progress.hpp"
#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"

namespace ecotone {

struct NineSlice {
    /// `blob` keys.
    KeyedCells cells;
    /// From 0 to 1.
    double score = 0;
    /// A side that is not drawn, or has no rim.
    std::optional<Direction> missing_side{};
    /// Only the eight outer tiles were judged, and `cells` has no fill.
    bool is_ring = false;
};

/// Returns every nine-slice in `area` that scores at least `min_score`. They may overlap.
std::vector<NineSlice> find_nine_slices(EdgeCache& edges, Rect area, double min_score,
                                        const Progress& progress = {});

} // namespace ecotone
