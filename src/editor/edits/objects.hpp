#pragma once

#include "editor/edit_state.hpp"
#include "map/collision_world.hpp"

namespace ecotone {

inline Box to_box(Rect rect) {
    const Vec origin = Vec::from_point(rect.get_origin());
    return {origin, origin + Vec::from_size(rect.size())};
}
inline Vec get_box_size(Box box) {
    return box.maximum - box.minimum;
}

/// An object with its layer. Invalidated by any change to the map.
struct LocatedObject {
    const Object* object = nullptr;
    const Layer* layer = nullptr;
    /// Combined with that of the layer's groups.
    LayerStyle style{};

    const Tileset& get_tileset() const { return **layer->get_tileset(); }
    /// In map pixels: it includes the layer's offset.
    Box get_box() const;
    /// Throws `Error` if the layer is locked.
    void check_unlocked() const;
};

/// The equivalent angle in (-180, 180].
double normalize_angle(double degrees);
/// Rounds away the error that `rotate_point` leaves at right angles.
Vec remove_rounding_error(Vec position);
/// The box around all of `objects`.
Box compute_box(std::span<const LocatedObject> objects);

/// A prop's footprint, relative to its position. Empty for other objects.
Rect get_object_footprint(const Object& object, const Tileset& tileset);

/// Chooses the object that a click is meant for. It is the topmost, but a transparent part of a
/// prop yields to an image behind it, and a shape to any smaller object. A shape also takes
/// priority over a larger image in front of it, so that the trigger on a door can be clicked.
class ObjectPicker {
public:
    /// `hit_tolerance` is the distance in pixels within which a shape counts as hit.
    explicit ObjectPicker(double hit_tolerance) : hit_tolerance_(hit_tolerance) {}

    /// Call from the top layer down, with the click in each layer's pixels. Returns true if the
    /// choice is now an object of `layer`.
    bool test_layer(const ObjectLayer& layer, Vec position);
    const Object* get_object() const { return object_; }

private:
    double hit_tolerance_;
    const Object* object_ = nullptr;
    double area_ = 0;
    bool is_opaque_ = false;
};

/// The choice of an `ObjectPicker` on one layer.
const Object* find_object_at(const ObjectLayer& layer, Vec position, double hit_tolerance);

/// Drag handle positions: a box's four corners, or each vertex of a polyline or polygon followed by
/// the midpoint of its next edge.
std::vector<Vec> get_object_handles(const Object& object, const Tileset& tileset);
/// Moving a midpoint handle inserts a vertex.
void move_handle(Object& object, const Tileset& tileset, std::size_t handle_index, Vec destination);
/// Does nothing if `handle_index` is a midpoint, or the shape has its minimum vertex count.
void remove_vertex(Object& object, std::size_t handle_index);

/// The objects that stand on `tiles`: a prop with its foot, and any other with its center. With
/// `includes_larger`, also those that extend more than a tile beyond the bounds of `tiles`.
ObjectRefs find_objects_in(const ObjectLayer& layer, const Projection& projection,
                           const PointSet& tiles, bool includes_larger = false);
/// The objects of `ids` that exist, from the bottom layer up and in list order.
std::vector<LocatedObject> locate_objects(const Map& map, std::span<const ObjectId> ids);

/// Adds `object` to the active layer, which must be an object layer.
ObjectId add_object(EditState& state, Object object);
/// These throw if an object is on a locked layer. The `LocatedObject` is the unchanged one.
void modify_objects(Map& map, std::span<const ObjectId> ids,
                    const std::function<void(Object&, const LocatedObject&)>& change);
void modify_selected_objects(EditState& state, const std::function<void(Object&)>& change);
void remove_objects(Map& map, std::span<const ObjectId> ids);

} // namespace ecotone
