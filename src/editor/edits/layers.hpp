#pragma once

#include "editor/edit_state.hpp"
#include "map/retarget.hpp"

namespace ecotone {

/// Image layers and groups ignore `tileset`.
Layer::Content make_blank_layer(LayerKind kind, const TilesetPtr& tileset, Size size_in_tiles);

/// Adds a layer above the active one and activates it. A duplicate `name` gets a numeric suffix.
void add_layer(EditState& state, Layer::Content content, std::string name = {});

/// Adds an empty layer at the top, but under the object layers unless it is one, and activates it.
void add_blank_layer(EditState& state, LayerKind kind, const TilesetPtr& tileset,
                     std::string name = {});
/// Activates a layer of `kind` that uses `tileset`: the active layer if it matches, otherwise the
/// topmost match (editable layers first), otherwise a new layer.
void find_or_add_layer(EditState& state, LayerKind kind, const TilesetPtr& tileset);

enum class LayerPlacement { above, below, inside };

/// Does nothing if the move would put a group inside itself.
void move_layer(Map& map, LayerId id, LayerPlacement placement, LayerId target);

/// These operate on the active layer.
void remove_layer(EditState& state);
void duplicate_layer(EditState& state);
/// Moves the layer one position up or down, entering and leaving groups.
void shift_layer(EditState& state, bool up);
void group_layer(EditState& state);
/// The members inherit the style of the group, and its class and properties unless they have their
/// own.
void ungroup_layer(EditState& state);

/// The bottom layer's tileset, or the default tileset if the map has none.
TilesetPtr get_main_tileset(const Map& map);
/// True for the same file or built-in tileset, even if it was loaded twice.
bool is_same_tileset(const TilesetPtr& a, const TilesetPtr& b);
/// The version of `tileset` among `candidates`, or null. An embedded tileset is matched by name.
TilesetPtr find_tileset_version(std::span<const TilesetPtr> candidates, const TilesetPtr& tileset);

} // namespace ecotone
