#pragma once

#include "core/flips.hpp"
#include "map/map.hpp"

namespace ecotone {

/// The content inside `area`, in tiles, which must overlap the layer. Outside the layer, terrain
/// repeats the edge and other content is empty. All objects are kept, at the same position relative
/// to the tiles.
Layer::Content crop_content(const Layer::Content& content, Rect area, Projection projection);

/// Flips a whole layer. Stamped and pinned tiles are flipped with it.
Layer::Content flip_content(const Layer::Content& content, Flips flips, Size size_in_tiles,
                            Projection projection);

/// Flips an object within a layer of `extent` pixels, as a rigid body.
Object flip_object(Object object, const Tileset& tileset, Flips flips, Vec extent);
/// Like `flip_object`, for a symmetric map: props and text stay upright.
Object mirror_object(Object object, const Tileset& tileset, Flips flips, Vec extent);

/// Resizes or crops `map` to `area`, in tiles. Throws if that exceeds the map size limit.
void resize_map(Map& map, Rect area);

/// The `area` for `resize_map` that gives `new_size`. Each component of `anchor` is 0, 1 or 2,
/// which fixes the start, center or end.
Rect get_resize_area(Size old_size, Size new_size, Point anchor);

} // namespace ecotone
