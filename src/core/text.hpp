#pragma once

#include <charconv>
#include <cstdint>
#include <format>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace ecotone {

/// Case-folds UTF-8 `text`, for case-insensitive comparison.
std::string fold_case(std::string_view text);
/// Length in bytes of the longest valid UTF-8 prefix of `text`.
std::size_t get_valid_utf8_length(std::string_view text);
std::string_view trim_whitespace(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Formats each of `items`, with `separator` between them.
std::string join(std::ranges::input_range auto&& items, std::string_view separator) {
    return items | std::views::transform([](const auto& item) { return std::format("{}", item); }) |
           std::views::join_with(separator) | std::ranges::to<std::string>();
}

/// The shortest representation that round-trips; "0" if `number` is not finite.
std::string format_number(double number);

/// "1 pin", "2 pins".
std::string format_count(std::int64_t count, std::string_view noun);

/// Returns nullopt unless all of `text` is a valid number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value)
                                                                    : std::nullopt;
}

} // namespace ecotone
