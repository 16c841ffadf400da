#pragma once

#include "tileset/atlas.hpp"
#include "tileset/terrain_layer.hpp"

namespace ecotone {

/// The variants that can be pinned at `tile`. Fewer than two means there is no alternative.
std::vector<TileId> get_variants_at(Atlas& atlas, const TerrainLayer& layer, Point tile);

/// Pins the variant after the displayed one. Returns false if there is no other variant.
bool pin_next_variant(const std::shared_ptr<Atlas>& atlas, TerrainLayer& layer, Point tile);

} // namespace ecotone
