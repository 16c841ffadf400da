#pragma once

#include "core/overloaded.hpp"
#include "map/object_store.hpp"
#include "tileset/terrain_layer.hpp"

namespace ecotone {

using LayerId = int;

enum class LayerKind { terrain, path, tile, image, object, group };
/// In the order of `LayerKind`, as written in files.
inline constexpr std::array<std::string_view, 6> layer_kind_names{"terrain", "path",   "tile",
                                                                  "image",   "object", "group"};

/// Manually stamped sheet tiles, each scaled to the map's tile size.
struct TileLayer {
    TilesetPtr tileset;
    TileGrid tiles{};
    friend bool operator==(const TileLayer&, const TileLayer&) = default;
};

struct ImageLayer {
    LazyImage image{};
    std::optional<Color> color_key{};
    bool repeat_x = false;
    bool repeat_y = false;
    /// Returns the image with `color_key` applied.
    Image get_keyed_image() const;

    friend bool operator==(const ImageLayer&, const ImageLayer&) = default;
};

struct ObjectLayer {
    /// Source of the layer's props and tiles.
    TilesetPtr tileset;
    ObjectStore objects{};
    /// If true, objects are drawn in order of increasing y instead of list order.
    bool sort_by_y = true;
    std::optional<Color> color{};

    /// All objects, from back to front.
    ObjectRefs get_draw_order() const;
    /// From back to front: at least the objects whose bounds overlap `area`, in layer pixels. The
    /// time is independent of the number of objects elsewhere.
    ObjectRefs find_objects_near(Rect area) const;

    friend bool operator==(const ObjectLayer&, const ObjectLayer&) = default;
};

struct Layer;

struct Group {
    /// Ordered bottom to top. A default initializer would require `Layer` to be complete.
    std::vector<Layer> layers;
    friend bool operator==(const Group&, const Group&) = default;
};

/// Display attributes of a layer. A group's style applies to all its descendants.
struct LayerStyle {
    bool visible = true;
    bool locked = false;
    double opacity = 1;
    Color tint = white;
    /// In pixels.
    Vec offset{};
    /// Scroll speed relative to the map.
    Vec parallax{1, 1};

    LayerStyle combine_with(const LayerStyle& parent_style) const;

    friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

struct Layer {
    using Content = std::variant<TerrainLayer, TileLayer, ImageLayer, ObjectLayer, Group>;

    LayerId id = 0;
    std::string name{};
    Content content = Group{};
    LayerStyle style{};
    std::string class_name{};
    Properties properties{};
    UnknownMembers unknown_members{};

    /// The content, or null if it is not a `Kind`.
    template <class Kind>
    auto* as(this auto& self) {
        return std::get_if<Kind>(&self.content);
    }

    /// Null for image and group layers.
    const TilesetPtr* get_tileset() const;
    TilesetPtr* get_tileset();
    LayerKind get_kind() const;
    std::string_view get_kind_name() const {
        return layer_kind_names[std::to_underlying(get_kind())];
    }

    friend bool operator==(const Layer&, const Layer&) = default;
};

LayerKind get_layer_kind(const Layer::Content& content);

/// Bytes of memory that `layer` does not share with `other`, which may be null. Excludes its
/// tileset, image and child layers.
std::size_t count_unshared_bytes(const Layer& layer, const Layer* other);

} // namespace ecotone
