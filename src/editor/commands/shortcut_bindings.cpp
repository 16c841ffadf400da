#include "editor/commands/shortcut_bindings.hpp"

#include <algorithm>

namespace ecotone {

void load_shortcuts(Commands& commands, const Settings& settings) {
    for (Command& command : commands) {
        command.default_shortcuts = command.shortcuts;
        if (const auto it = settings.shortcuts.find(command.name); it != settings.shortcuts.end()) {
            command.shortcuts = it->second;
        }
    }
}

void set_shortcuts(Command& command, std::vector<std::string> shortcuts, Settings& settings) {
    command.shortcuts = std::move(shortcuts);
    if (command.shortcuts == command.default_shortcuts) {
        settings.shortcuts.erase(command.name);
    } else {
        settings.shortcuts[command.name] = command.shortcuts;
    }
}

std::vector<const Command*> find_conflicts(const Commands& commands, const Command& command,
                                           std::string_view shortcut) {
    const bool is_default = std::ranges::contains(command.default_shortcuts, shortcut);
    std::vector<const Command*> conflicts;
    for (const Command& other : commands) {
        if (&other != &command && std::ranges::contains(other.shortcuts, shortcut) &&
            !(is_default && std::ranges::contains(other.default_shortcuts, shortcut))) {
            conflicts.push_back(&other);
        }
    }
    return conflicts;
}

const Command* find_command_for_shortcut(const Commands& commands, std::string_view shortcut) {
    const Command* first_default = nullptr;
    for (const Command& command : commands) {
        if (std::ranges::contains(command.shortcuts, shortcut) && command.is_enabled()) {
            if (!std::ranges::contains(command.default_shortcuts, shortcut)) {
                return &command;
            }
            first_default = first_default != nullptr ? first_default : &command;
        }
    }
    return first_default;
}

} // namespace ecotone
