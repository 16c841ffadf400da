#pragma once

#include "grid/projection.hpp"
#include "map/layer.hpp"

namespace ecotone {

/// A layer with its inherited style and nesting depth. Invalidated by any change to the map.
struct ResolvedLayer {
    const Layer* layer = nullptr;
    /// The layer's style combined with the styles of all ancestor groups.
    LayerStyle style{};
    int depth = 0;
};

/// The document, as a value type. Copies share unmodified data (copy-on-write).
struct Map {
    /// In tiles.
    Size size{};
    /// In pixels.
    Size tile_size{32, 32};
    /// Ordered bottom to top.
    std::vector<Layer> layers{};
    LayerId next_layer_id = 1;
    /// See `allocate_object_id`. Objects may have higher ids.
    ObjectId next_object_id = 1;
    std::optional<Color> background{};
    std::string class_name{};
    Properties properties{};
    /// Absolute path of the imported source file. Exports must not overwrite it.
    std::string imported_from{};
    UnknownMembers unknown_members{};

    Projection get_projection() const { return Projection(tile_size); }
    Topology get_topology() const { return {}; }
    Size get_pixel_size() const { return get_projection().get_pixel_size(size); }

    /// Returns all layers in pre-order, bottom to top.
    std::vector<ResolvedLayer> flatten_layers() const;
    /// Visits layers in the order of `flatten_layers()`. `visit` must not add or remove layers.
    void for_each_layer(const std::function<void(Layer&)>& visit);

    const Layer* find_layer(LayerId id) const;
    Layer* find_layer(LayerId id);
    /// Searches all layers.
    const Object* find_object(ObjectId id) const;
    /// Returns the list that contains layer `id`: `layers`, or that of its parent group.
    std::vector<Layer>& get_siblings(LayerId id);
    /// Appends a topmost layer with a new id. Throws if the layer count would exceed the limit.
    Layer& add_layer(std::string name, Layer::Content content);

    /// Looks up a user-supplied `name`, or "#ID"; an empty `name` selects the lowest terrain layer.
    /// Throws if no layer matches, or more than one.
    const Layer& get_layer_by_name(std::string_view name) const;
    /// Returns the distinct tilesets, in order of first use.
    std::vector<TilesetPtr> get_tilesets() const;

    /// Releases the cell storage of chunks that have become uniform.
    void compact();

    friend bool operator==(const Map&, const Map&) = default;
};

/// Throws if `size` is outside the map size limits.
void check_map_size(Size size);

/// Creates a map with one terrain layer.
Map create_map(Size size, const TilesetPtr& tileset, Terrain fill_terrain = 0,
               std::uint32_t seed = 0);

} // namespace ecotone
