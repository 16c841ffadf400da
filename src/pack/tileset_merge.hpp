#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// Joins the tilesets that can be one. Terrains can if they have the same scheme, tile size and
/// transforms. A tileset without terrain joins the first that has any.
std::vector<Tileset> merge_tilesets(std::vector<Tileset> tilesets);

/// Inserts an empty terrain before an opaque first one, so that a layer of the tileset starts
/// transparent. A `base-n` tileset cannot have one, and is returned unchanged.
Tileset prepend_empty_terrain(Tileset tileset);

/// False if the tileset has only tiles and props.
bool has_terrain_art(const Tileset& tileset);

} // namespace ecotone
