#include "ui/base/splitter.hpp"
#include "ui/panels/panels.hpp"

namespace ecotone::ui {
namespace {

enum PaletteTab : int { terrains, props, tiles, stamps };
enum ListTab : int { layers, inspector, history };

} // namespace

/// Selects the tabs that match a newly active layer or newly selected objects.
void Sidebar::sync_tabs(const Editor& editor) {
    const EditState& state = editor.get_document().get_state();
    const Layer* layer = state.map.find_layer(state.active_layer_id);
    const LayerKind kind = layer != nullptr ? get_layer_kind(layer->content) : LayerKind::terrain;
    const Tool tool = editor.toolbox.tool;
    const bool is_new_kind = std::exchange(previous_layer_kind_, kind) != kind;
    const bool is_new_tool = std::exchange(previous_tool_, tool) != tool;
    if (is_new_tool && (tool == Tool::tile_object || tool == Tool::prop || tool == Tool::scatter)) {
        palette_tab_ = tool == Tool::tile_object ? tiles : props;
    } else if (is_new_kind && tool != Tool::stamp && tool != Tool::tile_object) {
        const bool has_props =
            std::ranges::any_of(state.map.get_tilesets(),
                                [](const TilesetPtr& tileset) { return !tileset->props.empty(); });
        if (kind != LayerKind::object) {
            palette_tab_ = kind == LayerKind::tile ? tiles : terrains;
        } else if (has_props) {
            palette_tab_ = props;
        }
    }
    if (const bool had_selection = !previous_selection_.empty();
        std::exchange(previous_selection_, state.selected_object_ids) !=
        state.selected_object_ids) {
        if (previous_selection_.empty()) {
            list_tab_ = had_selection && list_tab_ == inspector ? layers : list_tab_;
        } else if (tool != Tool::prop && tool != Tool::tile_object && tool != Tool::stamp &&
                   list_tab_ == layers) {
            list_tab_ = inspector;
        }
    }
}

Commands Sidebar::make_commands(Ui& ui) {
    return {stamp_palette_.make_save_command(ui, [this] { palette_tab_ = stamps; })};
}

void Sidebar::draw(Ui& ui, MapView& view, Rect screen_rect) {
    sync_tabs(ui.editor);
    if (screen_rect.empty()) {
        return;
    }
    const ScopeGuard window =
        begin_panel("sidebar", screen_rect, colors::panel, {em(0.3125F), em(0.5F)});
    Settings& settings = ui.editor.settings;
    const float height = ImGui::GetContentRegionAvail().y;
    const auto draw_lower_part = [&] {
        draw_split(
            settings,
            {"minimap",
             Split::Side::bottom,
             std::min(height * 0.16F, em(11)),
             "Minimap",
             {},
             em(3)},
            [&] { draw_minimap(ui, view); }, [&] { draw_lists(ui); });
    };
    // All palettes have the same height, or selecting a layer would move the list under the mouse.
    draw_split(
        settings, {"palette", Split::Side::top, height * 0.4F, "Palette", "Layers and Properties"},
        [&] { draw_palettes(ui); }, draw_lower_part);
}

void Sidebar::draw_palettes(Ui& ui) {
    draw_section_tabs(std::to_array<std::string_view>({"Terrain", "Props", "Tiles", "Stamps"}),
                      palette_tab_);
    align_right(ImGui::GetFrameHeight());
    ui.draw_command_button(icon.tiles, "Workshop");
    const ScopeGuard id = push_id(palette_tab_);
    const ScopeGuard child_scope = begin_child("palette");
    switch (palette_tab_) {
    case terrains: draw_terrain_palette(ui); break;
    case props: draw_prop_palette(ui); break;
    case stamps: stamp_palette_.draw(ui); break;
    default: tile_palette_.draw(ui);
    }
}

void Sidebar::draw_lists(Ui& ui) {
    ImGui::SetCursorPosY(em(0.25F));
    draw_section_tabs(std::to_array<std::string_view>({"Layers", "Properties", "History"}),
                      list_tab_);
    const ScopeGuard id = push_id(list_tab_);
    const ScopeGuard child_scope = begin_child("list");
    switch (list_tab_) {
    case layers: draw_layer_list(ui); break;
    case inspector: inspector_.draw(ui); break;
    default: draw_history_list(ui);
    }
}

} // namespace ecotone::ui
