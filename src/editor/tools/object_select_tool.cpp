#include "editor/tools/object_select_tool.hpp"

#include "editor/edits/object_arrangement.hpp"
#include "editor/edits/objects.hpp"
#include "editor/tools/apply.hpp"

#include <numbers>
#include <ranges>

namespace ecotone {
namespace {

/// The vector that converts the active layer's pixels to those of a layer with `style`.
Vec get_layer_shift(const EditTransaction& transaction, const LayerStyle& style) {
    return transaction.camera.get_layer_origin(transaction.base_state.get_active_style()) -
           transaction.camera.get_layer_origin(style);
}

/// The visible, unlocked object layers from the top down. Without `selects_all_layers`, the active
/// layer is first.
std::vector<ResolvedLayer> get_selectable_layers(const EditTransaction& transaction) {
    const EditState& state = transaction.base_state;
    const auto is_active = [&](const ResolvedLayer& resolved) {
        return resolved.layer->id == state.active_layer_id;
    };
    std::vector<ResolvedLayer> layers = state.map.flatten_layers();
    std::erase_if(layers, [](const ResolvedLayer& resolved) {
        return resolved.layer->as<ObjectLayer>() == nullptr || !resolved.style.visible ||
               resolved.style.locked;
    });
    std::ranges::reverse(layers);
    if (!transaction.toolbox.constraints.selects_all_layers) {
        std::ranges::stable_partition(layers, is_active);
    }
    return layers;
}

/// Returns false if the press did not hit a handle.
bool try_drag_handle(EditTransaction& transaction, const DragState& drag) {
    const EditState& state = transaction.base_state;
    if (state.selected_object_ids.size() != 1) {
        return false;
    }
    for (const LocatedObject& selected : locate_objects(state.map, state.selected_object_ids)) {
        const Vec shift = get_layer_shift(transaction, selected.style);
        const std::vector<Vec> handles =
            get_object_handles(*selected.object, selected.get_tileset());
        const auto get_distance = [&](Vec handle) {
            return (handle - drag.start - shift).get_length();
        };
        const auto nearest = std::ranges::min_element(handles, {}, get_distance);
        if (nearest == handles.end() || get_distance(*nearest) > drag.hit_tolerance) {
            continue;
        }
        transaction.state.check_editable();
        const auto handle_index = std::size_t(nearest - handles.begin());
        modify_selected_objects(transaction.state, [&](Object& object) {
            if (drag.start_modifiers.ctrl) {
                remove_vertex(object, handle_index);
            } else if (drag.current != drag.start) {
                move_handle(object, selected.get_tileset(), handle_index,
                            transaction.snap_position(drag.current + shift));
            }
        });
        return true;
    }
    return false;
}

/// Turns in steps of 15 degrees, or of one with Ctrl. Returns false if the press missed the handle.
bool try_drag_rotation_handle(EditTransaction& transaction, const DragState& drag) {
    EditState& state = transaction.state;
    const Vec origin = transaction.camera.get_layer_origin(state.get_active_style());
    const auto handle = find_rotation_handle(state, transaction.camera, drag.hit_tolerance);
    if (!handle || (handle->position - drag.start - origin).get_length() > drag.hit_tolerance) {
        return false;
    }
    const auto get_angle = [&](Vec position) {
        const Vec arm = position + origin - handle->pivot;
        return std::atan2(arm.y, arm.x) * 180 / std::numbers::pi;
    };
    const double step = drag.modifiers.ctrl ? 1 : 15;
    const double degrees =
        std::round((get_angle(drag.current) - get_angle(drag.start)) / step) * step;
    if (degrees != 0) {
        state.check_editable();
        rotate_objects(
            state.map, state.selected_object_ids,
            compute_box(locate_objects(state.map, state.selected_object_ids)).get_center(),
            degrees);
    }
    return true;
}

std::optional<LocatedObject> pick_object(const EditTransaction& transaction,
                                         const DragState& drag) {
    ObjectPicker picker(drag.hit_tolerance);
    std::optional<LocatedObject> hit;
    for (const auto& [layer, style, depth] : get_selectable_layers(transaction)) {
        if (picker.test_layer(*layer->as<ObjectLayer>(),
                              drag.start + get_layer_shift(transaction, style))) {
            hit = {picker.get_object(), layer, style};
        }
    }
    return hit;
}

void select_in_marquee(EditTransaction& transaction, const DragState& drag) {
    const Rect area =
        Rect::from_corners(drag.start.floor_to_point(), drag.current.floor_to_point());
    transaction.marquee =
        Shape{.position = Vec::from_point(area.get_origin()), .size = Vec::from_size(area.size())};
    std::vector<ObjectId>& ids = transaction.state.selected_object_ids;
    if (!drag.start_modifiers.shift) {
        transaction.state.clear_selection();
    }
    for (const auto& [layer, style, depth] : get_selectable_layers(transaction)) {
        if (drag.current == drag.start || (!transaction.toolbox.constraints.selects_all_layers &&
                                           layer->id != transaction.state.active_layer_id)) {
            continue;
        }
        const ObjectLayer& content = *layer->as<ObjectLayer>();
        const Rect layer_area =
            area.get_translated(get_layer_shift(transaction, style).round_to_point());
        for (const Object& object : content.find_objects_near(layer_area)) {
            const Rect bounds = get_object_bounds(object, *content.tileset);
            if (!(bounds & layer_area).empty()) {
                ids.push_back(object.id);
            }
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

} // namespace

std::optional<RotationHandle> find_rotation_handle(const EditState& state, const Camera& camera,
                                                   double hit_tolerance) {
    constexpr std::size_t max_object_count = 1'000;
    if (state.selected_object_ids.size() > max_object_count) {
        return std::nullopt;
    }
    const std::vector<LocatedObject> objects = locate_objects(state.map, state.selected_object_ids);
    const Box box = compute_box(objects);
    if (get_box_size(box) == Vec{}) {
        return std::nullopt;
    }
    const LayerStyle& style = objects.front().style;
    const Vec parallax_shift = camera.get_layer_origin(style) - style.offset;
    return RotationHandle{Vec{box.maximum.x, box.minimum.y} + Vec{2, -2} * hit_tolerance +
                              parallax_shift,
                          box.get_center() + parallax_shift};
}

void tools::apply_object_select(EditTransaction& transaction, const DragState& drag) {
    if (drag.is_hover || try_drag_handle(transaction, drag) ||
        try_drag_rotation_handle(transaction, drag)) {
        return;
    }
    const std::optional<LocatedObject> hit = pick_object(transaction, drag);
    if (!hit) {
        select_in_marquee(transaction, drag);
        return;
    }
    EditState& state = transaction.state;
    std::vector<ObjectId>& selected = state.selected_object_ids;
    state.active_layer_id = hit->layer->id;
    if (drag.start_modifiers.shift) {
        if (std::erase(selected, hit->object->id) == 0) {
            selected.push_back(hit->object->id);
        }
        return;
    }
    const Vec drag_delta = drag.current - drag.start;
    const bool is_click = drag_delta.get_length() <= drag.hit_tolerance / 2;
    if (is_click || !std::ranges::contains(selected, hit->object->id)) {
        selected = {hit->object->id};
    }
    if (!is_click) {
        const Vec position = hit->object->shape.position;
        const Vec offset = transaction.snap_position(position + drag_delta) - position;
        drag.start_modifiers.ctrl ? duplicate_selected_objects(state, offset)
                                  : translate_objects(state.map, selected, offset);
    }
}

} // namespace ecotone
