#pragma once

#include "core/geometry.hpp"
#include "image/color.hpp"

#include <imgui.h>

namespace ecotone::ui {

/// Neutral grays and one accent color.
namespace colors {
inline constexpr Color backdrop = Color::from_rgb(0x17181B);
inline constexpr Color bar = Color::from_rgb(0x1F2024);
inline constexpr Color panel = Color::from_rgb(0x27292E);
inline constexpr Color field = Color::from_rgb(0x35383F);
inline constexpr Color hovered = Color::from_rgb(0x42464E);
inline constexpr Color text = Color::from_rgb(0xE6E7EA);
inline constexpr Color dim = Color::from_rgb(0x9598A1);
inline constexpr Color accent = Color::from_rgb(0x4CC38A);
inline constexpr Color selected = Color::from_rgb(0x2C6A51);
inline constexpr Color warning = Color::from_rgb(0xF2B950);
inline constexpr Color error = Color::from_rgb(0xFF5D5D);
inline constexpr Color shadow = Color::from_rgb(0x000000, 150);
} // namespace colors

constexpr Color with_alpha(Color color, std::uint8_t alpha) {
    return {color.r, color.g, color.b, alpha};
}

constexpr ImU32 to_imu32(Color color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}

inline ImVec4 to_imvec4(Color color) {
    return ImGui::ColorConvertU32ToFloat4(to_imu32(color));
}

/// Converts `count` font heights to whole pixels. All UI sizes use this unit.
inline float em(float count = 1) {
    // The theme sets IndentSpacing to the text height, which is independent of the current font.
    return std::round(ImGui::GetStyle().IndentSpacing * count);
}

inline ImVec2 to_imvec2(Vec v) {
    return {float(v.x), float(v.y)};
}
inline Vec to_vec(ImVec2 v) {
    return {v.x, v.y};
}
inline ImVec2 get_top_left(Rect rect) {
    return to_imvec2(Vec::from_point(rect.get_origin()));
}
inline ImVec2 get_bottom_right(Rect rect) {
    return to_imvec2(Vec::from_point(Point{rect.get_right(), rect.get_bottom()}));
}

enum class Font { text, heading, title };

class SystemFonts;

/// Sets the ImGui style and fills the font atlas in the order of `Font`.
void apply_theme(float scale, const SystemFonts& system_fonts);
/// True for the characters and icons that need no system font.
bool is_embedded_glyph(unsigned code_point);

} // namespace ecotone::ui
