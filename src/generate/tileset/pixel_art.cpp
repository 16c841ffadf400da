#include "generate/tileset/pixel_art.hpp"

#include "core/text.hpp"

namespace ecotone::generator {

ColorRamp ColorRamp::from_base_color(Color color) {
    constexpr std::uint32_t shadow_rgb = 0x100C28;
    constexpr std::uint32_t highlight_rgb = 0xFFF8D8;
    color.a = 255;
    ColorRamp ramp({});
    ramp.tones_ = {Color::from_rgb(shadow_rgb, 165),   Color::from_rgb(shadow_rgb, 90),
                   Color::from_rgb(shadow_rgb, 28),    {},
                   Color::from_rgb(highlight_rgb, 24), Color::from_rgb(highlight_rgb, 72),
                   Color::from_rgb(highlight_rgb, 150)};
    for (Color& tone : ramp.tones_) {
        tone = blend_over(tone, color);
    }
    return ramp;
}

ColorRamp ColorRamp::with_tint(Color tint) const {
    ColorRamp ramp = *this;
    for (Color& tone : ramp.tones_) {
        tone = blend_over(tint, tone);
    }
    return ramp;
}

void fill_ellipse(Image& image, Vec center, Vec radii, Color color) {
    const Rect bounds =
        Rect::from_corners((center - radii).floor_to_point(), (center + radii).floor_to_point());
    for_each_point(bounds & image.get_bounds(), [&](Point p) {
        if (const Vec offset = (get_pixel_center(p) - center) / radii; dot(offset, offset) <= 1) {
            image[p] = color;
        }
    });
}

void draw_outline(Image& image, Color lit_color, Color dark_color) {
    const Image original = image;
    const auto is_transparent = [&](Point p) {
        return !original.get_bounds().contains(p) || original[p].a == 0;
    };
    for_each_point(image.get_bounds(), [&](Point p) {
        if (is_transparent(p)) {
            return;
        }
        if (is_transparent(p + Point{1, 0}) || is_transparent(p + Point{0, 1})) {
            blend_pixel(image, p, dark_color);
        } else if (is_transparent(p - Point{1, 0}) || is_transparent(p - Point{0, 1})) {
            blend_pixel(image, p, lit_color);
        }
    });
}

Image parse_sprite(std::string_view rows, const ColorRamp& ramp, const ColorRamp& secondary_ramp) {
    const std::vector<std::string_view> lines = split(rows, ' ');
    Image image({int(lines.front().size()), int(lines.size())});
    for_each_point(image.get_bounds(), [&](Point p) {
        switch (const char letter = lines[p.y].at(p.x)) {
        case '.': break;
        case 'W': image[p] = Color::from_rgb(0xF6F4E4); break;
        case 'Y': image[p] = Color::from_rgb(0xF4D04C); break;
        case 'R': image[p] = Color::from_rgb(0xDC6450); break;
        case 'B': image[p] = Color::from_rgb(0xA4B8F0); break;
        default: image[p] = letter >= 'a' ? secondary_ramp[letter - 'a'] : ramp[letter - '0'];
        }
    });
    return image;
}

} // namespace ecotone::generator
