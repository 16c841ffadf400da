#pragma once

#include "detect/block_search.hpp"
#include "detect/patch_search.hpp"

namespace ecotone {

/// Completes `seeds`, and adds them to the layout `matches` of the same grid, which stay sorted by
/// weight. Where a patch and a layout overlap, the one that explains more remains. Adds nothing if
/// the image seems to be a map, a user interface or a sheet of sprites. The lower `grid_prior`, the
/// better the patches must be.
void add_patch_matches(EdgeCache& edges, double grid_prior, std::vector<Patch> seeds,
                       std::vector<BlockMatch>& matches, const Progress& progress);

/// True for a patch that may as well be a sprite or a piece of wall.
bool is_doubtful_patch(const BlockMatch& match);

/// These add what `find_plateaus` or `find_grounds` returns, in place of the doubtful patches that
/// share its tiles. They return false if that is nothing.
bool add_plateau_matches(EdgeCache& edges, std::vector<BlockMatch>& matches);
bool add_ground_matches(EdgeCache& edges, std::vector<BlockMatch>& matches);

/// Returns true if it adds a match. The sheet is then a side view, whose doubtful patches are parts
/// of scenery, so it removes those.
bool add_sloped_ground_matches(EdgeCache& edges, std::vector<BlockMatch>& matches);

/// Returns true if it adds a match.
bool add_thick_ring_matches(EdgeCache& edges, std::vector<BlockMatch>& matches);

} // namespace ecotone
