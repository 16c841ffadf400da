#include "editor/edits/objects.hpp"
#include "editor/search/object_filter.hpp"
#include "ui/base/property_editor.hpp"
#include "ui/dialogs/tileset_chooser.hpp"
#include "ui/panels/panels.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

void draw_inspector_label(std::string_view name) {
    draw_field_label(name, 4);
}

bool edit_name_and_class(std::string& name, std::string& class_name) {
    draw_inspector_label("Name");
    const bool changed = draw_text_field("##name", name);
    draw_inspector_label("Class");
    return draw_text_field("##class", class_name) || changed;
}

void draw_map_properties(Ui& ui, const char* undo_name, std::span<const Properties* const> items,
                         const PropertyEditApplier& apply_edit) {
    if (const std::optional<PropertyEdit> edit = draw_property_editor(ui, items, apply_edit)) {
        ui.defer_adjust(undo_name, [=](EditState& state) { apply_edit(state, *edit); });
    }
}

using SelectedObjects = std::vector<const Object*>;

/// Draws a field for the member that `get_member` returns, and assigns an edited value to that
/// member of each selected object.
void draw_object_field(Ui& ui, const SelectedObjects& objects, auto get_member, auto draw_field) {
    auto value = get_member(*objects.front());
    const bool has_mixed_values = is_mixed(
        objects, [&](const Object* object) -> decltype(auto) { return get_member(*object); });
    if constexpr (std::same_as<decltype(value), std::string>) {
        value = has_mixed_values ? "" : value;
    }
    if (draw_mixed_field(has_mixed_values, [&] { return draw_field(value); })) {
        ui.defer_adjust("Edit Object", [=](EditState& state) {
            modify_selected_objects(state, [&](Object& object) { get_member(object) = value; });
        });
    }
}

void draw_object_text_field(Ui& ui, const SelectedObjects& objects, const char* label,
                            auto get_member) {
    const ScopeGuard id = push_id(label);
    draw_inspector_label(label);
    draw_object_field(ui, objects, get_member,
                      [](std::string& text) { return draw_text_field("##text", text); });
}

void draw_object_vec_field(Ui& ui, const SelectedObjects& objects, const char* label,
                           Vec Shape::* member, double min_value) {
    draw_inspector_label(label);
    draw_field_pair(label, [&](const char* id, bool is_x) {
        draw_object_field(
            ui, objects,
            [=](auto& object) -> auto& { return object.shape.*member.*(is_x ? &Vec::x : &Vec::y); },
            [&](double& value) {
                const bool changed = draw_number_field(id, value);
                value = std::max(value, min_value);
                return changed;
            });
        return false;
    });
}

/// Shows the fields that all of `objects` have.
void draw_object_fields(Ui& ui, const SelectedObjects& objects) {
    const ScopeGuard id = push_id(objects.front()->id);
    draw_object_text_field(ui, objects, "Name", [](auto& object) -> auto& { return object.name; });
    draw_object_text_field(ui, objects, "Class",
                           [](auto& object) -> auto& { return object.class_name; });
    draw_object_vec_field(ui, objects, "Position", &Shape::position, -HUGE_VAL);
    if (std::ranges::all_of(objects, [](const Object* object) {
            return object->shape.kind == Shape::Kind::rectangle ||
                   object->shape.kind == Shape::Kind::ellipse;
        })) {
        draw_object_vec_field(ui, objects, "Size", &Shape::size, 0);
    }
    if (std::ranges::all_of(objects, [](const Object* object) {
            return object->shape.kind != Shape::Kind::point || object->has_image();
        })) {
        draw_inspector_label("Angle");
        draw_object_field(
            ui, objects, [](auto& object) -> auto& { return object.shape.rotation; },
            [](double& angle) { return draw_number_field("##angle", angle); });
    }
    if (std::ranges::all_of(objects, [](const Object* object) {
            return std::holds_alternative<Text>(object->art);
        })) {
        draw_object_text_field(ui, objects, "Text", [](auto& object) -> auto& {
            return std::get<Text>(object.art).content;
        });
    }
    const std::vector<const Properties*> properties(
        std::from_range,
        objects | std::views::transform([](const Object* object) { return &object->properties; }));
    draw_map_properties(ui, "Edit Object", properties,
                        [](EditState& state, const PropertyEdit& edit) {
                            modify_selected_objects(
                                state, [&](Object& object) { edit.apply_to(object.properties); });
                        });
}

bool edit_outside_terrain(TerrainLayer& layer) {
    std::vector<std::string> names{"edge continues"};
    names.append_range(get_terrain_names(*layer.tileset));
    int selected_index = layer.field.outside_terrain ? *layer.field.outside_terrain + 1 : 0;
    draw_inspector_label("Outside");
    const bool changed = draw_combo_box("##outside", selected_index, names);
    layer.field.outside_terrain =
        selected_index == 0 ? std::nullopt : std::optional(Terrain(selected_index - 1));
    return changed;
}

