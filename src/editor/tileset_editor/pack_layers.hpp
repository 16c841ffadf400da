#pragma once

#include "editor/editor.hpp"

namespace ecotone {

/// Adds a layer for each of `tilesets` to the current map, as one undo step, and selects a brush.
/// No layer hides those below it. A map without layers takes the tile size of the first tileset.
void add_tileset_layers(Editor& editor, std::vector<Tileset> tilesets);

/// Opens a new map with a layer for each of `tilesets`, and selects a brush.
void open_map_for_tilesets(Editor& editor, std::vector<Tileset> tilesets);

/// Opens a new map whose only layer is of `tileset`: a terrain layer filled with `fill_terrain`, or
/// a tile layer if it has no terrain. If `tileset` is null, the map has no layer.
void open_blank_map(Editor& editor, Size size, Size tile_size, const TilesetPtr& tileset,
                    Terrain fill_terrain);

} // namespace ecotone
