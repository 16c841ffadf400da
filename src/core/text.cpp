#include "core/text.hpp"

#include <cmath>
#include <cstdlib>
#include <format>
#include <memory>
#include <utf8proc.h>

namespace ecotone {

std::string fold_case(std::string_view text) {
    utf8proc_uint8_t* folded = nullptr;
    const auto length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                     &folded, utf8proc_option_t(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, decltype(&std::free)> owner(folded, std::free);
    return length < 0 ? std::string(text) : std::string(folded, folded + length);
}

std::size_t get_valid_utf8_length(std::string_view text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_ssize_t valid_length = 0;
    for (utf8proc_int32_t code_point = 0; valid_length < std::ssize(text);) {
        const auto length = bytes[valid_length] < 0x80
                                ? 1
                                : utf8proc_iterate(bytes + valid_length,
                                                   std::ssize(text) - valid_length, &code_point);
        if (length < 0) {
            break;
        }
        valid_length += length;
    }
    return std::size_t(valid_length);
}

std::string_view trim_whitespace(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    const auto first = text.find_first_not_of(whitespace);
    return first == std::string_view::npos
               ? std::string_view{}
               : text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string format_number(double number) {
    // Adding zero turns -0 into 0, so that equal documents have equal bytes.
    return std::format("{}", std::isfinite(number) ? number + 0.0 : 0.0);
}

std::string format_count(std::int64_t count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace ecotone
