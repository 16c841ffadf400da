#include "ui/panels/panels.hpp"

#include <ranges>

namespace ecotone::ui {
namespace {

Icon get_tool_icon(Tool tool) {
    switch (tool) {
    case Tool::brush: break;
    case Tool::eraser: return icon.eraser;
    case Tool::line: return icon.line;
    case Tool::rectangle: return icon.square;
    case Tool::ellipse: return icon.disc;
    case Tool::fill: return icon.fill;
    case Tool::replace: return icon.swap;
    case Tool::roughen: return icon.pulse;
    case Tool::smooth: return icon.curve;
    case Tool::variant: return icon.dice;
    case Tool::picker: return icon.picker;
    case Tool::select: return icon.select;
    case Tool::wand: return icon.wand;
    case Tool::stamp: return icon.paste;
    case Tool::object_select: return icon.arrow;
    case Tool::prop: return icon.tree;
    case Tool::scatter: return icon.spray;
    case Tool::tile_object: return icon.tile_object;
    case Tool::point_object: return icon.marker;
    case Tool::rectangle_object: return icon.box;
    case Tool::ellipse_object: return icon.oval;
    case Tool::polyline_object: return icon.polyline;
    case Tool::polygon_object: return icon.polygon;
    }
    return icon.brush;
}

/// The largest side length at which all buttons fit `height` pixels, with `gap` between categories.
float compute_max_button_side(float height, float gap, int column_count) {
    const auto have_same_category = [](const ToolInfo& a, const ToolInfo& b) {
        return a.category == b.category;
    };
    const auto& tools = get_all_tools();
    std::ptrdiff_t row_count = 0;
    for (const auto category : tools | std::views::chunk_by(have_same_category)) {
        row_count += (std::ranges::ssize(category) + column_count - 1) / column_count;
        height -= gap;
    }
    return std::floor((height + gap) / float(row_count));
}

} // namespace

void draw_toolbar(Ui& ui, Rect screen_rect) {
    if (screen_rect.empty()) {
        return;
    }
    const float margin = em(0.1875F);
    const ScopeGuard window = begin_panel("tools", screen_rect, colors::panel, {0, margin});
    ImGui::BeginChild("buttons", {}, false, ImGuiWindowFlags_NoScrollbar);
    const ScopeGuard scroll_area(ImGui::EndChild);
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float width = ImGui::GetContentRegionAvail().x;
    const int column_count = std::max(int(width / em(1.625F)), 1);
    const float gap_height = em(0.8F);
    // Below the lower limit, the buttons scroll instead.
    const float max_side_length = std::clamp(
        compute_max_button_side(ImGui::GetContentRegionAvail().y, gap_height, column_count),
        em(1.5F), em(2));
    const float side_length =
        std::clamp(std::floor(width / float(column_count)), 1.0F, max_side_length);
    ToolCategory family = ToolCategory::painting;
    for (int index = 0; const ToolInfo& tool : get_all_tools()) {
        if (std::exchange(family, tool.category) != tool.category) {
            const Rect gap = reserve_rect({0, gap_height});
            fill_rect({gap.x + int(margin), gap.y + gap.height / 2, gap.width - 2 * int(margin), 1},
                      colors::hovered);
            index = 0;
        }
        if (index++ % column_count != 0) {
            ImGui::SameLine();
        }
        if (draw_icon_button(get_tool_icon(tool.tool), {}, ui.editor.toolbox.tool == tool.tool,
                             side_length)) {
            ui.defer_command(tool.name);
        }
        const ScopeGuard tooltip_spacing =
            push_style(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.25F)});
        draw_tooltip(tool.name, ui.get_command(tool.name).get_shortcut(), tool.hint);
    }
}

} // namespace ecotone::ui
