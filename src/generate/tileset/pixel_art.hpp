#pragma once

#include "generate/tileset/noise.hpp"
#include "image/image.hpp"

#include <array>
#include <string_view>

namespace ecotone::generator {

/// Rounds to whole pixels, and to at least one.
inline Size scale_size(Size size, Vec scale) {
    const Point extent = (Vec::from_size(size) * scale).round_to_point();
    return {std::max(extent.x, 1), std::max(extent.y, 1)};
}
inline Size scale_size(Size size, double scale) {
    return scale_size(size, Vec{scale, scale});
}

/// Seven tones of one material, darkest first. Shadows are shifted toward blue and highlights
/// toward yellow.
class ColorRamp {
public:
    static constexpr int base_tone = 3;
    static constexpr int max_tone = 6;

    constexpr explicit ColorRamp(const std::array<std::uint32_t, max_tone + 1>& rgb_values) {
        std::ranges::transform(rgb_values, tones_.begin(),
                               [](auto rgb) { return Color::from_rgb(rgb); });
    }
    static ColorRamp from_base_color(Color color);

    constexpr Color operator[](int tone) const { return tones_[std::clamp(tone, 0, max_tone)]; }
    /// Rounds `tone` to the nearest index.
    constexpr Color get_nearest(double tone) const { return (*this)[int(std::floor(tone + 0.5))]; }

    ColorRamp with_tint(Color tint) const;

private:
    std::array<Color, max_tone + 1> tones_{};
};

/// Multiplies the alpha of `color` by `factor`, clamped to [0, 1].
constexpr Color scale_alpha(Color color, double factor) {
    color.a = std::uint8_t(color.a * std::clamp(factor, 0.0, 1.0));
    return color;
}

/// The color of all drop shadows. `strength` is an `EdgeStyle::shadow` value.
constexpr Color make_shadow_color(double strength) {
    return scale_alpha(Color::from_rgb(0x14183A), 0.6 * strength);
}

/// Alpha-blends one pixel. Does nothing if `p` is outside `image`.
inline void blend_pixel(Image& image, Point p, Color color) {
    if (image.get_bounds().contains(p)) {
        image[p] = blend_over(color, image[p]);
    }
}

/// Alpha-blends `get_color(p)` over each pixel of `area`.
template <class ColorFunction>
void shade_rect(Image& image, Rect area, ColorFunction get_color) {
    for_each_point(area & image.get_bounds(),
                   [&](Point p) { blend_pixel(image, p, get_color(p)); });
}

/// Returns 1 or -1 in a checkerboard pattern.
constexpr int get_dither_sign(Point p) {
    return ((p.x + p.y) & 1) * 2 - 1;
}

void fill_ellipse(Image& image, Vec center, Vec radii, Color color);
/// Recolors the outermost non-transparent pixels of `image`.
void draw_outline(Image& image, Color lit_color, Color dark_color);

/// Parses a sprite from space-separated `rows`. Digits are tones of `ramp`, and a to g are tones of
/// `secondary_ramp`. A dot is transparent; W, Y, R and B are white, yellow, red and blue.
Image parse_sprite(std::string_view rows, const ColorRamp& ramp, const ColorRamp& secondary_ramp);
inline Image parse_sprite(std::string_view rows, const ColorRamp& ramp) {
    return parse_sprite(rows, ramp, ramp);
}

} // namespace ecotone::generator