bool edit_layer(Layer& layer) {
    bool changed = edit_name_and_class(layer.name, layer.class_name);
    if (auto* terrain = layer.as<TerrainLayer>(); terrain != nullptr && !terrain->is_path_layer()) {
        changed |= edit_outside_terrain(*terrain);
    }
    draw_inspector_label("Offset");
    changed |= draw_vec_field("offset", layer.style.offset);
    draw_inspector_label("Parallax");
    changed |= draw_vec_field("parallax", layer.style.parallax);
    draw_inspector_label("Tint");
    changed |= draw_color_field("##tint", layer.style.tint);
    if (auto* image = layer.as<ImageLayer>()) {
        draw_inspector_label("Repeat");
        changed |= ImGui::Checkbox("across", &image->repeat_x);
        ImGui::SameLine();
        changed |= ImGui::Checkbox("down", &image->repeat_y);
    } else if (auto* object_layer = layer.as<ObjectLayer>()) {
        changed |= ImGui::Checkbox("Draw lower objects in front", &object_layer->sort_by_y);
    }
    return changed;
}

void draw_layer_inspector(Ui& ui, Layer layer) {
    const ScopeGuard id = push_id(-layer.id);
    const TilesetPtr* tileset = layer.get_tileset();
    draw_heading(tileset != nullptr ? "Layer, from " + (*tileset)->name : "Layer");
    if (edit_layer(layer)) {
        ui.defer_adjust("Edit Layer", [layer](EditState& next_state) {
            if (Layer* target = next_state.map.find_layer(layer.id)) {
                *target = layer;
            }
        });
    }
    draw_map_properties(ui, "Edit Layer", std::array{&std::as_const(layer).properties},
                        [layer_id = layer.id](EditState& state, const PropertyEdit& edit) {
                            if (Layer* target = state.map.find_layer(layer_id)) {
                                edit.apply_to(target->properties);
                            }
                        });
}

void draw_map_inspector(Ui& ui, Map map) {
    draw_heading("Map");
    draw_inspector_label("Class");
    bool changed = draw_text_field("##class", map.class_name);
    Color background = map.background.value_or(Color{});
    draw_inspector_label("Backdrop");
    if (draw_color_field("##background", background)) {
        // A map without a background starts at alpha 0, so make the picked color opaque.
        background.a = !map.background && background.a == 0 ? 255 : background.a;
        map.background = background.a == 0 ? std::nullopt : std::optional(background);
        changed = true;
    }
    if (changed) {
        ui.defer_adjust("Edit Map", [map](EditState& next_state) { next_state.map = map; });
    }
    draw_map_properties(
        ui, "Edit Map", std::array{&std::as_const(map).properties},
        [](EditState& state, const PropertyEdit& edit) { edit.apply_to(state.map.properties); });
}

} // namespace

void Inspector::update_selection(const EditState& state) {
    if (object_ids_ == state.selected_object_ids && (object_ids_.empty() || map_ == state.map)) {
        return;
    }
    object_ids_ = state.selected_object_ids;
    map_ = object_ids_.empty() ? Map() : state.map;
    const std::vector<LocatedObject> objects = locate_objects(map_, object_ids_);
    representatives_ = choose_representatives(
        SelectedObjects(std::from_range, objects | std::views::transform(&LocatedObject::object)));
    is_locked_ = std::ranges::any_of(
        objects, [](const LocatedObject& located) { return located.style.locked; });
    heading_ = objects.size() != 1
                   ? std::format("{} objects", objects.size())
                   : std::format("{}, object {}",
                                 get_object_kind_name(*objects.front().object,
                                                      objects.front().get_tileset()),
                                 objects.front().object->id);
}

void Inspector::draw(Ui& ui) {
    const EditState& state = ui.editor.get_document().get_state();
    update_selection(state);
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.25F)});
    if (!representatives_.empty()) {
        draw_heading(heading_);
        if (is_locked_) {
            draw_text("The layer is locked.", colors::warning);
        }
        const ScopeGuard enabled = push_enabled(!is_locked_);
        draw_object_fields(ui, {std::from_range,
                                representatives_ | std::views::transform([](const Object& object) {
                                    return &object;
                                })});
        return;
    }
    if (const Layer* layer = state.map.find_layer(state.active_layer_id)) {
        draw_layer_inspector(ui, *layer);
        ImGui::Dummy({0, em(0.4F)});
    }
    draw_map_inspector(ui, state.map);
}

} // namespace ecotone::ui
