#include "map/object_store.hpp"

#include <bit>
#include <limits>

namespace ecotone {
namespace {

constexpr int lowest = std::numeric_limits<int>::min();
/// A level's cells are 2^level pixels a side.
constexpr int min_level = 8;

bool is_prop(const Object& object) {
    return std::holds_alternative<PropArt>(object.art);
}

/// A prop's size depends on the tileset, so it is indexed by its position alone.
Rect get_index_bounds(const Object& object) {
    static const Tileset no_tileset{};
    return is_prop(object) ? Shape{Shape::Kind::point, object.shape.position}.compute_bounds()
                           : get_object_bounds(object, no_tileset);
}

std::pair<int, ObjectId> get_order(const Object& object) {
    return {object.z_index, object.id};
}

ObjectRefs sort_in_list_order(ObjectRefs objects) {
    if (!std::ranges::is_sorted(objects, {}, get_order)) {
        std::ranges::sort(objects, {}, get_order);
    }
    return objects;
}

} // namespace

ObjectStore::ObjectStore(std::vector<Object> objects) {
    for (Object& object : objects) {
        append(std::move(object));
    }
}

const Object* ObjectStore::find(ObjectId id) const {
    const CopyOnWrite<Object>* object = by_id_.find(id);
    return object != nullptr ? &**object : nullptr;
}

ObjectRefs ObjectStore::get_all() const {
    ObjectRefs objects;
    objects.reserve(size_);
    by_id_.visit_from(lowest, [&](ObjectId, const CopyOnWrite<Object>& object) {
        objects.emplace_back(*object);
        return true;
    });
    return sort_in_list_order(std::move(objects));
}

ObjectRefs ObjectStore::find_near(Rect area, int prop_reach, std::size_t max_count) const {
    const Rect prop_area = area.get_expanded(prop_reach);
    ObjectRefs objects;
    // A skip scan: an entry outside the searched cells restarts it at the next key inside them.
    std::optional<SpatialKey> next_key;
    const auto visit = [&](const SpatialKey& key, const SpatialEntry& entry) {
        const auto [level, cell, id] = key;
        const Rect cells =
            Rect::from_corners({(prop_area.x >> level) - 1, (prop_area.y >> level) - 1},
                               {prop_area.get_right() >> level, prop_area.get_bottom() >> level});
        if (cell.y >= cells.get_bottom()) {
            next_key = {level + 1, {lowest, lowest}, lowest};
        } else if (!cells.contains(cell)) {
            const int row = std::max(cell.y + (cell.x < cells.x ? 0 : 1), cells.y);
            next_key = {level, {cells.x, row}, lowest};
        } else if (!(entry.bounds & prop_area).empty() &&
                   (!(entry.bounds & area).empty() || is_prop(*entry.object))) {
            objects.emplace_back(*entry.object);
        }
        return !next_key && objects.size() < max_count;
    };
    for (next_key.emplace(); next_key && !area.empty();) {
        by_position_.visit_from(*std::exchange(next_key, std::nullopt), visit);
    }
    return sort_in_list_order(std::move(objects));
}

ObjectRefs ObjectStore::find_differences(const ObjectStore& other) const {
    ObjectRefs objects;
    by_id_.for_each_difference(other.by_id_, [&](ObjectId, const CopyOnWrite<Object>& object) {
        objects.emplace_back(*object);
    });
    return objects;
}

std::size_t ObjectStore::count_unshared_bytes(const ObjectStore& other) const {
    std::size_t byte_count = by_id_.count_unshared_bytes(other.by_id_) +
                             by_position_.count_unshared_bytes(other.by_position_);
    for (const Object& object : find_differences(other)) {
        byte_count += count_bytes(object);
    }
    return byte_count;
}

void ObjectStore::set(Object object) {
    if (const Object* existing = find(object.id); existing != nullptr && *existing == object) {
        return;
    }
    erase(object.id);
    const CopyOnWrite stored(std::move(object));
    const Rect bounds = get_index_bounds(*stored);
    by_id_.insert_or_assign(stored->id, stored);
    by_position_.insert_or_assign(make_spatial_key(*stored, bounds), {bounds, &*stored});
    last_order_ = std::max(last_order_, get_order(*stored));
    ++size_;
}

void ObjectStore::append(Object object) {
    const auto [last_z_index, last_id] = last_order_;
    object.z_index = object.id > last_id ? last_z_index : last_z_index + 1;
    set(std::move(object));
}

void ObjectStore::erase(ObjectId id) {
    if (const Object* object = find(id)) {
        by_position_.erase(make_spatial_key(*object, get_index_bounds(*object)));
        by_id_.erase(id);
        --size_;
    }
}

void ObjectStore::modify_all(const std::function<void(Object&)>& change) {
    std::vector<ObjectId> old_ids;
    std::vector<Object> changed_objects;
    for (const Object& original : get_all()) {
        Object object = original;
        change(object);
        if (object != original) {
            old_ids.push_back(original.id);
            changed_objects.push_back(std::move(object));
        }
    }
    for (const ObjectId id : old_ids) {
        erase(id);
    }
    for (Object& object : changed_objects) {
        set(std::move(object));
    }
}

ObjectStore::SpatialKey ObjectStore::make_spatial_key(const Object& object, Rect bounds) {
    const auto extent = unsigned(std::max(bounds.width, bounds.height));
    const int level = std::max(std::bit_width(extent), min_level);
    return {level, {bounds.x >> level, bounds.y >> level}, object.id};
}

bool operator==(const ObjectStore& a, const ObjectStore& b) {
    return a.size_ == b.size_ && a.find_differences(b).empty();
}

} // namespace ecotone
