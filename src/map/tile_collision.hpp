#pragma once

#include "tileset/atlas.hpp"

namespace ecotone {

/// The colliders of any atlas tile, in tile-local pixels. The shapes of its sheet tile replace
/// those that its terrains, face or slope give it, except a ladder or passage if it has none of its
/// own.
Colliders get_colliders(Atlas& atlas, TileId tile);

/// The shapes of `tile`, with its flips applied, and scaled to the tileset's tile size.
Colliders get_sheet_tile_colliders(const Tileset& tileset, SheetTile tile);

} // namespace ecotone
