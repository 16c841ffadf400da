#pragma once

#include "editor/edits/stamp.hpp"

/// Chooses the layers of a map that receive the layers of a stamp.
namespace ecotone {

/// The index of the sheet of `tileset` that has the image and grid of `sheet`.
std::optional<int> find_same_sheet(const Tileset& tileset, const Sheet& sheet);

/// The content of `stamp.map.layers[layer_index]` for a layer of `state` that uses `tileset`. Null
/// if `tileset` lacks a terrain name, sheet or prop of it. Terrain of an unrelated tileset is not
/// converted: the caller matches it by name.
std::optional<Layer::Content> convert_stamp_layer(const EditState& state, const Stamp& stamp,
                                                  std::size_t layer_index,
                                                  const TilesetPtr& tileset);

/// The layers of `stamp`, each converted for the layer of `state` whose id it now has. A target is
/// the active layer, the source layer, a layer of the same name or any compatible layer; failing
/// those it is added. The only layer of a stamp is activated, and must be editable. Of several
/// layers, the result omits those whose target is locked, and opaque terrain that has no target.
std::vector<Layer> assign_stamp_targets(EditState& state, const Stamp& stamp);

} // namespace ecotone
