#pragma once

#include "tileset/terrain_layer.hpp"

namespace ecotone {

/// A small layer that shows `terrain` on its junior, with its face. An opening or a slope is shown
/// on its base.
TerrainLayer paint_terrain_sample(const TilesetPtr& tileset, Terrain terrain);

/// Paints a sample of `terrain`, which must lie over the empty terrain, and returns a score from 0
/// to 1, which is high if its tiles continue each other and its border differs from its fill.
double compute_sample_score(const TilesetPtr& tileset, Terrain terrain);

} // namespace ecotone
