#include "cli/option_values.hpp"

#include "core/text.hpp"

#include <format>

namespace ecotone::cli {
namespace {

/// Exceeds any map size, yet is small enough that sums of coordinates cannot overflow.
constexpr int max_integer = 1'000'000'000;

[[noreturn]] void throw_parse_error(std::string_view text, std::string_view expected) {
    throw Error(std::format("expected {}, not \"{}\"", expected, text));
}

std::vector<int> parse_integer_list(std::string_view text, char separator,
                                    std::size_t expected_count, std::string_view expected) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text, separator)) {
        const auto number = parse_number<int>(trim_whitespace(part));
        if (!number || *number < -max_integer || *number > max_integer) {
            throw_parse_error(text, expected);
        }
        numbers.push_back(*number);
    }
    if (numbers.size() != expected_count) {
        throw_parse_error(text, expected);
    }
    return numbers;
}

} // namespace

void parse_value(std::string_view text, std::string& value) {
    value = text;
}

void parse_value(std::string_view text, Path& value) {
    if (text.empty()) {
        throw_parse_error(text, "a file's name");
    }
    value = path_from_utf8(text);
}

void parse_value(std::string_view text, int& value) {
    value = parse_integer_list(text, ',', 1, "a whole number").front();
}

void parse_value(std::string_view text, std::uint32_t& value) {
    const auto number = parse_number<std::uint32_t>(text);
    if (!number) {
        throw_parse_error(text, "a whole number from 0 to 4294967295");
    }
    value = *number;
}

void parse_value(std::string_view text, double& value) {
    const auto number = parse_number<double>(text);
    if (!number || !std::isfinite(*number)) {
        throw_parse_error(text, "a number such as 2 or 0.5");
    }
    value = *number;
}

void parse_value(std::string_view text, Size& value) {
    const std::string lowercase_text = fold_case(text);
    const std::size_t expected_count = lowercase_text.contains('x') ? 2 : 1;
    const std::vector<int> dimensions =
        parse_integer_list(lowercase_text, 'x', expected_count, "a size such as 64x48");
    value = {dimensions.front(), dimensions.back()};
}

void parse_value(std::string_view text, Point& value) {
    const std::vector<int> numbers = parse_integers(text, "X,Y");
    value = {numbers[0], numbers[1]};
}

void parse_value(std::string_view text, Scheme& value) {
    const std::optional<Scheme> scheme = parse_tileset_scheme(text);
    if (!scheme) {
        throw_parse_error(text, "sides, blob, overlay, reduced, corners or base-n");
    }
    value = *scheme;
}

void parse_value(std::string_view text, Rect& value) {
    const std::vector<int> numbers = parse_integers(text, "X,Y,W,H");
    value = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (value.empty()) {
        throw_parse_error(text, "a width and a height of at least 1");
    }
}

void parse_value(std::string_view text, TerrainAssignment& value) {
    const auto assignment = split_assignment(text, text.find('='));
    if (!assignment) {
        throw_parse_error(text, R"(a terrain, "=" and what it gets)");
    }
    value = *assignment;
}

std::vector<int> parse_integers(std::string_view text, std::string_view metavar) {
    return parse_integer_list(text, ',', split(metavar, ',').size(),
                              std::format("whole numbers {}", metavar));
}

std::optional<TerrainAssignment> split_assignment(std::string_view text,
                                                  std::size_t separator_index) {
    if (separator_index == std::string_view::npos || separator_index + 1 == text.size()) {
        return std::nullopt;
    }
    return TerrainAssignment{std::string(trim_whitespace(text.substr(0, separator_index))),
                             std::string(text.substr(separator_index + 1))};
}

} // namespace ecotone::cli
