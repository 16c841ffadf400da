#pragma once

// A patch is a terrain that follows no layout: a nine-slice, and whatever else is drawn for it.

#include "detect/nine_slice_search.hpp"

namespace ecotone {

struct Patch {
    /// The tiles by which the patch was found.
    NineSlice seed;
    /// `blob` keys, including those of `seed`. A ring's fill may be a blank tile.
    KeyedCells cells;
    /// The flips that supply the tiles that are not drawn.
    Transforms transforms{};
    /// From 0 to 1.
    double score = 0;

    bool has_inner_corners() const {
        return find_cell(cells, make_border_key(north_west)).has_value();
    }
    /// A `corners` block if that loses no tile, and otherwise a `blob` block.
    PlacedBlock make_block() const;
};

/// The quick first half of `find_patches`: the likeliest nine-slices, best first. Their `cells` are
/// those of the seed.
std::vector<Patch> find_patch_seeds(EdgeCache& edges, Rect area, const Progress& progress = {});

/// The second half: adds the other tiles of each seed, and drops the seeds that remain doubtful.
std::vector<Patch> complete_patches(EdgeCache& edges, std::vector<Patch> seeds, Rect area,
                                    const Progress& progress = {});

/// Returns the patches that lie in `area`, best first. Patches may share tiles, as several surfaces
/// share one body.
inline std::vector<Patch> find_patches(EdgeCache& edges, Rect area) {
    return complete_patches(edges, find_patch_seeds(edges, area), area);
}

} // namespace ecotone
