#include "ui/base/widgets.hpp"

#include "core/hash.hpp"
#include "ui/base/imgui_adapter.hpp"

#include <imgui_stdlib.h>

#include <cfloat>

namespace ecotone::ui {

bool draw_field_pair(const char* id, const std::function<bool(const char*, bool)>& draw_field) {
    const ScopeGuard id_scope = push_id(id);
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = std::floor((ImGui::CalcItemWidth() - gap) / 2);
    ImGui::SetNextItemWidth(width);
    const bool changed = draw_field("##first", true);
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width);
    return draw_field("##second", false) || changed;
}

ScopeGuard push_id(int id) {
    ImGui::PushID(id);
    return ScopeGuard(ImGui::PopID);
}

ScopeGuard push_id(std::string_view id) {
    return push_id(int(std::hash<std::string_view>{}(id)));
}

ScopeGuard push_font(Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[int(font)]);
    return ScopeGuard(ImGui::PopFont);
}

ScopeGuard push_color(ImGuiCol color_id, Color color) {
    ImGui::PushStyleColor(color_id, to_imu32(color));
    return ScopeGuard([] { ImGui::PopStyleColor(); });
}

ScopeGuard push_style(ImGuiStyleVar style_id, ImVec2 value) {
    ImGui::PushStyleVar(style_id, value);
    return ScopeGuard([] { ImGui::PopStyleVar(); });
}

ScopeGuard push_enabled(bool is_enabled) {
    ImGui::BeginDisabled(!is_enabled);
    return ScopeGuard(ImGui::EndDisabled);
}

