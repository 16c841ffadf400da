#include "ui/panels/panels.hpp"

namespace ecotone::ui {

void draw_history_list(Ui& ui) {
    const auto& history = ui.editor.get_document().get_history();
    const ScopeGuard rows = begin_child("steps");
    const bool is_scrolled_to_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    ImGuiListClipper clipper;
    clipper.Begin(int(history.get_steps().size()));
    while (clipper.Step()) {
        for (auto step = std::size_t(clipper.DisplayStart); step < std::size_t(clipper.DisplayEnd);
             ++step) {
            const ScopeGuard id = push_id(int(step));
            const std::string& name = history.get_steps()[step].name;
            if (draw_list_item(step == 0 ? "Start" : name, step == history.get_position(),
                               step > history.get_position() ? "undone" : "")) {
                ui.defer_action(
                    [&ui, step] { ui.editor.get_document().set_history_position(step); });
            }
        }
    }
    if (is_scrolled_to_end) {
        ImGui::SetScrollHereY(1);
    }
}

} // namespace ecotone::ui
