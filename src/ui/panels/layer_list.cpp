#include "ui/panels/panels.hpp"

#include <cstring>
#include <ranges>

namespace ecotone::ui {
namespace {

/// In ImGui's state storage: the id of the layer that the list last scrolled to.
constexpr ImGuiID shown_layer_key = 1;

Icon get_layer_icon(const Layer& layer) {
    constexpr std::array icons{icon.terrain, icon.road,   icon.tiles,
                               icon.image,   icon.marker, icon.folder};
    return icons[std::size_t(get_layer_kind(layer.content))];
}

void handle_layer_drag_drop(Ui& ui, const Layer& layer, Rect row) {
    if (ImGui::BeginDragDropSource()) {
        const ScopeGuard source(ImGui::EndDragDropSource);
        ImGui::SetDragDropPayload("layer", &layer.id, sizeof layer.id);
        draw_text(layer.name);
    }
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    const ScopeGuard target(ImGui::EndDragDropTarget);
    const ImGuiPayload* payload =
        ImGui::AcceptDragDropPayload("layer", ImGuiDragDropFlags_AcceptPeekOnly);
    if (payload == nullptr) {
        return;
    }
    const float relative_y = (ImGui::GetMousePos().y - float(row.y)) / float(row.height);
    const LayerPlacement placement = layer.as<Group>() != nullptr && relative_y > 0.3F
                                         ? LayerPlacement::inside
                                     : relative_y < 0.5F ? LayerPlacement::above
                                                         : LayerPlacement::below;
    const int edge_y = placement == LayerPlacement::above ? row.y : row.get_bottom() - 2;
    stroke_rect(placement == LayerPlacement::inside ? row : Rect{row.x, edge_y, row.width, 2},
                colors::accent);
    if (payload->IsDelivery()) {
        LayerId dragged_id = 0;
        std::memcpy(&dragged_id, payload->Data, sizeof dragged_id);
        ui.defer_edit("Move Layer", [=, id = layer.id](EditState& state) {
            move_layer(state.map, dragged_id, placement, id);
        });
    }
}

void draw_layer_toggle(Ui& ui, const Layer& layer, Icon glyph, const std::string& action,
                       bool LayerStyle::* flag, bool is_highlighted) {
    ImGui::SameLine(0, 0);
    const float side_length = ImGui::GetFrameHeight();
    if (ImGui::InvisibleButton(action.c_str(), {side_length, side_length})) {
        ui.defer_edit(action, [id = layer.id, flag](EditState& state) {
            LayerStyle& style = state.map.find_layer(id)->style;
            style.*flag = !(style.*flag);
        });
    }
    draw_text_in_rect(get_item_rect(), glyph.to_utf8(),
                      is_highlighted           ? colors::warning
                      : ImGui::IsItemHovered() ? colors::text
                                               : with_alpha(colors::text, 110),
                      0.5F);
    draw_tooltip(action);
}

void draw_layer_row(Ui& ui, const ResolvedLayer& resolved, bool is_active) {
    const Layer& layer = *resolved.layer;
    const ScopeGuard id = push_id(layer.id);
    const float height = ImGui::GetFrameHeight();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::InvisibleButton("row", {width - 2 * height, height});
    const Rect row =
        Rect::from_origin_size(get_item_rect().get_origin(), {int(width), int(height)});
    if (is_active || ImGui::IsItemHovered()) {
        fill_rect(row, is_active ? colors::selected : colors::field, em(0.25F));
    }
    // Scrolls once to each newly active layer.
    if (int& shown_id = *ImGui::GetStateStorage()->GetIntRef(shown_layer_key);
        is_active && std::exchange(shown_id, layer.id) != layer.id && !ImGui::IsItemVisible()) {
        ImGui::SetScrollHereY();
    }
    const int indent = int(em(0.4F + 0.8F * float(resolved.depth)));
    draw_text_in_rect({row.x + indent, row.y, get_item_rect().width - indent, row.height},
                      get_layer_icon(layer).make_label(layer.name),
                      resolved.style.visible ? colors::text : colors::dim);
    if (ImGui::IsItemClicked() || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        ui.defer_action([&ui, id = layer.id] { select_layer(ui.editor, id); });
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        ui.defer_command("Rename Layer…");
    }
    handle_layer_drag_drop(ui, layer, row);
    if (ImGui::BeginPopupContextItem("menu")) {
        const ScopeGuard popup(ImGui::EndPopup);
        draw_menu(ui, "Layer");
    }
    const LayerStyle& style = layer.style;
    draw_layer_toggle(ui, layer, style.locked ? icon.lock : icon.lock_open,
                      style.locked ? "Unlock Layer" : "Lock Layer", &LayerStyle::locked,
                      style.locked);
    draw_layer_toggle(ui, layer, style.visible ? icon.eye : icon.eye_off,
                      style.visible ? "Hide Layer" : "Show Layer", &LayerStyle::visible,
                      !style.visible);
}

/// Draws the topmost layer first, and each group before its children.
void draw_layer_rows(Ui& ui, const std::vector<Layer>& layers, const LayerStyle& parent_style,
                     int depth) {
    for (const Layer& layer : std::views::reverse(layers)) {
        const LayerStyle style = layer.style.combine_with(parent_style);
        draw_layer_row(ui, {&layer, style, depth},
                       layer.id == ui.editor.get_document().get_state().active_layer_id);
        if (const auto* group = layer.as<Group>()) {
            draw_layer_rows(ui, group->layers, style, depth + 1);
        }
    }
}

} // namespace

void draw_layer_list(Ui& ui) {
    const EditState& state = ui.editor.get_document().get_state();
    {
        const ScopeGuard rows = begin_child("rows", {0, -ImGui::GetFrameHeightWithSpacing()});
        const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.5F), 0});
        draw_layer_rows(ui, state.map.layers, {}, 0);
    }
    if (draw_icon_button(icon.plus, "New Layer")) {
        ImGui::OpenPopup("new");
    }
    if (ImGui::BeginPopup("new")) {
        const ScopeGuard popup(ImGui::EndPopup);
        draw_menu(ui, "Layer/New");
    }
    for (const auto& [glyph, command] : {std::pair(icon.copy, "Duplicate Layer"),
                                         {icon.arrow_up, "Raise Layer"},
                                         {icon.arrow_down, "Lower Layer"},
                                         {icon.trash, "Delete Layer"}}) {
        ImGui::SameLine(0, 0);
        ui.draw_command_button(glyph, command);
    }
    if (const Layer* layer = state.map.find_layer(state.active_layer_id)) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        double percent = layer->style.opacity * 100;
        if (draw_slider("##opacity", percent, 0, 100, "%.0f%%")) {
            ui.defer_adjust("Opacity", [percent](EditState& next_state) {
                next_state.map.find_layer(next_state.active_layer_id)->style.opacity =
                    percent / 100;
            });
        }
        draw_tooltip("Opacity");
    }
}

} // namespace ecotone::ui
