#include "core/limits.hpp"
#include "editor/edits/map_transform.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace ecotone::ui {
namespace {

class ResizeDialog : public Dialog {
public:
    explicit ResizeDialog(Size size) : Dialog("Resize Map", 22), old_size_(size), new_size_(size) {}

    void draw(Ui& ui) override {
        draw_field_label("Size in tiles");
        focus_next_field();
        draw_size_field("size", new_size_, 1, limits::max_map_side);
        draw_field_label("Anchor");
        draw_anchors();
        draw_paragraph("Terrain continues into new room. Objects are kept, even outside the map.",
                       colors::dim);
        if (draw_footer(ui, "Resize")) {
            ui.defer_action([&ui, area = get_resize_area(old_size_, new_size_, anchor_)] {
                ui.editor.edit_async("Resize Map", [area](EditState& state, const Progress&) {
                    resize_map(state.map, area);
                    state.select_tiles({});
                });
            });
            close();
        }
    }

private:
    void draw_anchors() {
        ImGui::BeginGroup();
        const ScopeGuard group(ImGui::EndGroup);
        const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.125F), em(0.125F)});
        for_each_point({0, 0, 3, 3}, [&](Point position) {
            const ScopeGuard id = push_id(position.y * 3 + position.x);
            const ScopeGuard color_scope =
                push_color(ImGuiCol_Button, position == anchor_ ? colors::accent : colors::field);
            if (position.x > 0) {
                ImGui::SameLine();
            }
            anchor_ = ImGui::Button("##anchor", {em(1.75F), em(1.75F)}) ? position : anchor_;
        });
    }

    Size old_size_;
    Size new_size_;
    Point anchor_{1, 1};
};

} // namespace

void show_resize_dialog(Ui& ui) {
    ui.open_dialog<ResizeDialog>(ui.editor.get_document().get_map().size);
}

} // namespace ecotone::ui
