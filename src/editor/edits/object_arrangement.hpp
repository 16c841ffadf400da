#pragma once

#include "editor/edit_state.hpp"
#include "map/collision_world.hpp"

/// Commands on several objects, which may be on different layers.
namespace ecotone {

/// Lines up the objects along `axis`. A `fraction` of 0 aligns their starts, 0.5 their centers and
/// 1 their ends. A single object is aligned to the tiles that it overlaps.
void align_objects(Map& map, std::span<const ObjectId> ids, Axis axis, double fraction);
/// Makes the gaps between the objects equal along `axis`. The first and the last stay.
void distribute_objects(Map& map, std::span<const ObjectId> ids, Axis axis);
/// Rotates the objects clockwise about `pivot`, in map pixels.
void rotate_objects(Map& map, std::span<const ObjectId> ids, Vec pivot, double degrees);
void translate_objects(Map& map, std::span<const ObjectId> ids, Vec offset);
/// Replaces the selected objects by copies on the same layers, moved by `offset` pixels.
void duplicate_selected_objects(EditState& state, Vec offset);

enum class Restacking : std::uint8_t { raise, lower, raise_to_top, lower_to_bottom };

/// Draws the objects in front of, or behind, the next object that they overlap on their layer, or
/// all of them. A layer that sorts by y has no such order, so there the objects move to an adjacent
/// unsorted layer, "NAME (front)" or "NAME (back)", and the opposite command brings them back.
void restack_objects(EditState& state, std::span<const ObjectId> ids, Restacking restacking);

} // namespace ecotone
