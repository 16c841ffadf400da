#include "editor/object_index.hpp"

#include "editor/edits/object_copies.hpp"

namespace ecotone {

void ObjectIndex::update(const Map& map) {
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const auto* layer = resolved.layer->as<ObjectLayer>();
        if (layer == nullptr) {
            continue;
        }
        auto& [all_objects, indexed_objects, referrers] = layers_[resolved.layer->id];
        for (const Object& object : all_objects.find_differences(layer->objects)) {
            indexed_objects.erase(object.id);
            referrers.erase(object.id);
        }
        for (const Object& object : layer->objects.find_differences(all_objects)) {
            if (!object.has_image() || !object.name.empty()) {
                indexed_objects.set(object);
            }
            visit_object_references(object.properties, [&](ObjectId id) {
                if (id != 0) {
                    referrers.set(object);
                }
            });
        }
        all_objects = layer->objects;
    }
    const auto is_removed = [&](const auto& entry) {
        const Layer* layer = map.find_layer(entry.first);
        return layer == nullptr || layer->get_kind() != LayerKind::object;
    };
    std::erase_if(layers_, is_removed);
}

} // namespace ecotone
