#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecotone {

/// sRGB with straight alpha, in the byte order of a PNG.
struct alignas(4) Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    static constexpr Color from_rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
        return {std::uint8_t(hex >> 16), std::uint8_t(hex >> 8), std::uint8_t(hex), alpha};
    }

    friend constexpr auto operator<=>(Color, Color) = default;
};

inline constexpr Color white = Color::from_rgb(0xFFFFFF);

/// Source-over alpha blending of `top` onto `bottom`.
constexpr Color blend_over(Color top, Color bottom) {
    if (top.a == 255 || top.a == 0 || bottom.a == 0) {
        return top.a == 0 ? bottom : top;
    }
    const int top_weight = top.a * 255;
    const int bottom_weight = bottom.a * (255 - top.a);
    const int total_weight = top_weight + bottom_weight;
    const auto blend_channel = [=](int t, int b) {
        return std::uint8_t((t * top_weight + b * bottom_weight + total_weight / 2) / total_weight);
    };
    return {blend_channel(top.r, bottom.r), blend_channel(top.g, bottom.g),
            blend_channel(top.b, bottom.b), std::uint8_t((total_weight + 127) / 255)};
}

/// "#rrggbb", or "#rrggbbaa" if `color` is not opaque.
std::string to_hex(Color color);
std::optional<Color> parse_hex_color(std::string_view text);

/// Generates a palette color whose hue differs clearly from those of nearby `index` values.
Color make_distinct_color(int index);

} // namespace ecotone
