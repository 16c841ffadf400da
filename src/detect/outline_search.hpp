#pragma once

// Terrains whose borders are too thick for the seams of a nine-slice to match. They are drawn as
// one picture, so they are found by tracing its outline.

#include "detect/edge_cache.hpp"
#include "detect/keyed_cells.hpp"

namespace ecotone {

/// Finds each outlined ground whose top leads into a 1:1 slope. Returns `blob` keys, without the
/// side at which the slope is drawn.
std::vector<KeyedCells> find_sloped_grounds(const EdgeCache& edges);

/// Finds each ring of textured wall around a flat or blank fill whose west and east walls are a
/// whole tile thick. Returns `blob` keys, with the inner corners if they are drawn beside the ring.
std::vector<KeyedCells> find_thick_rings(const EdgeCache& edges);

} // namespace ecotone
