#pragma once

#include "formats/tiled/read/element.hpp"
#include "formats/tiled/read/source.hpp"

namespace ecotone::tiled {

/// Returns the cell count that `layer` declares, without decoding its data.
std::int64_t count_declared_cells(const Element& layer);

/// Decodes a tile layer's data in any encoding, chunked or not.
LayerCells read_cells(const Element& layer, const Progress& progress);

/// Returns the bounding rectangle of the non-empty cells.
Rect compute_used_bounds(const LayerCells& cells);

/// Crops or pads `cells` to `area`. Returns the number of tiles removed.
std::int64_t resize_cells(LayerCells& cells, Rect area);

} // namespace ecotone::tiled
