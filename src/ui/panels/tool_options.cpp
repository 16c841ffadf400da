#include "core/limits.hpp"
#include "ui/panels/panels.hpp"

#include <format>
#include <functional>
#include <span>

namespace ecotone::ui {
namespace {

/// Widgets that stay on one line, in the bar or in its overflow popup.
struct OptionGroup {
    /// In pixels.
    float width = 0;
    std::function<void()> draw;
};
using OptionGroups = std::vector<OptionGroup>;
using CommandButtons = std::vector<std::pair<Icon, std::string_view>>;

/// `field_width` is in em.
OptionGroup make_field_option(std::string_view name, float field_width,
                              std::function<void()> draw_field) {
    return {measure_text_width(name) + ImGui::GetStyle().ItemSpacing.x + em(field_width),
            [=, draw_field = std::move(draw_field)] {
                draw_label(name);
                ImGui::SameLine();
                ImGui::SetNextItemWidth(em(field_width));
                draw_field();
            }};
}

OptionGroup make_checkbox_option(const char* name, bool& value, std::string_view tooltip = {}) {
    return {ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x +
                measure_text_width(name),
            [name, tooltip, &value] {
                ImGui::Checkbox(name, &value);
                draw_tooltip(tooltip);
            }};
}

OptionGroup make_button_options(Ui& ui, const CommandButtons& buttons) {
    return {ImGui::GetFrameHeight() * float(buttons.size()), [&ui, buttons] {
                for (bool is_first = true; const auto& [glyph, command] : buttons) {
                    if (!std::exchange(is_first, false)) {
                        ImGui::SameLine(0, 0);
                    }
                    ui.draw_command_button(glyph, command);
                }
            }};
}

void draw_brush_fields(const Ui& ui, Brush& brush) {
    ImGui::SliderInt("##size", &brush.size, 1, limits::max_brush_size, "%d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    draw_tooltip("Brush size",
                 ui.get_command("Smaller Brush").get_shortcut() + "  " +
                     ui.get_command("Larger Brush").get_shortcut(),
                 "Ctrl+click to type a number.");
    ImGui::SameLine(0, em(0.3F));
    if (draw_icon_button(icon.disc, "Round brush", brush.shape == BrushShape::round)) {
        brush.shape = BrushShape::round;
    }
    ImGui::SameLine(0, 0);
    if (draw_icon_button(icon.square, "Square brush", brush.shape == BrushShape::square)) {
        brush.shape = BrushShape::square;
    }
}

OptionGroup make_brush_options(const Ui& ui, Brush& brush) {
    OptionGroup group =
        make_field_option("Size", 7.5F, [&ui, &brush] { draw_brush_fields(ui, brush); });
    group.width += em(0.3F) + 2 * ImGui::GetFrameHeight();
    return group;
}

void draw_menu_button(Ui& ui, Icon glyph, const char* tooltip, const char* menu) {
    if (const ScopeGuard enabled =
            push_enabled(ui.editor.get_document().get_state().has_selection());
        draw_icon_button(glyph, tooltip)) {
        ImGui::OpenPopup(menu);
    }
    if (ImGui::BeginPopup(menu)) {
        const ScopeGuard popup(ImGui::EndPopup);
        draw_menu(ui, menu);
    }
}

/// The commands for the selection, or for the stamp or prop in hand.
void add_selection_options(Ui& ui, OptionGroups& groups) {
    Toolbox& toolbox = ui.editor.toolbox;
    const Tool tool = toolbox.tool;
    const bool selects = tool == Tool::select || tool == Tool::wand || tool == Tool::object_select;
    const bool places_tiles =
        tool == Tool::tile_object ||
        (get_tool_info(tool).category == ToolCategory::painting && tool != Tool::eraser &&
         ui.editor.get_document().get_state().get_active<TileLayer>() != nullptr);
    if (selects || places_tiles || tool == Tool::stamp || tool == Tool::prop) {
        CommandButtons buttons{{icon.swap, "Flip Horizontally"},
                               {icon.flip_vertically, "Flip Vertically"},
                               {icon.rotate_left, "Rotate Left"},
                               {icon.rotate_right, "Rotate Right"}};
        if (places_tiles) {
            buttons.emplace_back(icon.shuffle, "Random Tiles");
        }
        groups.push_back(make_button_options(ui, buttons));
    }
    if (const std::size_t count = toolbox.stamps.size();
        count > 1 && (places_tiles || tool == Tool::stamp)) {
        const std::string text = std::format("one of {}", count);
        groups.emplace_back(measure_text_width(text), [text] { draw_label(text, colors::accent); });
    }
    if (selects) {
        groups.emplace_back(2 * ImGui::GetFrameHeight(), [&ui] {
            draw_menu_button(ui, icon.align_left, "Align and Distribute", "Edit/Align");
            ImGui::SameLine(0, 0);
            draw_menu_button(ui, icon.order, "Raise and Lower", "Edit/Order");
        });
        groups.push_back(make_button_options(ui, {{icon.duplicate, "Duplicate"},
                                                  {icon.copy, "Copy"},
                                                  {icon.paste, "Paste"},
                                                  {icon.bookmark, "Save as Stamp…"},
                                                  {icon.trash, "Delete"}}));
        groups.push_back(
            make_checkbox_option("All layers", toolbox.constraints.selects_all_layers,
                                 "Select on every unlocked layer, or only the active one"));
    }
}

void draw_terrain_filter(PaintConstraints& constraints, const EditState& state) {
    std::vector<std::string> names{"anything"};
    const auto* active_layer = state.get_active<TerrainLayer>();
    for (const TerrainPalette& palette : get_palettes(state.map)) {
        if (active_layer == nullptr || active_layer->tileset == palette.tileset) {
            for (const Terrain terrain : palette.get_terrains()) {
                names.push_back(palette.tileset->terrains[terrain].name);
            }
        }
    }
    int selected_index = int(
        (std::find(names.begin() + 1, names.end(), constraints.target_terrain) - names.begin()) %
        std::ssize(names));
    if (draw_combo_box("##only", selected_index, names)) {
        constraints.target_terrain = selected_index == 0 ? "" : names[selected_index];
    }
}

OptionGroups make_tool_options(Ui& ui) {
    Toolbox& toolbox = ui.editor.toolbox;
    const EditState& state = ui.editor.get_document().get_state();
    const ToolInfo& info = get_tool_info(toolbox.tool);
    const auto is_one_of = [&](std::initializer_list<Tool> tools) {
        return std::ranges::contains(tools, toolbox.tool);
    };
    const bool is_shape = is_one_of({Tool::rectangle, Tool::ellipse});
    const bool is_path_layer =
        state.get_active<TerrainLayer>() && state.get_active<TerrainLayer>()->is_path_layer();
    OptionGroups groups;
    if (is_shape && !is_path_layer) {
        groups.push_back(make_checkbox_option("Filled", toolbox.filled));
    }
    const bool uses_brush = (info.gesture == Gesture::freehand && toolbox.tool != Tool::stamp) ||
                            toolbox.tool == Tool::line || (is_shape && !toolbox.filled);
    if (uses_brush && (!is_path_layer || toolbox.tool == Tool::eraser)) {
        groups.push_back(make_brush_options(ui, toolbox.get_brush(state)));
    }
    if (toolbox.tool == Tool::scatter) {
        groups.push_back(make_field_option(
            "Density", 5, [&] { draw_slider("##density", toolbox.density, 0.01, 1, "%.2f"); }));
    }
    if (toolbox.tool == Tool::scatter ||
        (info.category == ToolCategory::painting && toolbox.tool != Tool::variant &&
         state.get_active<TerrainLayer>())) {
        groups.push_back(make_field_option(
            "Only on", 6.5F, [&] { draw_terrain_filter(toolbox.constraints, state); }));
    }
    add_selection_options(ui, groups);
    if (!is_one_of({Tool::variant, Tool::picker, Tool::wand, Tool::object_select})) {
        groups.push_back(make_field_option("Mirror", 8.5F, [&] {
            draw_combo_box("##mirror", toolbox.constraints.mirror, mirror_names);
        }));
    }
    if (info.category == ToolCategory::placing) {
        groups.push_back(
            make_checkbox_option("Snap", toolbox.snap, "Keep to the corners and middles of tiles"));
    }
    return groups;
}

/// Continues the current line with the groups that fit, and a button that opens the rest. The
/// bar does not wrap, because a change of tool would then move the canvas.
void draw_option_groups(std::span<const OptionGroup> groups) {
    const float gap = em(0.8F);
    const float right_edge = ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
    for (; !groups.empty(); groups = groups.subspan(1)) {
        const float button_width = groups.size() > 1 ? ImGui::GetFrameHeight() : 0;
        if (ImGui::GetItemRectMax().x + gap + groups.front().width + button_width > right_edge) {
            break;
        }
        ImGui::SameLine(0, gap);
        ImGui::BeginGroup();
        groups.front().draw();
        ImGui::EndGroup();
    }
    if (groups.empty()) {
        return;
    }
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::GetFrameHeight());
    if (draw_icon_button(icon.expanded, "More Options")) {
        ImGui::OpenPopup("overflow");
    }
    const ScopeGuard padding = push_style(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.6F)});
    ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
    if (ImGui::BeginPopup("overflow")) {
        const ScopeGuard popup(ImGui::EndPopup);
        for (const OptionGroup& group : groups) {
            group.draw();
        }
    }
}

} // namespace

void draw_tool_options(Ui& ui, Rect screen_rect) {
    const float margin = std::floor((float(screen_rect.height) - ImGui::GetFrameHeight()) / 2);
    const ScopeGuard window =
        begin_panel("options", screen_rect, colors::panel, {em(0.4F), margin});
    make_button_options(ui, {{icon.undo, "Undo"},
                             {icon.redo, "Redo"},
                             {icon.play, "Play Test"},
                             {icon.list, "Object List"},
                             {icon.search, "Find and Replace"}})
        .draw();
    ImGui::SameLine(0, em(0.9F));
    {
        const ScopeGuard font = push_font(Font::heading);
        draw_label(get_tool_info(ui.editor.toolbox.tool).name, colors::text);
    }
    draw_option_groups(make_tool_options(ui));
}

} // namespace ecotone::ui
