#include "core/text.hpp"
#include "editor/commands/shortcut_bindings.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

constexpr auto mouse_bindings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Use the tool", "Left button"},
    {"Line from the last point", "Shift+click"},
    {"Pick", "Right or Alt+click"},
    {"Grab a stamp", "Right drag"},
    {"Pan", "Middle or Space+drag"},
    {"Zoom", "Wheel"},
    {"Pan on a touchpad", "Two fingers"},
    {"Zoom on a touchpad", "Ctrl+two fingers"},
});

std::string join_command_names(const std::vector<const Command*>& commands) {
    return join(commands | std::views::transform(&Command::name), ", ");
}

/// Waits for a key, which replaces one shortcut of a command or is added to them.
class KeyCaptureDialog : public Dialog {
public:
    /// An empty `old_shortcut` adds one.
    KeyCaptureDialog(Command& command, std::string old_shortcut)
        : Dialog(command.name, 26), command_(command), old_shortcut_(std::move(old_shortcut)) {}

    void draw(Ui& ui) override {
        // While a conflict is shown, Enter confirms it.
        if (!ui.pressed_shortcut.empty() && ui.pressed_key != SDLK_ESCAPE &&
            (new_shortcut_.empty() || !ui.is_enter_pressed())) {
            new_shortcut_ = std::exchange(ui.pressed_shortcut, {});
            ui.pressed_key = SDLK_UNKNOWN;
        }
        const auto conflicts = find_conflicts(ui.commands, command_, new_shortcut_);
        if (conflicts.empty()) {
            draw_paragraph(
                old_shortcut_.empty()
                    ? "Press the keys to add."
                    : std::format("Press the keys to use instead of {}.", old_shortcut_));
        } else {
            draw_paragraph(std::format("{} belongs to {}. Take it over, or press other keys.",
                                       new_shortcut_, join_command_names(conflicts)),
                           colors::warning);
        }
        ImGui::Dummy({0, em(0.25F)});
        if (!old_shortcut_.empty()) {
            if (ImGui::Button("Remove")) {
                assign_shortcut(ui, "");
            }
            ImGui::SameLine();
        }
        if (draw_buttons(ui, "Take It Over", !conflicts.empty()) ||
            (conflicts.empty() && !new_shortcut_.empty())) {
            assign_shortcut(ui, new_shortcut_);
        }
    }

private:
    void assign_shortcut(Ui& ui, const std::string& shortcut) {
        const auto conflicts = find_conflicts(ui.commands, command_, shortcut);
        for (Command& other : ui.commands) {
            if (std::ranges::contains(conflicts, &other)) {
                std::vector<std::string> remaining = other.shortcuts;
                std::erase(remaining, shortcut);
                set_shortcuts(other, std::move(remaining), ui.editor.settings);
            }
        }
        std::vector<std::string> shortcuts = command_.shortcuts;
        if (shortcut != old_shortcut_) {
            std::erase(shortcuts, shortcut);
        }
        if (old_shortcut_.empty()) {
            shortcuts.push_back(shortcut);
        }
        std::ranges::replace(shortcuts, old_shortcut_, shortcut);
        std::erase(shortcuts, "");
        set_shortcuts(command_, std::move(shortcuts), ui.editor.settings);
        close();
    }

    Command& command_;
    std::string old_shortcut_;
    std::string new_shortcut_;
};

class ShortcutsDialog : public Dialog {
public:
    ShortcutsDialog() : Dialog("Shortcuts", 56) {}

