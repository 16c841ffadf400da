#pragma once

#include "map/map.hpp"

namespace ecotone {

/// Returns the images of the map's sheets and image layers.
std::vector<LazyImage> collect_images(const Map& map);

/// Replaces each layer's tileset with `transform(tileset)`. Modifies nothing else.
void transform_tilesets(Map& map, const std::function<TilesetPtr(const TilesetPtr&)>& transform);

/// Replaces each sheet and layer image with `transform(image)`. Returns true if any image changed.
bool transform_images(Map& map, const std::function<LazyImage(const LazyImage&)>& transform);

} // namespace ecotone
