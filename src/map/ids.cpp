#include "map/ids.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <format>
#include <random>
#include <unordered_set>

namespace ecotone {

void make_ids_unique(std::span<int* const> ids, int& next_id) {
    next_id = std::max(next_id, 1);
    for (const int* id : ids) {
        next_id = std::max(next_id, *id + 1);
    }
    for (std::unordered_set<int> used_ids{0}; int* id : ids) {
        *id = used_ids.insert(*id).second ? *id : next_id++;
    }
    if (next_id > limits::max_id) {
        throw Error(std::format("has no ids left: they must stay below {}", limits::max_id));
    }
}

ObjectId allocate_object_id(const Map& map, ObjectId& next_id) {
    ObjectId id = 0;
    do {
        id = next_id < limits::max_id - 1 ? next_id : 1;
        next_id = id + 1;
    } while (map.find_object(id) != nullptr);
    return id;
}

ObjectId make_random_object_id() {
    std::random_device random_device;
    return std::uniform_int_distribution(1, limits::max_id / 2)(random_device);
}

} // namespace ecotone
