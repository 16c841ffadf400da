#include "editor/edits/object_copies.hpp"

#include "map/ids.hpp"

#include <ranges>
#include <unordered_map>

namespace ecotone {

bool assign_ids_to_copy(Layer& copy, EditState& state, bool is_from_this_map) {
    Map subtree{.layers = {copy}};
    std::unordered_map<ObjectId, ObjectId> new_ids;
    subtree.for_each_layer([&](const Layer& layer) {
        const auto* object_layer = layer.as<ObjectLayer>();
        for (const Object& object : object_layer ? object_layer->objects.get_all() : ObjectRefs{}) {
            ObjectId& id = new_ids[object.id] = object.id;
            if (!is_from_this_map || state.map.find_object(id) != nullptr) {
                do {
                    id = allocate_object_id(state.map, state.next_object_id);
                } while (subtree.find_object(id) != nullptr);
            }
        }
    });
    bool has_cleared_reference = false;
    const auto redirect = [&](ObjectId& id) {
        if (const auto entry = new_ids.find(id); entry != new_ids.end()) {
            id = entry->second;
        } else if (!is_from_this_map && id != 0) {
            id = 0;
            has_cleared_reference = true;
        }
    };
    subtree.for_each_layer([&](Layer& layer) {
        visit_object_references(layer.properties, redirect);
        if (auto* object_layer = layer.as<ObjectLayer>()) {
            ObjectStore objects;
            for (Object object : object_layer->objects.get_all()) {
                redirect(object.id);
                visit_object_references(object.properties, redirect);
                objects.append(std::move(object));
            }
            object_layer->objects = std::move(objects);
        }
    });
    copy = std::move(subtree.layers.front());
    return has_cleared_reference;
}

bool paste_objects(EditState& state, std::span<const Layer> layers, bool is_from_this_map,
                   const std::function<void(Object&, const Tileset&)>& place) {
    Layer copy{.content = Group{{layers.begin(), layers.end()}}};
    const bool has_cleared_references = assign_ids_to_copy(copy, state, is_from_this_map);
    for (const auto& [original, layer] : std::views::zip(layers, copy.as<Group>()->layers)) {
        ObjectLayer& target = *state.map.find_layer(layer.id)->as<ObjectLayer>();
        for (Object object : layer.as<ObjectLayer>()->objects.get_all()) {
            place(object, *target.tileset);
            state.selected_object_ids.push_back(object.id);
            // An object that was cut keeps its id, and with it its position in the list order.
            if (const Object* cut_object = original.as<ObjectLayer>()->objects.find(object.id)) {
                object.z_index = cut_object->z_index;
                target.objects.set(std::move(object));
            } else {
                target.objects.append(std::move(object));
            }
        }
    }
    return has_cleared_references;
}

} // namespace ecotone
