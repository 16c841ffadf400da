#pragma once

#include "editor/edit_state.hpp"

namespace ecotone {

/// Content copied from one or more layers, for the clipboard, moves, the tools and the library.
struct Stamp {
    /// Has only terrain, path, tile and object layers, with the ids and names of their sources.
    Map map;
    /// Mask of the tiles that belong to the stamp. It does not apply to objects.
    PointSet tiles{};
    /// Where it was copied from: the `EditState::map_key`, the layer that was active, and the
    /// position of the top-left tile.
    int source_map_key = 0;
    LayerId source_layer_id = 0;
    Point source_origin{};

    /// The content of the only layer. Null if there are several, or it is not a `Kind`.
    template <class Kind>
    const Kind* get_only_layer() const {
        return map.layers.size() == 1 ? map.layers.front().as<Kind>() : nullptr;
    }
    Stamp get_flipped(Flips flips) const;
    Rect get_rect_centered_on(Point tile) const {
        return Rect::from_origin_size(tile - Point{map.size.width / 2, map.size.height / 2},
                                      map.size);
    }
};

using StampPtr = std::shared_ptr<const Stamp>;

/// Copies `tiles` from the terrain, path and tile layers among `layer_ids`, and the objects
/// `object_ids`. Omits the layers that are blank there, unless the stamp would have no layer.
/// Null if there is nothing to copy.
std::optional<Stamp> capture_stamp(const EditState& state, std::span<const LayerId> layer_ids,
                                   const PointSet& tiles, std::span<const ObjectId> object_ids);
/// Copies `tiles` from the active layer.
std::optional<Stamp> capture_tiles(const EditState& state, const PointSet& tiles);
/// A stamp of the cells of `layer` that have a tile.
Stamp make_tile_stamp(const TileLayer& layer);
/// A stamp for tile layers, made of a rectangle of sheet cells.
Stamp make_stamp_from_sheet(const TilesetPtr& tileset, int sheet_index, Rect cells);

/// The stamp as a self-contained map, for the map file format. A mask that is not the whole map
/// becomes a hidden layer of rectangles.
Map convert_stamp_to_map(const Stamp& stamp);
/// Accepts any map: groups are flattened and image layers are omitted. Throws if no layer remains.
Stamp convert_map_to_stamp(const Map& map);

} // namespace ecotone
