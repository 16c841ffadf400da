#include "ui/file_actions.hpp"
#include "ui/panels/panels.hpp"

namespace ecotone::ui {
namespace {

void draw_tab(Ui& ui, Document& document, Size size) {
    const bool is_current = &document == ui.editor.get_current_document();
    const bool clicked = ImGui::InvisibleButton("tab", to_imvec2(Vec::from_size(size)));
    const Rect tab = get_item_rect();
    const Rect close_rect{tab.get_right() - tab.height, tab.y, tab.height, tab.height};
    const bool is_hovered = ImGui::IsItemHovered();
    const bool is_close_hovered =
        is_hovered && close_rect.contains(to_vec(ImGui::GetMousePos()).floor_to_point());
    draw_tooltip(is_close_hovered ? "Close" : to_utf8(document.get_path()));
    if ((clicked && is_close_hovered) || ImGui::IsItemClicked(ImGuiMouseButton_Middle)) {
        ui.defer_action([&ui, &document] { close_document(ui, document); });
    } else if (clicked) {
        ui.defer_action([&ui, &document] { ui.editor.activate_document(document); });
    }
    if (is_current) {
        fill_rect(tab, colors::panel);
        fill_rect({tab.x, tab.y, tab.width, int(em(0.125F))}, colors::accent);
    }
    const int margin = int(em(0.75F));
    draw_text_in_rect({tab.x + margin, tab.y, close_rect.x - tab.x - margin, tab.height},
                      document.get_name(), is_current || is_hovered ? colors::text : colors::dim);
    if (document.is_modified() && !is_close_hovered) {
        const Vec center =
            Vec::from_point(close_rect.get_origin()) + Vec::from_size(close_rect.size()) / 2;
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imvec2(center), em(0.25F),
                                                    to_imu32(colors::text));
    } else if (is_current || is_hovered) {
        draw_text_in_rect(close_rect, icon.close.to_utf8(),
                          is_close_hovered ? colors::text : colors::dim, 0.5F);
    }
}

} // namespace

void draw_tab_bar(Ui& ui, Rect screen_rect) {
    const ScopeGuard window = begin_panel("tabs", screen_rect, colors::bar, {});
    std::list<Document>& documents = ui.editor.get_documents();
    const int max_tab_width =
        std::max((screen_rect.width - screen_rect.height) / int(documents.size()), 1);
    for (int index = 0; Document& document : documents) {
        const ScopeGuard id = push_id(index++);
        const int width = int(std::min(measure_text_width(document.get_name()), em(14)) + em(1)) +
                          screen_rect.height;
        draw_tab(ui, document, {std::min(width, max_tab_width), screen_rect.height});
        ImGui::SameLine(0, 0);
    }
    ImGui::SetCursorPosY((float(screen_rect.height) - ImGui::GetFrameHeight()) / 2);
    ui.draw_command_button(icon.plus, "New Map…");
}

} // namespace ecotone::ui
