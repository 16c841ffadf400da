#include "ui/panels/panels.hpp"

namespace ecotone::ui {

void draw_welcome_screen(Ui& ui, Rect screen_rect) {
    const ScopeGuard window = begin_panel("welcome", screen_rect, colors::backdrop, {});
    const float width = em(30);
    ImGui::SetCursorPos({(float(screen_rect.width) - width) / 2, float(screen_rect.height) / 8});
    const ScopeGuard column = begin_child("column", {width, 0});
    {
        const ScopeGuard font = push_font(Font::title);
        draw_text("Ecotone");
    }
    draw_paragraph(
        "Paint terrain, and the tiles follow. To paint with art of your own, drop a tile "
        "sheet on this window.",
        colors::dim);
    ImGui::Dummy({0, em(0.5F)});
    if (draw_primary_button("New Map…", em(8))) {
        ui.defer_command("New Map…");
    }
    ImGui::SameLine();
    if (ImGui::Button("Open…", {em(8), 0})) {
        ui.defer_command("Open…");
    }
    ImGui::Dummy({0, em(0.5F)});
    draw_heading("Examples");
    for (const Command& command : ui.commands) {
        if (command.menu == "File/Open Example" &&
            draw_list_item(icon.map.make_label(command.name))) {
            ui.defer_command(command.name);
        }
    }
    if (!ui.editor.settings.recent_files.empty()) {
        ImGui::Dummy({0, em(0.5F)});
        draw_heading("Recent");
        draw_recent_files(ui);
    }
}

} // namespace ecotone::ui