ScopeGuard begin_panel(const char* name, Rect screen_rect, Color background, ImVec2 padding) {
    ImGui::SetNextWindowPos(get_top_left(screen_rect));
    ImGui::SetNextWindowSize(to_imvec2(Vec::from_size(screen_rect.size())));
    const ScopeGuard color_scope = push_color(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2{1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(4);
    return ScopeGuard(ImGui::End);
}

ScopeGuard begin_child(const char* name, ImVec2 size, Color background) {
    const ScopeGuard color_scope = push_color(ImGuiCol_ChildBg, background);
    ImGui::BeginChild(name, size);
    return ScopeGuard(ImGui::EndChild);
}

Rect get_item_rect() {
    const Point min_corner = to_vec(ImGui::GetItemRectMin()).round_to_point();
    const Point max_corner = to_vec(ImGui::GetItemRectMax()).round_to_point();
    return Rect::from_edges(min_corner.x, min_corner.y, max_corner.x, max_corner.y);
}

Rect reserve_rect(ImVec2 size) {
    const ImVec2 available_size = ImGui::GetContentRegionAvail();
    ImGui::Dummy({std::max(size.x > 0 ? size.x : available_size.x, 1.0F),
                  std::max(size.y > 0 ? size.y : available_size.y, 1.0F)});
    return get_item_rect();
}

void align_right(float width, float min_gap) {
    ImGui::SameLine(0, min_gap);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

float measure_text_width(std::string_view text) {
    request_glyphs(text);
    return ImGui::CalcTextSize(std::string(text).c_str()).x;
}

void draw_text(std::string_view text, Color color) {
    const ScopeGuard color_scope = push_color(ImGuiCol_Text, color);
    request_glyphs(text);
    ImGui::TextUnformatted(std::string(text).c_str());
}

void draw_label(std::string_view text, Color color) {
    ImGui::AlignTextToFramePadding();
    draw_text(text, color);
}

void draw_paragraph(std::string_view text, Color color) {
    ImGui::PushTextWrapPos();
    draw_text(text, color);
    ImGui::PopTextWrapPos();
}

void draw_heading(std::string_view text) {
    const ScopeGuard font = push_font(Font::heading);
    draw_text(text);
}

void draw_text_in_rect(Rect screen_rect, std::string_view text, Color color, float alignment) {
    std::string visible_text(text.substr(0, std::min<std::size_t>(text.find('\n'), 512)));
    if (measure_text_width(visible_text) > float(screen_rect.width)) {
        constexpr std::string_view ellipsis = "…";
        const auto is_continuation_byte = [](char byte) { return (byte & 0xC0) == 0x80; };
        while (!visible_text.empty() &&
               measure_text_width(visible_text) + measure_text_width(ellipsis) >
                   float(screen_rect.width)) {
            while (visible_text.size() > 1 && is_continuation_byte(visible_text.back())) {
                visible_text.pop_back();
            }
            visible_text.pop_back();
        }
        visible_text += ellipsis;
    }
    const Vec free_space = Vec::from_size(screen_rect.size()) -
                           Vec{measure_text_width(visible_text), ImGui::GetFontSize()};
    const Point position =
        screen_rect.get_origin() + (free_space * Vec{alignment, 0.5}).round_to_point();
    ImGui::GetWindowDrawList()->AddText(to_imvec2(Vec::from_point(position)),
                                        ImGui::GetColorU32(to_imu32(color)), visible_text.c_str());
}

void draw_tooltip(std::string_view title, std::string_view shortcut, std::string_view detail) {
    if (title.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyMouseDown()) {
        return;
    }
    const ScopeGuard padding = push_style(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.4F)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    draw_text(title);
    if (!shortcut.empty()) {
        ImGui::SameLine();
        draw_text(shortcut, colors::accent);
    }
    if (!detail.empty()) {
        draw_text(detail, colors::dim);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool draw_icon_button(Icon glyph, std::string_view tooltip, bool is_selected, float side_length) {
    side_length = side_length > 0 ? side_length : ImGui::GetFrameHeight();
    const ScopeGuard id = push_id(tooltip);
    const bool clicked =
        ImGui::InvisibleButton(glyph.to_utf8().c_str(), {side_length, side_length});
    if (is_selected || ImGui::IsItemHovered()) {
        fill_rect(get_item_rect(), is_selected ? colors::selected : colors::hovered, em(0.25F));
    }
    draw_text_in_rect(get_item_rect(), glyph.to_utf8(),
                      is_selected ? white : with_alpha(colors::text, 215), 0.5F);
    draw_tooltip(tooltip);
    return clicked;
}

bool draw_primary_button(const char* name, float width) {
    const ScopeGuard button_color = push_color(ImGuiCol_Button, colors::accent);
    const ScopeGuard hovered_color =
        push_color(ImGuiCol_ButtonHovered, blend_over(with_alpha(white, 50), colors::accent));
    const ScopeGuard text_color = push_color(ImGuiCol_Text, colors::backdrop);
    const ScopeGuard font = push_font(Font::heading);
    return ImGui::Button(name, {width, 0});
}

bool draw_list_item(std::string_view text, bool is_selected, std::string_view secondary_text) {
    const ScopeGuard id = push_id(text);
    const Rect row_rect =
        Rect::from_origin_size(to_vec(ImGui::GetCursorScreenPos()).round_to_point(),
                               {int(ImGui::GetContentRegionAvail().x), int(em(1.125F))});
    const bool clicked = ImGui::Selectable(
        "##item", is_selected, ImGuiSelectableFlags_AllowDoubleClick, {0, float(row_rect.height)});
    if (ImGui::IsItemVisible()) {
        const int margin = int(em(0.3F));
        const Rect content_rect{row_rect.x + margin, row_rect.y, row_rect.width - 2 * margin,
                                row_rect.height};
        const int used_width = std::min(int(measure_text_width(text) + em()), content_rect.width);
        draw_text_in_rect(content_rect, text);
        if (used_width < content_rect.width) {
            draw_text_in_rect({content_rect.x + used_width, content_rect.y,
                               content_rect.width - used_width, content_rect.height},
                              secondary_text, colors::dim, 1);
        }
    }
    return clicked;
}

void draw_section_tabs(std::span<const std::string_view> names, int& selected_index) {
    const ScopeGuard font = push_font(Font::heading);
    float free_width = ImGui::GetContentRegionAvail().x;
    for (const std::string_view name : names) {
        free_width -= measure_text_width(name);
    }
    const float gap = std::clamp(std::floor(free_width / float(names.size())), em(0.3F), em(0.9F));
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) {
            ImGui::SameLine(0, gap);
        }
        const std::string name(names[index]);
        selected_index = ImGui::InvisibleButton(name.c_str(), {measure_text_width(name), em(1.5F)})
                             ? index
                             : selected_index;
        const Rect tab = get_item_rect();
        draw_text_in_rect({tab.x, tab.y, tab.width + 1, int(em(1.2F))}, name,
                          index == selected_index || ImGui::IsItemHovered() ? colors::text
                                                                            : colors::dim);
        if (const int thickness = int(em(0.125F)); index == selected_index) {
            fill_rect({tab.x, tab.get_bottom() - thickness, tab.width, thickness}, colors::accent);
        }
    }
}

void draw_field_label(std::string_view name, float name_width) {
    draw_text_in_rect(reserve_rect({em(name_width), ImGui::GetFrameHeight()}), name, colors::dim);
    ImGui::SameLine(0, em(0.25F));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool draw_mixed_field(bool is_mixed, const std::function<bool()>& draw_field) {
    const bool has_typed_text = !ImGui::GetIO().InputQueueCharacters.empty();
    const bool changed = draw_field();
    if (!is_mixed || changed) {
        return changed;
    }
    if (ImGui::IsItemActive()) {
        // Typing the value that the field started from is an edit for the other items.
        return has_typed_text;
    }
    const Rect field_rect = get_item_rect();
    fill_rect(field_rect, colors::field, ImGui::GetStyle().FrameRounding);
    draw_text_in_rect(field_rect, field_rect.width > field_rect.height ? "mixed" : "-", colors::dim,
                      0.5F);
    return false;
}

bool draw_text_field(const char* id, std::string& value, const char* hint, int flags) {
    const bool changed = ImGui::InputTextWithHint(id, hint, &value, flags);
    request_glyphs(value);
    return changed;
}

bool draw_number_field(const char* id, int& value, int min_value, int max_value) {
    const bool changed = ImGui::InputInt(id, &value, 0);
    value = std::clamp(value, min_value, max_value);
    return changed;
}

bool draw_number_field(const char* id, double& value) {
    // The limit of the file formats.
    constexpr double max_magnitude = 1e9;
    const bool changed = ImGui::InputDouble(id, &value, 0, 0, "%.10g");
    value = !changed            ? value
            : std::isnan(value) ? 0
                                : std::clamp(value, -max_magnitude, max_magnitude);
    return changed;
}

bool draw_vec_field(const char* id, Vec& value) {
    return draw_field_pair(id, [&](const char* field_id, bool is_first) {
        return draw_number_field(field_id, is_first ? value.x : value.y);
    });
}

bool draw_size_field(const char* id, Size& value, int min_value, int max_value) {
    return draw_field_pair(id, [&](const char* field_id, bool is_first) {
        return draw_number_field(field_id, is_first ? value.width : value.height, min_value,
                                 max_value);
    });
}

bool draw_slider(const char* id, double& value, double min_value, double max_value,
                 const char* format, int flags) {
    return ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &min_value, &max_value, format,
                               flags | ImGuiSliderFlags_AlwaysClamp);
}

void draw_seed_field(std::uint32_t& seed) {
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.25F));
    ImGui::InputScalar("##seed", ImGuiDataType_U32, &seed);
    ImGui::SameLine(0, em(0.25F));
    if (draw_icon_button(icon.dice, "Another")) {
        seed = hash_position(seed, 1, 1) % 100'000;
    }
}

bool draw_color_field(const char* id, Color& value) {
    ImVec4 channels = to_imvec4(value);
    if (!ImGui::ColorEdit4(id, &channels.x,
                           ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar)) {
        return false;
    }
    const auto to_byte = [](float channel) {
        return std::uint8_t(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
    };
    value = {to_byte(channels.x), to_byte(channels.y), to_byte(channels.z), to_byte(channels.w)};
    return true;
}

void draw_custom_combo_box(const char* id, std::string_view text,
                           const std::function<void()>& draw_items) {
    const Rect box =
        Rect::from_origin_size(to_vec(ImGui::GetCursorScreenPos()).round_to_point(),
                               {int(ImGui::CalcItemWidth()), int(ImGui::GetFrameHeight())});
    if (ImGui::BeginCombo(id, "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        const ScopeGuard combo(ImGui::EndCombo);
        draw_items();
    }
    const int margin = int(em(0.5F));
    draw_text_in_rect({box.x + margin, box.y, box.width - margin - box.height, box.height}, text);
    draw_text_in_rect({box.get_right() - box.height, box.y, box.height, box.height},
                      icon.expanded.to_utf8(), colors::dim, 0.5F);
}

bool draw_combo_box(const char* id, int& selected_index, std::span<const std::string> names) {
    const int previous_index = selected_index;
    const bool has_selection = selected_index >= 0 && selected_index < std::ssize(names);
    draw_custom_combo_box(id, has_selection ? names[selected_index] : "", [&] {
        for (int index = 0; index < std::ssize(names); ++index) {
            const ScopeGuard id_scope = push_id(index);
            selected_index =
                draw_list_item(names[index], index == previous_index) ? index : selected_index;
        }
    });
    return selected_index != previous_index;
}

void fill_rect(Rect screen_rect, Color color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        get_top_left(screen_rect), get_bottom_right(screen_rect), to_imu32(color), rounding);
}

void stroke_rect(Rect screen_rect, Color color, int thickness) {
    const Rect content_rect = screen_rect.get_expanded(-thickness);
    fill_rect({screen_rect.x, screen_rect.y, screen_rect.width, thickness}, color);
    fill_rect({screen_rect.x, content_rect.get_bottom(), screen_rect.width, thickness}, color);
    fill_rect({screen_rect.x, content_rect.y, thickness, content_rect.height}, color);
    fill_rect({content_rect.get_right(), content_rect.y, thickness, content_rect.height}, color);
}

} // namespace ecotone::ui
