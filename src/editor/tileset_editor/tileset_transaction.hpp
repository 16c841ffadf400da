#pragma once

#include "editor/edit_state.hpp"
#include "map/retarget.hpp"

namespace ecotone {

/// Uncommitted tileset edit. Assign simple fields, such as a terrain's name, color or collision,
/// directly; use terrain_edits.hpp and tile_edits.hpp for the rest.
struct TilesetTransaction {
    Tileset tileset;
    /// Maps each original terrain index to its current index.
    TerrainMapping matches{};

    explicit TilesetTransaction(const Tileset& original)
        : tileset(original), matches(match_terrains_by_name(original, original)) {}
};

using TilesetEdit = std::function<void(TilesetTransaction&)>;

/// Edits one of the map's tilesets, then switches its layers to the result and repairs their
/// borders. Committing `state` applies the edit to the open tileset. A built-in tileset becomes an
/// embedded copy. If the result is invalid, throws and leaves `state` unchanged. Returns the new
/// tileset.
TilesetPtr edit_tileset(EditState& state, TilesetPtr tileset, const TilesetEdit& edit);

} // namespace ecotone
