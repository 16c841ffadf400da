#pragma once

#include "core/persistent_map.hpp"
#include "map/object.hpp"

#include <functional>

namespace ecotone {

/// Invalidated by any change to the store that holds the objects.
using ObjectRefs = std::vector<std::reference_wrapper<const Object>>;

/// A layer's objects, indexed by id and by position. A copy takes constant time, and an edit takes
/// logarithmic time and memory. The *list order* is by `z_index`, then by id.
class ObjectStore {
public:
    ObjectStore() = default;
    /// Appends each of `objects`.
    explicit ObjectStore(std::vector<Object> objects);

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    const Object* find(ObjectId id) const;
    /// All objects, in list order.
    ObjectRefs get_all() const;
    /// In list order: the props positioned within `prop_reach` pixels of `area`, and the other
    /// objects whose bounds overlap `area`. The search stops after `max_count` objects.
    ObjectRefs find_near(Rect area, int prop_reach, std::size_t max_count = SIZE_MAX) const;
    /// The objects that `other` lacks or has with another value. Skips shared storage.
    ObjectRefs find_differences(const ObjectStore& other) const;
    /// Bytes of memory that this store does not share with `other`.
    std::size_t count_unshared_bytes(const ObjectStore& other) const;

    /// Adds `object` or replaces the one with its id, keeping its `z_index`.
    void set(Object object);
    /// Adds `object` at the end of the list order, by setting its `z_index`.
    void append(Object object);
    /// Does nothing if there is no object `id`.
    void erase(ObjectId id);
    /// Calls `change` on each object in list order. It may change ids.
    void modify_all(const std::function<void(Object&)>& change);

    friend bool operator==(const ObjectStore& a, const ObjectStore& b);

private:
    /// A position in a hierarchy of loose grids. An object is at the lowest level whose cells are
    /// as large as its bounds, in the cell of their top left corner.
    struct SpatialKey {
        int level = 0;
        Point cell{};
        ObjectId id = 0;
        friend auto operator<=>(const SpatialKey&, const SpatialKey&) = default;
    };
    struct SpatialEntry {
        Rect bounds;
        /// Owned by `by_id_`.
        const Object* object = nullptr;
    };

    static SpatialKey make_spatial_key(const Object& object, Rect bounds);

    PersistentMap<ObjectId, CopyOnWrite<Object>> by_id_;
    PersistentMap<SpatialKey, SpatialEntry> by_position_;
    std::size_t size_ = 0;
    /// The highest (`z_index`, id) ever stored.
    std::pair<int, ObjectId> last_order_{};
};

} // namespace ecotone
