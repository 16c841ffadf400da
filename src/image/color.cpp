#include "image/color.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <numbers>

namespace ecotone {

std::string to_hex(Color color) {
    const std::string rgb_text = std::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    return color.a == 255 ? rgb_text : std::format("{}{:02x}", rgb_text, color.a);
}

std::optional<Color> parse_hex_color(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) {
        return std::nullopt;
    }
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) {
        return std::nullopt;
    }
    return text.size() == 7 ? Color::from_rgb(value)
                            : Color::from_rgb(value >> 8, std::uint8_t(value));
}

Color make_distinct_color(int index) {
    const double hue = 0.58 + index * (std::numbers::phi - 1);
    const auto compute_channel = [hue](double offset) {
        const double intensity = std::abs(std::fmod(hue + offset, 1.0) * 6 - 3) - 1;
        return std::uint8_t(80 + 120 * std::clamp(intensity, 0.0, 1.0));
    };
    return {compute_channel(0), compute_channel(2.0 / 3), compute_channel(1.0 / 3), 255};
}

} // namespace ecotone
