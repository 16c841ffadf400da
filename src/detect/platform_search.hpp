#pragma once

// Finds thin platforms and ladders by their alpha outlines.

#include "detect/detect.hpp"
#include "detect/edge_cache.hpp"

#include <set>

namespace ecotone {

/// True for a beam along the top of `tile`, with nothing under it.
bool is_platform_tile(const Image& tile);

/// True for two rails that span the height of `tile`, with rungs between them.
bool is_ladder_tile(const Image& tile);

/// A `blob` block for a row of `width` tiles with a left and a right end, which ignores the cells
/// above and below it.
PlacedBlock make_platform_block(Point origin, int width);

/// Finds thin platforms: a repeatable beam and its two ends, wherever they lie.
std::vector<PlacedBlock> find_platforms(const EdgeCache& edges, const std::set<Point>& used_cells);

/// The ladder tile that repeats best, if any.
std::optional<Point> find_ladder(const EdgeCache& edges, const std::set<Point>& used_cells);

} // namespace ecotone
