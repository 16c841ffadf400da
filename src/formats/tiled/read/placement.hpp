#pragma once

// Tiled draws a tile at its native size, with its tileset's offset and alignment. Ecotone's tile
// layers draw every tile at the map's tile size, and its tile objects are anchored at the bottom
// left.

#include "formats/tiled/read/tile_resolver.hpp"

namespace ecotone::tiled {

/// Whether the tile is drawn at `cell_size`.
bool is_cell_sized(const ResolvedTile& resolved_tile, Size cell_size);

/// Adjusts object positions and sizes so that they render as in Tiled.
void adjust_object_positions(SourceMap& source, Diagnostics& diagnostics);

/// Converts tiles that do not fit their cells, and tiles drawn over those, to objects. A layer that
/// keeps some tiles becomes a group of a tile layer and an object layer.
void convert_off_grid_tiles(SourceMap& source, Diagnostics& diagnostics, const Progress& progress);

} // namespace ecotone::tiled
