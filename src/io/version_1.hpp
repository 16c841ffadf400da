#pragma once

// Migration from format version 1. Its references need none: a terrain's or prop's name, and a
// sheet's or tileset's index, are the ids that an entry without "id" receives.

#include "io/map_tilesets.hpp"
#include "io/runs.hpp"

namespace ecotone::version_1 {

/// Rows have no label or legend. A symbol is an index in the terrains of the tileset's entry, or
/// in the layer's "palette". Pins are a separate grid.
EncodedGrids read_rows(const JsonReader& node, const Layer& layer, Size map_size,
                       StoredTileset& tileset);

/// Objects have no "z_index", and are ordered by their position in the list.
void add_object(ObjectStore& store, Object object);

} // namespace ecotone::version_1
