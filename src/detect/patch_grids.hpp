#pragma once

#include "detect/grid_guesses.hpp"
#include "detect/patch_search.hpp"

namespace ecotone {

/// The few of `guesses` that are likely enough for art that follows no layout, best first. Their
/// `priority` is the evidence for them, from 0 to about 1.
std::vector<GridGuess> rank_patch_grids(const Image& image, std::span<const GridGuess> guesses,
                                        const SheetHints& hints);

struct PatchGrid {
    GridGuess guess;
    EdgeCache edges;
    std::vector<Patch> seeds;
};

/// The one of `grids` under which `image` shows the best patches, or the first if it shows none. A
/// patch also shows at a half or a third of its tile size, but less clearly.
std::optional<PatchGrid> find_best_patch_grid(const Image& image, std::span<const GridGuess> grids,
                                              const Progress& progress);

} // namespace ecotone
