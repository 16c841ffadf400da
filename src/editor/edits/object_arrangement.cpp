#include "editor/edits/object_arrangement.hpp"

#include "editor/edits/layers.hpp"
#include "editor/edits/object_copies.hpp"
#include "editor/edits/objects.hpp"

#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace ecotone {
namespace {

using ObjectIdSet = std::unordered_set<ObjectId>;

double Vec::* get_axis_member(Axis axis) {
    return axis == Axis::x ? &Vec::x : &Vec::y;
}

/// The position in `order` of the first unselected object that overlaps an earlier selected one.
std::optional<std::size_t> find_covering_index(const ObjectLayer& layer, const ObjectRefs& order,
                                               const ObjectIdSet& ids) {
    const int prop_reach = compute_prop_reach(*layer.tileset);
    ObjectIdSet overlapping_ids;
    for (std::size_t index = 0; index < order.size(); ++index) {
        const Object& object = order[index];
        if (overlapping_ids.contains(object.id)) {
            return index;
        }
        if (!ids.contains(object.id)) {
            continue;
        }
        const Rect bounds = get_object_bounds(object, *layer.tileset);
        for (const Object& other : layer.objects.find_near(bounds, prop_reach)) {
            // A shape draws nothing in the game, so it does not cover an image.
            if (!ids.contains(other.id) && other.has_image() == object.has_image() &&
                !(get_object_bounds(other, *layer.tileset) & bounds).empty()) {
                overlapping_ids.insert(other.id);
            }
        }
    }
    return std::nullopt;
}

/// Makes `order` the list order of `store`, or its reverse if `direction` is -1. It changes only
/// those z indices that are out of sequence.
void assign_list_order(ObjectStore& store, const ObjectRefs& order, int direction) {
    std::optional<std::pair<int, ObjectId>> previous_key;
    for (const Object& original : order) {
        std::pair key(original.z_index * direction, original.id * direction);
        if (previous_key && key < *previous_key) {
            key.first = previous_key->first + (key.second > previous_key->second ? 0 : 1);
            Object object = original;
            object.z_index = key.first * direction;
            store.set(std::move(object));
        }
        previous_key = key;
    }
}

std::string get_companion_name(const Layer& layer, int direction) {
    return layer.name + (direction > 0 ? " (front)" : " (back)");
}

/// True if `companion` is the unsorted layer that holds the objects raised or lowered from `base`.
bool is_companion_layer(const Layer& companion, const Layer& base, int direction) {
    const auto* base_content = base.as<ObjectLayer>();
    const auto* content = companion.as<ObjectLayer>();
    return base_content != nullptr && content != nullptr && base_content->sort_by_y &&
           !content->sort_by_y && content->tileset == base_content->tileset &&
           companion.style == base.style && companion.name == get_companion_name(base, direction);
}

/// Restacks the selected objects of one layer.
class LayerRestacker {
public:
    LayerRestacker(EditState& state, const ObjectIdSet& ids, Restacking restacking)
        : state_(state), ids_(ids),
          direction_(
              restacking == Restacking::raise || restacking == Restacking::raise_to_top ? 1 : -1),
          goes_to_end_(restacking == Restacking::raise_to_top ||
                       restacking == Restacking::lower_to_bottom) {}

    int get_direction() const { return direction_; }

    void restack_layer(LayerId id) {
        const Layer layer = *state_.map.find_layer(id);
        const ObjectLayer& content = *layer.as<ObjectLayer>();
        ObjectRefs order = content.get_draw_order();
        if (direction_ < 0) {
            std::ranges::reverse(order);
        }
        const std::optional<std::size_t> covering_index = find_covering_index(content, order, ids_);
        const Layer* next_layer = find_next_sibling(id);
        if (content.sort_by_y) {
            const bool has_companion =
                next_layer != nullptr && is_companion_layer(*next_layer, layer, direction_);
            if (covering_index || (has_companion && goes_to_end_)) {
                move_objects(layer, has_companion ? next_layer->id : add_companion_layer(layer));
            }
        } else if ((goes_to_end_ || !covering_index) && next_layer != nullptr &&
                   is_companion_layer(layer, *next_layer, -direction_)) {
            const LayerId base_id = next_layer->id;
            move_objects(layer, base_id);
            remove_if_empty(id);
            if (goes_to_end_) {
                restack_layer(base_id);
            }
        } else if (goes_to_end_ || covering_index) {
            std::ranges::stable_partition(
                std::span(order).first(goes_to_end_ ? order.size() : *covering_index + 1),
                [&](const Object& object) { return !ids_.contains(object.id); });
            assign_list_order(get_store(id), order, direction_);
        }
    }

private:
    ObjectStore& get_store(LayerId id) {
        return state_.map.find_layer(id)->as<ObjectLayer>()->objects;
    }

    const Layer* find_next_sibling(LayerId id) {
        const std::vector<Layer>& siblings = state_.map.get_siblings(id);
        const auto index =
            std::ranges::find(siblings, id, &Layer::id) - siblings.begin() + direction_;
        return index >= 0 && index < std::ssize(siblings) ? &siblings[index] : nullptr;
    }

    LayerId add_companion_layer(const Layer& base) {
        const ObjectLayer& content = *base.as<ObjectLayer>();
        Layer& layer = state_.map.add_layer(get_companion_name(base, direction_),
                                            ObjectLayer{content.tileset, {}, false, content.color});
        layer.style = base.style;
        const LayerId id = layer.id;
        move_layer(state_.map, id, direction_ > 0 ? LayerPlacement::above : LayerPlacement::below,
                   base.id);
        return id;
    }

