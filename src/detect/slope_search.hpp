#pragma once

// Finds slopes by their outlines.

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"
#include "tileset/features.hpp"

#include <set>

namespace ecotone {

/// The floor or ceiling whose outline `tile` has, if any. Never a backing tile.
std::optional<SlopeShape> detect_slope_shape(const Image& tile);

/// For each of `terrains`, given by its `blob` cells, the slope and backing tiles of its material
/// on sheet 0. Pixels of the color `background` count as transparent.
std::vector<std::vector<SlopeTile>> find_slope_tiles(const EdgeCache& edges,
                                                     std::span<const KeyedCells> terrains,
                                                     const std::set<Point>& used_cells,
                                                     std::optional<Color> background);

} // namespace ecotone
