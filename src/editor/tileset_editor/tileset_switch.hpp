#pragma once

#include "map/retarget.hpp"

namespace ecotone {

/// What has no counterpart when a map switches to another tileset.
struct TilesetSwitchLosses {
    std::int64_t removed_pin_count = 0;
    std::int64_t removed_tile_count = 0;
    /// The object layers that keep the old tileset.
    std::vector<std::string> unchanged_layer_names{};

    friend bool operator==(const TilesetSwitchLosses&, const TilesetSwitchLosses&) = default;
};

/// Switches the layers of every kind from `source` to `target`. A stamped tile or tile object
/// becomes the tile of the same image, else the one drawn for the same terrains, else the one at
/// the same position in a sheet of the same width. Props match by id, then by name. A pin survives
/// only if `target` has its image.
TilesetSwitchLosses switch_map_tileset(Map& map, TilesetPtr source, const TilesetPtr& target,
                                       const TerrainMapping& mapping);

/// A display-only copy of `map` whose terrain is drawn with `target`.
Map make_tileset_preview(Map map, const TilesetPtr& source, const TilesetPtr& target);

} // namespace ecotone