    /// In an unsorted target, the objects come last in the direction of the command.
    void move_objects(const Layer& source, LayerId target_id) {
        const ObjectLayer target = *state_.map.find_layer(target_id)->as<ObjectLayer>();
        ObjectRefs moved_objects = source.as<ObjectLayer>()->get_draw_order();
        std::erase_if(moved_objects,
                      [&](const Object& object) { return !ids_.contains(object.id); });
        ObjectStore& source_store = get_store(source.id);
        ObjectStore& target_store = get_store(target_id);
        for (const Object& object : moved_objects) {
            source_store.erase(object.id);
            target_store.set(object);
        }
        if (!target.sort_by_y) {
            ObjectRefs order = target.objects.get_all();
            order.insert_range(direction_ > 0 ? order.end() : order.begin(), moved_objects);
            if (direction_ < 0) {
                std::ranges::reverse(order);
            }
            assign_list_order(target_store, order, direction_);
        }
    }

    void remove_if_empty(LayerId id) {
        if (const Layer& layer = *state_.map.find_layer(id);
            get_store(id).empty() && layer.class_name.empty() && layer.properties.empty()) {
            if (state_.active_layer_id == id) {
                state_.active_layer_id = find_next_sibling(id)->id;
            }
            std::erase_if(state_.map.get_siblings(id),
                          [=](const Layer& sibling) { return sibling.id == id; });
        }
    }

    EditState& state_;
    const ObjectIdSet& ids_;
    /// 1 to raise, and -1 to lower.
    int direction_;
    bool goes_to_end_;
};

} // namespace

void align_objects(Map& map, std::span<const ObjectId> ids, Axis axis, double fraction) {
    Box target = compute_box(locate_objects(map, ids));
    if (ids.size() == 1) {
        const Projection projection = map.get_projection();
        const Rect pixels = Rect::from_extremes(target.minimum, target.maximum);
        target = to_box(projection.get_pixel_bounds(projection.get_overlapping_cells(
            {pixels.x, pixels.y, std::max(pixels.width, 1), std::max(pixels.height, 1)})));
    }
    const auto member = get_axis_member(axis);
    modify_objects(map, ids, [&](Object& object, const LocatedObject& located) {
        const Box box = located.get_box();
        const Vec distance =
            target.minimum - box.minimum + (get_box_size(target) - get_box_size(box)) * fraction;
        object.shape.position.*member +=
            fraction == 0.5 ? std::floor(distance.*member + 0.5) : distance.*member;
    });
}

void distribute_objects(Map& map, std::span<const ObjectId> ids, Axis axis) {
    const auto member = get_axis_member(axis);
    std::vector<std::pair<Box, ObjectId>> boxes;
    double total_length = 0;
    for (const LocatedObject& located : locate_objects(map, ids)) {
        boxes.emplace_back(located.get_box(), located.object->id);
        total_length += get_box_size(boxes.back().first).*member;
    }
    if (boxes.size() < 3) {
        return;
    }
    std::ranges::stable_sort(boxes, {},
                             [=](const auto& entry) { return entry.first.get_center().*member; });
    double position = boxes.front().first.minimum.*member;
    const double gap =
        (boxes.back().first.maximum.*member - position - total_length) / double(boxes.size() - 1);
    std::unordered_map<ObjectId, double> distances;
    for (const auto& [box, id] : boxes) {
        distances[id] = std::round(position - box.minimum.*member);
        position += get_box_size(box).*member + gap;
    }
    modify_objects(map, ids, [&](Object& object, const LocatedObject&) {
        object.shape.position.*member += distances[object.id];
    });
}

void rotate_objects(Map& map, std::span<const ObjectId> ids, Vec pivot, double degrees) {
    modify_objects(map, ids, [&](Object& object, const LocatedObject& located) {
        Shape& shape = object.shape;
        const Vec layer_pivot = pivot - located.style.offset;
        shape.position = remove_rounding_error(layer_pivot +
                                               rotate_point(shape.position - layer_pivot, degrees));
        if (shape.kind != Shape::Kind::point || object.has_image()) {
            shape.rotation = normalize_angle(shape.rotation + degrees);
        }
    });
}

void translate_objects(Map& map, std::span<const ObjectId> ids, Vec offset) {
    modify_objects(map, ids, [=](Object& object, const LocatedObject&) {
        object.shape.position = object.shape.position + offset;
    });
}

void duplicate_selected_objects(EditState& state, Vec offset) {
    std::vector<Layer> layers;
    for (const LocatedObject& located : locate_objects(state.map, state.selected_object_ids)) {
        if (layers.empty() || layers.back().id != located.layer->id) {
            layers.push_back({located.layer->id, "", ObjectLayer{*located.layer->get_tileset()}});
        }
        layers.back().as<ObjectLayer>()->objects.set(*located.object);
    }
    state.selected_object_ids.clear();
    paste_objects(state, layers, true, [](Object&, const Tileset&) {});
    translate_objects(state.map, state.selected_object_ids, offset);
}

void restack_objects(EditState& state, std::span<const ObjectId> ids, Restacking restacking) {
    std::vector<LayerId> layer_ids;
    for (const LocatedObject& located : locate_objects(state.map, ids)) {
        if (layer_ids.empty() || layer_ids.back() != located.layer->id) {
            located.check_unlocked();
            layer_ids.push_back(located.layer->id);
        }
    }
    const ObjectIdSet id_set(ids.begin(), ids.end());
    LayerRestacker restacker(state, id_set, restacking);
    // The leading layer comes first, so that no object is restacked twice.
    if (restacker.get_direction() > 0) {
        std::ranges::reverse(layer_ids);
    }
    for (const LayerId id : layer_ids) {
        restacker.restack_layer(id);
    }
}

} // namespace ecotone
