#include "editor/tileset_editor/terrain_edits.hpp"
#include "ui/tileset_editor/panels.hpp"

namespace ecotone::ui {
namespace {

/// Scrolls to the last ImGui item when the index `selected_terrain` changes, as after adding or
/// moving a terrain.
void scroll_to_selection(ImGuiID storage_id, Terrain selected_terrain) {
    int& previous_terrain = *ImGui::GetStateStorage()->GetIntRef(storage_id);
    if (std::exchange(previous_terrain, selected_terrain) != selected_terrain &&
        !ImGui::IsItemHovered()) {
        ImGui::SetScrollHereY();
    }
}

std::string describe_terrain(const Tileset& tileset, const TerrainDefinition& definition) {
    if (definition.is_orphaned) {
        return "only in the map";
    }
    return definition.role == TerrainRole::plain
               ? "over " + tileset.terrains[definition.junior].name
               : "";
}

void draw_terrain_row(Ui& ui, TilesetEditorState& state, Terrain terrain) {
    const Tileset& tileset = *state.tileset;
    const TerrainDefinition& definition = tileset.terrains[terrain];
    const ImGuiID storage_id = ImGui::GetID("chosen");
    const ScopeGuard id = push_id(terrain);
    if (ImGui::InvisibleButton("terrain", {ImGui::GetContentRegionAvail().x, em(2)})) {
        state.select_terrain(terrain);
    }
    if (terrain == state.terrain) {
        scroll_to_selection(storage_id, terrain);
    }
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const Rect row = get_item_rect();
    if (terrain == state.terrain || ImGui::IsItemHovered()) {
        fill_rect(row, terrain == state.terrain ? colors::selected : colors::hovered, em(0.25F));
    }
    const int indent = definition.role == TerrainRole::plain ? 0 : int(em(1.25F));
    const Rect thumbnail_rect =
        Rect{row.x + indent, row.y, row.height, row.height}.get_expanded(-int(em(0.1875F)));
    fill_rect(thumbnail_rect, colors::field);
    ui.thumbnails.draw_terrain({state.tileset}, terrain, thumbnail_rect);
    const Rect text_rect = Rect::from_edges(thumbnail_rect.get_right() + int(em(0.5F)), row.y,
                                            row.get_right() - int(em(0.4F)), row.get_bottom());
    draw_text_in_rect(text_rect, definition.name,
                      definition.is_orphaned ? colors::warning : colors::text);
    const int name_width = int(measure_text_width(definition.name) + em(0.5F));
    if (terrain != 0 && name_width < text_rect.width) {
        draw_text_in_rect(
            {text_rect.x + name_width, row.y, text_rect.width - name_width, row.height},
            describe_terrain(tileset, definition),
            terrain == state.terrain ? with_alpha(colors::text, 190) : colors::dim, 1);
    }
}

void draw_terrain_buttons(Ui& ui, TilesetEditorState& state) {
    const Terrain terrain = state.terrain;
    const std::vector<Terrain> plain_terrains = list_plain_terrains(*state.tileset);
    const auto position = std::ranges::find(plain_terrains, terrain);
    const bool is_plain = position != plain_terrains.end();
    const auto draw_action_button = [](Icon button_icon, std::string_view tooltip_text,
                                       bool is_enabled) {
        ImGui::SameLine(0, 0);
        const ScopeGuard enabled = push_enabled(is_enabled);
        return draw_icon_button(button_icon, tooltip_text);
    };
    align_right(4 * ImGui::GetFrameHeight());
    if (draw_icon_button(icon.plus, "Add a terrain over this one")) {
        state.apply_edit(
            ui, "Add Terrain",
            [terrain, name = state.reserve_terrain_name()](TilesetTransaction& transaction) {
                add_terrain(transaction, name, terrain);
            });
    }
    if (draw_action_button(icon.arrow_up, "Move up: later terrains lie over earlier ones",
                           is_plain && terrain > 0)) {
        state.apply_edit(ui, "Move Terrain",
                         [previous = *std::prev(position)](TilesetTransaction& transaction) {
                             swap_terrain_with_next(transaction, previous);
                         });
    }
    if (draw_action_button(icon.arrow_down, "Move down: later terrains lie over earlier ones",
                           is_plain && terrain != plain_terrains.back())) {
        state.apply_edit(ui, "Move Terrain", [=](TilesetTransaction& transaction) {
            swap_terrain_with_next(transaction, terrain);
        });
    }
    if (draw_action_button(icon.trash, "Remove it; the map gets the terrain beneath",
                           terrain != 0 || plain_terrains.size() > 1)) {
        state.apply_edit(ui, "Remove Terrain", [=](TilesetTransaction& transaction) {
            remove_terrain(transaction, terrain);
        });
    }
}

} // namespace

void draw_terrain_list(Ui& ui, TilesetEditorState& state) {
    ImGui::AlignTextToFramePadding();
    draw_heading("Terrains");
    draw_terrain_buttons(ui, state);
    const ScopeGuard list = begin_child("terrains");
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {});
    for (const Terrain terrain : list_terrains_by_base(*state.tileset)) {
        draw_terrain_row(ui, state, terrain);
    }
}

} // namespace ecotone::ui
