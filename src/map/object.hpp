#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// Reference to a prop in the layer's tileset. Drawn unscaled, anchored at the object's position.
struct PropArt {
    std::string prop_id;
    bool mirrored = false;
    friend bool operator==(const PropArt&, const PropArt&) = default;
};

/// A Tiled text object. Preserved for the game to render.
struct Text {
    std::string content;
    /// Tiled's attributes (fontfamily, pixelsize, color, etc.), keyed by their TMX names.
    std::map<std::string, std::string> style{};
    friend bool operator==(const Text&, const Text&) = default;
};

struct Object {
    /// Unique within a map.
    ObjectId id = 0;
    std::string name{};
    std::string class_name{};
    bool visible = true;
    Shape shape{};
    /// A sheet tile is stretched to the shape's size, with its bottom left corner at the position,
    /// as in Tiled.
    std::variant<std::monostate, PropArt, SheetTile, Text> art{};
    Properties properties{};
    /// Orders a layer's list of objects, before the id. See `ObjectStore::append`.
    int z_index = 0;
    UnknownMembers unknown_members{};

    bool has_image() const {
        return std::holds_alternative<PropArt>(art) || std::holds_alternative<SheetTile>(art);
    }

    friend bool operator==(const Object&, const Object&) = default;
};

/// Returns the rectangle covered by the object's image, or `object.shape` if it has no image.
Shape get_object_frame(const Object& object, const Tileset& tileset);
/// The pixels that contain the object's frame.
Rect get_object_bounds(const Object& object, const Tileset& tileset);
/// Null if `object` is not a prop, or `tileset` has lost its prop.
const Prop* find_object_prop(const Object& object, const Tileset& tileset);
/// Empty if `object` is not a prop, and the id if `tileset` has lost its prop.
std::string get_prop_name(const Object& object, const Tileset& tileset);
/// The distance in pixels from its position within which any prop of `tileset`, rotated or not,
/// has its image, footprint and collision shapes.
int compute_prop_reach(const Tileset& tileset);
/// An estimate of the memory that `object` owns.
std::size_t count_bytes(const Object& object);

} // namespace ecotone
