#pragma once

#include "editor/edit_state.hpp"

/// Copying objects, with the references in their properties.
namespace ecotone {

/// Gives the objects of `copy` ids that `state.map` lacks, and makes each reference within `copy`
/// follow its target. If `copy` is from this map, an object keeps an id that is free, so that
/// references to it survive a cut and paste. Otherwise references to objects outside `copy` are
/// cleared. Returns true if any was.
bool assign_ids_to_copy(Layer& copy, EditState& state, bool is_from_this_map);

/// Adds the objects of each of `layers` to the layer that has its id, as one copy, and adds them to
/// the selection. `place` gives each its position. Returns the result of `assign_ids_to_copy`.
bool paste_objects(EditState& state, std::span<const Layer> layers, bool is_from_this_map,
                   const std::function<void(Object&, const Tileset&)>& place);

/// Calls `visit` with the id in each object property, including the members of classes.
template <class PropertyList>
void visit_object_references(PropertyList& properties, const auto& visit) {
    for (auto& property : properties) {
        if (auto* reference = std::get_if<ObjectValue>(&property.value)) {
            visit(reference->id);
        } else if (auto* members = std::get_if<Properties>(&property.value)) {
            visit_object_references(*members, visit);
        }
    }
}

} // namespace ecotone
