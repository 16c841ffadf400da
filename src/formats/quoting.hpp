#pragma once

#include <format>
#include <string>

namespace ecotone {

constexpr bool is_control_character(char c) {
    return static_cast<unsigned char>(c) < ' ';
}

/// Returns a double-quoted string literal with backslash escapes. `control_format` formats the code
/// of a control character other than LF.
inline std::string quote_string(std::string_view text, std::format_string<int> control_format) {
    std::string quoted = "\"";
    for (const char c : text) {
        quoted += c == '\n'                 ? "\\n"
                  : is_control_character(c) ? std::format(control_format, int(c))
                  : c == '"' || c == '\\'   ? std::string{'\\', c}
                                            : std::string{c};
    }
    return quoted + '"';
}

} // namespace ecotone