    void draw(Ui& ui) override {
        const float height = std::min(em(34), ImGui::GetIO().DisplaySize.y - em(10));
        {
            const ScopeGuard column = begin_child("keys", {-em(19), height});
            ImGui::SetNextItemWidth(-1);
            focus_next_field();
            draw_text_field("##query", query_, "Find a command or a key");
            const bool is_appearing = ImGui::IsWindowAppearing();
            const ScopeGuard list = begin_child("commands");
            // The list is a new ImGui window after each dialog that has covered it.
            if (is_appearing) {
                ImGui::SetScrollY(scroll_y_);
            } else {
                scroll_y_ = ImGui::GetScrollY();
            }
            draw_commands(ui);
        }
        ImGui::SameLine(0, em());
        {
            const ScopeGuard column = begin_child("mouse", {0, height});
            draw_heading("Mouse");
            for (const auto& [action, binding] : mouse_bindings) {
                const Rect row_rect = reserve_rect({0, em()});
                draw_text_in_rect(row_rect, action);
                draw_text_in_rect(row_rect, binding, colors::accent, 1);
            }
            ImGui::Dummy({0, em(0.5F)});
            draw_heading("Keys");
            draw_paragraph("Click a key to change or remove it, or the plus sign to add one.",
                           colors::dim);
        }
        draw_reset_button(ui);
        align_right(em(5.5F));
        if (draw_primary_button("Close", em(5.5F)) || ui.is_enter_pressed()) {
            close();
        }
    }

private:
    static void draw_reset_button(Ui& ui) {
        Settings& settings = ui.editor.settings;
        const ScopeGuard enabled_scope = push_enabled(!settings.shortcuts.empty());
        const auto reset_all = [&ui, &settings] {
            for (Command& command : ui.commands) {
                command.shortcuts = command.default_shortcuts;
            }
            settings.shortcuts.clear();
        };
        if (ImGui::Button("Reset All…")) {
            ui.defer_action([&ui, reset_all] {
                show_question_dialog(ui, "Reset all shortcuts?",
                                     "Every command gets its original keys back.",
                                     {{"Reset", reset_all}});
            });
        }
    }

    void draw_commands(Ui& ui) const {
        const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.125F)});
        const ScopeGuard padding = push_style(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.125F)});
        for (const std::string_view menu :
             {"Tools", "Edit", "View", "Layer", "Map", "Tileset", "File", "Help", ""}) {
            bool has_heading = false;
            for (Command& command : ui.commands) {
                if (command.menu.substr(0, command.menu.find('/')) != menu ||
                    !command.matches_query(query_)) {
                    continue;
                }
                if (!std::exchange(has_heading, true)) {
                    ImGui::Dummy({0, em(0.25F)});
                    draw_heading(menu.empty() ? "In no menu" : menu);
                }
                draw_command(ui, command);
            }
        }
    }

    static void draw_command(Ui& ui, Command& command) {
        const ScopeGuard id = push_id(command.name);
        const auto capture_key = [&](const std::string& shortcut) {
            ui.defer_action(
                [&ui, &command, shortcut] { ui.open_dialog<KeyCaptureDialog>(command, shortcut); });
        };
        const std::size_t separator = command.menu.find('/');
        draw_text_in_rect(reserve_rect({em(14), ImGui::GetFrameHeight()}),
                          separator == std::string::npos
                              ? command.name
                              : command.menu.substr(separator + 1) + ": " + command.name);
        for (const std::string& shortcut : command.shortcuts) {
            const ScopeGuard shortcut_id = push_id(shortcut);
            const auto conflicts = find_conflicts(ui.commands, command, shortcut);
            ImGui::SameLine();
            if (ImGui::Button("##key",
                              {std::max(measure_text_width(shortcut) + em(0.8F), em(1.5F)), 0})) {
                capture_key(shortcut);
            }
            draw_text_in_rect(get_item_rect(), shortcut,
                              conflicts.empty() ? colors::accent : colors::error, 0.5F);
            draw_tooltip(conflicts.empty() ? ""
                                           : "Also belongs to " + join_command_names(conflicts));
        }
        ImGui::SameLine();
        if (draw_icon_button(icon.plus, "Add a key")) {
            capture_key("");
        }
        if (command.shortcuts != command.default_shortcuts) {
            ImGui::SameLine();
            if (draw_icon_button(icon.undo, "Reset")) {
                set_shortcuts(command, command.default_shortcuts, ui.editor.settings);
            }
        }
    }

    std::string query_;
    float scroll_y_ = 0;
};

} // namespace

void show_shortcuts_dialog(Ui& ui) {
    ui.open_dialog<ShortcutsDialog>();
}

} // namespace ecotone::ui
