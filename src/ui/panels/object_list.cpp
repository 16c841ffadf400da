#include "ui/panels/object_list.hpp"

#include "core/text.hpp"
#include "editor/active_tool.hpp"
#include "editor/pointer_input.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {

void reveal_box(Editor& editor, Box box) {
    Camera& camera = editor.get_document().camera;
    const Rect view = camera.get_visible_rect();
    const Vec center = box.get_center();
    const Rect inner_view = view.get_expanded(-std::min(view.width, view.height) / 16);
    if ((inner_view & Rect::from_extremes(center, center + Vec{1, 1})).empty()) {
        camera.center_on(center);
    }
}

void reveal_object(Editor& editor, ObjectId id) {
    const auto objects = locate_objects(editor.get_document().get_map(), std::array{id});
    if (!objects.empty()) {
        reveal_box(editor, objects.front().get_box());
        select_objects(editor, {id});
    }
}

void ObjectList::draw(Ui& ui) {
    const EditState& state = ui.editor.get_document().get_state();
    if (std::exchange(needs_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    draw_text_field("##query", query_, "Name, class, prop or property");
    filter_.update(state.map, query_);

    draw_label(format_count(std::int64_t(filter_.size()), "object"));
    align_right(em(5.5F));
    if (const ScopeGuard enabled = push_enabled(filter_.size() > 0);
        ImGui::Button("Select All", {em(5.5F), 0})) {
        ui.defer_action([&ui, ids = filter_.get_ids()] { select_objects(ui.editor, ids); });
    }

    const ScopeGuard child = begin_child("objects");
    const float row_height = em(1.125F) + ImGui::GetStyle().ItemSpacing.y;
    if (selection_ != state.selected_object_ids) {
        selection_ = state.selected_object_ids;
        selected_ids_ = {selection_.begin(), selection_.end()};
        // Scroll to an object that was selected on the canvas.
        const auto index =
            selection_.size() == 1 ? filter_.find_index(selection_.front()) : std::nullopt;
        const float y = float(index.value_or(0)) * row_height;
        if (index && (y < ImGui::GetScrollY() - row_height ||
                      y > ImGui::GetScrollY() + ImGui::GetWindowHeight())) {
            ImGui::SetScrollY(y - ImGui::GetWindowHeight() / 2);
        }
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(int(filter_.size()), row_height); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            draw_row(ui, std::size_t(index));
        }
    }
}

void ObjectList::draw_row(Ui& ui, std::size_t index) {
    const ObjectId id = filter_.get_id(index);
    const LocatedObject located =
        locate_objects(ui.editor.get_document().get_map(), std::array{id}).front();
    const Object& object = *located.object;
    const std::string label = get_object_label(object, located.get_tileset());
    const std::string kind = object.class_name.empty() || object.name.empty()
                                 ? get_object_kind_name(object, located.get_tileset())
                                 : object.class_name;
    const Point tile =
        ui.editor.get_document().get_map().get_projection().get_cell_at(object.shape.position);
    const std::string position = std::format("{}, {}", tile.x, tile.y);
    const ScopeGuard id_scope = push_id(id);
    if (draw_list_item(label, selected_ids_.contains(id), kind != label ? kind : position)) {
        handle_click(ui, index);
    }
    draw_tooltip(label, {},
                 std::format("Object {} on {}, at {}", id, located.layer->name, position));
}

void ObjectList::handle_click(Ui& ui, std::size_t index) {
    const ObjectId id = filter_.get_id(index);
    std::vector<ObjectId> ids = selection_;
    if (ui.editor.get_document().reference_picker) {
        ui.defer_action([&ui, id] { finish_reference_picking(ui.editor, id); });
        return;
    }
    if (ImGui::GetIO().KeyShift) {
        const auto [first, last] =
            std::minmax({std::min(anchor_index_, filter_.size() - 1), index});
        ids.assign_range(
            std::views::iota(first, last + 1) |
            std::views::transform([&](std::size_t row) { return filter_.get_id(row); }));
    } else if (!ImGui::GetIO().KeyCtrl) {
        anchor_index_ = index;
        ui.defer_action([&ui, id] { reveal_object(ui.editor, id); });
        return;
    } else if (std::erase(ids, id) == 0) {
        ids.push_back(id);
    }
    ui.defer_action([&ui, ids] { select_objects(ui.editor, ids); });
}

} // namespace ecotone::ui
