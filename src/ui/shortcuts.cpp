#include "ui/shortcuts.hpp"

#include <algorithm>
#include <array>

namespace ecotone::ui {
namespace {

std::string get_key_name(SDL_Keycode key) {
    switch (key) {
    case SDLK_ESCAPE: return "Esc";
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return "Enter";
    default: break;
    }
    constexpr std::string_view keypad_prefix = "Keypad ";
    const std::string name = SDL_GetKeyName(key);
    return name.starts_with(keypad_prefix) ? name.substr(keypad_prefix.size()) : name;
}

bool has_ctrl(const SDL_Keysym& key) {
    return (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
}

/// SDL reports AltGr as the right Alt key or as Mode, depending on the platform.
bool has_alt_gr(const SDL_Keysym& key) {
    return (key.mod & (KMOD_RALT | KMOD_MODE)) != 0;
}

std::string add_modifier_names(const SDL_Keysym& key, const std::string& key_name) {
    return key_name.empty() || has_alt_gr(key)
               ? ""
               : std::string(has_ctrl(key) ? "Ctrl+" : "") +
                     ((key.mod & KMOD_LALT) != 0 ? "Alt+" : "") +
                     ((key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "") + key_name;
}

/// The shortcut at the position of `key` on a US keyboard, if both keys are punctuation.
std::string format_us_punctuation_shortcut(const SDL_Keysym& key) {
    const bool is_punctuation = key.scancode >= SDL_SCANCODE_MINUS &&
                                key.scancode <= SDL_SCANCODE_SLASH &&
                                (key.sym < SDLK_a || key.sym > SDLK_z);
    return is_punctuation ? add_modifier_names(key, SDL_GetScancodeName(key.scancode)) : "";
}

bool is_text_editing_key(const SDL_Keysym& key) {
    constexpr auto ctrl_keys = std::to_array<SDL_Keycode>(
        {SDLK_a, SDLK_c, SDLK_v, SDLK_x, SDLK_y, SDLK_z, SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT,
         SDLK_HOME, SDLK_END, SDLK_BACKSPACE, SDLK_DELETE, SDLK_TAB});
    return !has_ctrl(key) || std::ranges::contains(ctrl_keys, key.sym);
}

} // namespace

std::string format_shortcut(const SDL_Keysym& key) {
    if ((key.sym >= SDLK_LCTRL && key.sym <= SDLK_MODE) || key.sym == SDLK_CAPSLOCK) {
        return {};
    }
    // Cyrillic and Greek layouts have no S keycode for Ctrl+S, and French ones no digits.
    const bool is_non_latin = key.sym >= 0x370 && (key.sym & SDLK_SCANCODE_MASK) == 0;
    const bool is_digit_row = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    return add_modifier_names(key, is_non_latin || is_digit_row ? SDL_GetScancodeName(key.scancode)
                                                                : get_key_name(key.sym));
}

std::string ShortcutReader::read_event(const SDL_Event& event, const Commands& commands,
                                       bool is_typing) {
    std::vector<std::string> candidates;
    if (event.type == SDL_KEYDOWN && !(is_typing && is_text_editing_key(event.key.keysym))) {
        candidates = {format_shortcut(event.key.keysym),
                      format_us_punctuation_shortcut(event.key.keysym)};
    } else if (event.type == SDL_TEXTINPUT && !is_typing && !was_key_bound_ &&
               SDL_isalpha(static_cast<unsigned char>(event.text.text[0])) == 0) {
        candidates = {event.text.text};
    }
    const auto bound = std::ranges::find_if(candidates, [&](const std::string& shortcut) {
        return std::ranges::any_of(commands, [&](const Command& command) {
            return std::ranges::contains(command.shortcuts, shortcut);
        });
    });
    if (event.type == SDL_KEYDOWN) {
        was_key_bound_ = bound != candidates.end();
    }
    return bound != candidates.end() ? *bound : "";
}

} // namespace ecotone::ui
