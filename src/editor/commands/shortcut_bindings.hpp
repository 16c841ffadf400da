#pragma once

#include "editor/commands/command.hpp"

/// The user's changes to the default shortcuts. Commands may share a default shortcut, which then
/// runs the first of them that is enabled.
namespace ecotone {

/// Call once, when `commands` has its default shortcuts.
void load_shortcuts(Commands& commands, const Settings& settings);
/// Replaces the shortcuts of `command`, and records them in `settings` unless they are the default.
void set_shortcuts(Command& command, std::vector<std::string> shortcuts, Settings& settings);

/// The other commands that have `shortcut`, except those that share it with `command` by default.
std::vector<const Command*> find_conflicts(const Commands& commands, const Command& command,
                                           std::string_view shortcut);
/// The enabled command that `shortcut` runs, or null. A binding by the user precedes the defaults.
const Command* find_command_for_shortcut(const Commands& commands, std::string_view shortcut);

} // namespace ecotone
