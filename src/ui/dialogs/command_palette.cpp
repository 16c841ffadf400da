#include "core/text.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace ecotone::ui {
namespace {

class CommandPalette : public Dialog {
public:
    CommandPalette() : Dialog("Search Commands", 28) {}

    void draw(Ui& ui) override {
        ImGui::SetNextItemWidth(-1);
        focus_next_field();
        const bool query_changed = draw_text_field("##query", query_, "Type what you want to do");
        const std::vector<const Command*> matches = find_matching_commands(ui.commands);
        const int selection_delta = ui.pressed_key == SDLK_DOWN ? 1
                                    : ui.pressed_key == SDLK_UP ? -1
                                                                : 0;
        selected_index_ = query_changed ? 0
                                        : std::clamp(selected_index_ + selection_delta, 0,
                                                     std::max(int(matches.size()) - 1, 0));
        const ScopeGuard list = begin_child("found", {0, em(17)});
        ImGui::Dummy({});
        for (int index = 0; index < std::ssize(matches); ++index) {
            const Command& command = *matches[index];
            const std::string menu_prefix =
                command.menu.empty() ? "" : std::string(split(command.menu, '/').back()) + ": ";
            if (draw_list_item(menu_prefix + command.name, index == selected_index_,
                               command.get_shortcut()) ||
                (index == selected_index_ && ui.is_enter_pressed())) {
                ui.defer_command(command.name);
                close();
            }
            if (index == selected_index_ && (selection_delta != 0 || query_changed)) {
                ImGui::SetScrollHereY();
            }
        }
        if (matches.empty()) {
            draw_text("No command that can be used now matches that.", colors::dim);
        }
    }

private:
    /// Commands whose name starts with `query_` come first.
    std::vector<const Command*> find_matching_commands(const Commands& commands) const {
        std::vector<const Command*> matches;
        for (const Command& command : commands) {
            if (command.is_enabled() && command.matches_query(query_)) {
                matches.push_back(&command);
            }
        }
        std::ranges::stable_partition(matches,
                                      [prefix = fold_case(query_)](const Command* command) {
                                          return fold_case(command->name).starts_with(prefix);
                                      });
        return matches;
    }

    std::string query_;
    int selected_index_ = 0;
};

} // namespace

void show_command_palette(Ui& ui) {
    ui.open_dialog<CommandPalette>();
}

} // namespace ecotone::ui
