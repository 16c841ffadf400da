#pragma once

#include "editor/commands/command.hpp"

#include <SDL.h>

namespace ecotone::ui {

/// The shortcut that `key` is on the current keyboard layout, such as "Ctrl+Z". The top row is
/// always the digits. Empty for a modifier key, and with AltGr.
std::string format_shortcut(const SDL_Keysym& key);

/// Finds the shortcut in each keyboard event. A punctuation key that has no command of its own acts
/// as the key at its position on a US keyboard, or else as the character that it types.
class ShortcutReader {
public:
    /// Returns a shortcut that one of `commands` has, or an empty string. If `is_typing`, keys
    /// that a text field handles are ignored.
    std::string read_event(const SDL_Event& event, const Commands& commands, bool is_typing);

private:
    /// Whether the text input event that follows the last key press is to be ignored.
    bool was_key_bound_ = false;
};

} // namespace ecotone::ui
