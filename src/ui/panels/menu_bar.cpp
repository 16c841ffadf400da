#include "ui/base/imgui_adapter.hpp"
#include "ui/file_actions.hpp"
#include "ui/panels/panels.hpp"

#include <set>

namespace ecotone::ui {
namespace {

void draw_menu_item(Ui& ui, const Command& command) {
    std::string caption = command.dynamic_label ? command.dynamic_label() : command.name;
    std::erase(caption, '#');
    request_glyphs(caption + command.get_shortcut());
    if (ImGui::MenuItem((caption + "###" + command.name).c_str(), command.get_shortcut().c_str(),
                        command.checked && command.checked(), command.is_enabled())) {
        ui.defer_command(command.name);
    }
}

void draw_recent_menu(Ui& ui) {
    const std::vector<Path>& recent_files = ui.editor.settings.recent_files;
    if (ImGui::BeginMenu("Open Recent", !recent_files.empty())) {
        const ScopeGuard menu(ImGui::EndMenu);
        ImGui::Dummy({em(26), 0});
        draw_recent_files(ui);
    }
}

void draw_menu_entries(Ui& ui, const std::string& menu) {
    std::vector<const Command*> commands;
    for (const Command& command : ui.commands) {
        if (command.menu == menu || command.menu.starts_with(menu + "/")) {
            commands.push_back(&command);
        }
    }
    std::ranges::stable_sort(commands, {}, &Command::section);
    std::set<std::string> submenus;
    for (int section = commands.front()->section; const Command* command : commands) {
        if (submenus.contains(command->menu)) {
            continue;
        }
        if (std::exchange(section, command->section) != command->section) {
            ImGui::Separator();
        }
        if (command->menu == menu) {
            draw_menu_item(ui, *command);
        } else if (submenus.insert(command->menu).second &&
                   ImGui::BeginMenu(command->menu.substr(menu.size() + 1).c_str())) {
            const ScopeGuard submenu(ImGui::EndMenu);
            draw_menu_entries(ui, command->menu);
        }
        if (command->name == "Open…") {
            draw_recent_menu(ui);
        }
    }
}

} // namespace

void draw_recent_files(Ui& ui) {
    for (const Path& file : ui.editor.settings.recent_files) {
        const ScopeGuard id = push_id(to_utf8(file));
        if (draw_list_item(to_utf8(file.filename()), false, to_utf8(file.parent_path()))) {
            ui.defer_action([&ui, file] { open_file(ui, file); });
        }
    }
}

void draw_menu(Ui& ui, const std::string& menu) {
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.9F), em(0.5F)});
    draw_menu_entries(ui, menu);
}

int draw_menu_bar(Ui& ui) {
    if (ImGui::BeginMainMenuBar()) {
        const ScopeGuard bar(ImGui::EndMainMenuBar);
        const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.5F)});
        // A taller menu would cover the bar, so the click that opens it would run its first item.
        const ImVec2 max_menu_size{FLT_MAX, ImGui::GetIO().DisplaySize.y - ImGui::GetFrameHeight() -
                                                em(0.5F)};
        for (const char* menu :
             {"File", "Edit", "Tools", "Layer", "Map", "Tileset", "View", "Help"}) {
            const auto is_in_menu = [&](const Command& command) {
                return command.menu.starts_with(menu);
            };
            if (std::ranges::none_of(ui.commands, is_in_menu)) {
                continue;
            }
            ImGui::SetNextWindowSizeConstraints({}, max_menu_size);
            if (ImGui::BeginMenu(menu)) {
                const ScopeGuard menu_scope(ImGui::EndMenu);
                draw_menu(ui, menu);
            }
        }
    }
    return int(ImGui::GetFrameHeight());
}

} // namespace ecotone::ui
