#pragma once

#include "map/map.hpp"

namespace ecotone {

/// Gives a new id to each of `ids` that is 0 or repeats an earlier one, as happens in old or merged
/// files. Afterwards `next_id` exceeds them all.
void make_ids_unique(std::span<int* const> ids, int& next_id);

/// Returns the first id from `next_id` on that no object of `map` has, and advances `next_id`.
ObjectId allocate_object_id(const Map& map, ObjectId& next_id);

/// Allocates from the map's own counter, so that equal inputs give equal files.
inline ObjectId allocate_object_id(Map& map) {
    return allocate_object_id(map, map.next_object_id);
}

/// A random start for an editing session's ids, so that other maps and branches use other ids.
ObjectId make_random_object_id();

} // namespace ecotone
