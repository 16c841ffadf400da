#include "ui/base/theme.hpp"

#include "ui/base/fonts.hpp"
#include "ui/base/icons.hpp"
#include "ui/base/system_fonts.hpp"

#include <array>
#include <bit>

namespace ecotone::ui {
namespace {

constexpr float text_height = 16;

/// Latin with its extensions, Greek, Cyrillic, Vietnamese and punctuation.
constexpr std::array<ImWchar, 13> text_glyph_ranges{
    0x20, 0x7E, 0xA0, 0x17F, 0x370, 0x45F, 0x1EA0, 0x1EF9, 0x2013, 0x2026, 0x2190, 0x2193, 0};

constexpr auto icon_glyph_ranges = [] {
    constexpr std::size_t icon_count = sizeof(Icons) / sizeof(Icon);
    std::array<ImWchar, 2 * icon_count + 1> ranges{};
    for (std::size_t i = 0; const Icon glyph : std::bit_cast<std::array<Icon, icon_count>>(icon)) {
        ranges[i++] = glyph.code_point;
        ranges[i++] = glyph.code_point;
    }
    return ranges;
}();

/// In the order of `get_embedded_fonts()`.
enum FontFace { regular, semibold, icons };

void add_font(std::string_view bytes, float height, const ImWchar* ranges, ImFontConfig config) {
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()),
                                               std::round(height), &config, ranges);
}

void add_text_font(FontFace face, float height, const SystemFonts& system_fonts) {
    // The size of an em of the embedded font, relative to its line height, and slightly enlarged.
    constexpr float em_ratio = 0.875F;
    add_font(get_embedded_fonts()[face].bytes, height, text_glyph_ranges.data(), {});
    for (const SystemFonts::Face& system_face : system_fonts.get_faces()) {
        ImFontConfig config;
        config.MergeMode = true;
        config.FontNo = system_face.index;
        add_font(system_face.bytes, height * em_ratio * system_face.line_height,
                 system_face.glyph_ranges.data(), config);
    }
}

void add_fonts(float height, const SystemFonts& system_fonts) {
    ImGui::GetIO().Fonts->Clear();
    add_text_font(regular, height, system_fonts);
    ImFontConfig merge_config;
    merge_config.MergeMode = true;
    merge_config.GlyphOffset.y = std::round(height * 0.14F);
    add_font(get_embedded_fonts()[icons].bytes, height * 1.125F, icon_glyph_ranges.data(),
             merge_config);
    add_text_font(semibold, height, system_fonts);
    static constexpr std::array<ImWchar, 3> ascii_range{0x20, 0x7E, 0};
    add_font(get_embedded_fonts()[semibold].bytes, height * 2.25F, ascii_range.data(), {});
}

void set_style_colors(ImGuiStyle& style) {
    const auto set_color = [&](Color value, std::initializer_list<ImGuiCol> color_ids) {
        for (const ImGuiCol color_id : color_ids) {
            style.Colors[color_id] = to_imvec4(value);
        }
    };
    set_color(colors::text, {ImGuiCol_Text});
    set_color(colors::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set_color(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set_color(colors::bar, {ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg});
    set_color(colors::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    set_color(colors::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                                ImGuiCol_ButtonHovered, ImGuiCol_Border, ImGuiCol_HeaderHovered,
                                ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set_color(colors::selected,
              {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive,
               ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set_color(colors::accent,
              {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget});
    set_color({}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    set_color(with_alpha(colors::shadow, 120), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

bool is_embedded_glyph(unsigned code_point) {
    for (std::size_t i = 0; i + 1 < text_glyph_ranges.size(); i += 2) {
        if (code_point >= text_glyph_ranges[i] && code_point <= text_glyph_ranges[i + 1]) {
            return true;
        }
    }
    return code_point >= 0xE000 && code_point <= 0xF8FF; // The private use area.
}

void apply_theme(float scale, const SystemFonts& system_fonts) {
    ImGuiStyle style;
    style.WindowPadding = {10, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.IndentSpacing = text_height;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 10;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.ScaleAllSizes(scale);
    set_style_colors(style);
    ImGui::GetStyle() = style;
    add_fonts(style.IndentSpacing, system_fonts);
}

} // namespace ecotone::ui
