#include "ui/tileset_editor/panels.hpp"

namespace ecotone::ui {

void show_readings(Ui& ui, TilesetEditorState& state) {
    state.lower_tab = TilesetEditorState::readings_tab;
    ui.editor.settings.splits[std::string(sheet_split_id)].collapsed_part =
        SplitState::CollapsedPart::none;
}

std::vector<SelectionReading> ReadingsPanel::compute_readings(const ReadingsRequest& request) {
    return list_selection_readings(*request.tileset, request.sheet_index, request.cells,
                                   request.terrain);
}

void ReadingsPanel::draw(Ui& ui, TilesetEditorState& state) {
    constexpr int max_cell_count = 256;
    const auto draw_hint = [](std::string_view text, Color color = colors::dim) {
        draw_text_in_rect(reserve_rect({0, em(1.25F)}), text, color);
    };
    if (state.selected_cells.empty() || !state.atlas) {
        draw_hint("Drag a rectangle round some art on the sheet.");
        return;
    }
    if (state.selected_cells.size().get_area() > max_cell_count) {
        draw_hint("Drag a smaller rectangle, round the art of one terrain.");
        return;
    }
    if (!update_for_frame(
            ui, readings_,
            {state.tileset, state.sheet_index, state.selected_cells, state.terrain})) {
        draw_hint("Trying these tiles…");
        return;
    }
    const std::optional<std::vector<SelectionReading>>& readings = readings_.get_result();
    if (!readings || readings->empty()) {
        draw_hint(readings ? "There is no art in these tiles." : readings_.get_error(),
                  colors::warning);
        return;
    }
    draw_hint("Click the sample that looks right. The likeliest comes first.");
    const ScopeGuard id =
        push_id(state.selected_cells.get_right() << 16 | state.selected_cells.get_bottom());
    const ScopeGuard cards = begin_child("readings");
    const float gap = em(0.25F);
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {gap, gap});
    // The width leaves room for a scroll bar, so that the cards do not move when one appears.
    const float width = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize + gap;
    const float height = std::clamp(ImGui::GetWindowHeight() - em(0.75F), em(6), em(12));
    const int column_count = std::max(int(std::lround(width / (height * 1.15F))), 1);
    views_.resize(readings->size());
    for (int index = 0; const SelectionReading& reading : *readings) {
        const ScopeGuard card_id = push_id(index);
        if (index % column_count != 0) {
            ImGui::SameLine();
        }
        draw_card(ui, state, reading, views_[index++],
                  {std::max(std::floor(width / float(column_count) - gap), 1.0F), height});
    }
}

void ReadingsPanel::draw_card(Ui& ui, TilesetEditorState& state, const SelectionReading& reading,
                              MapView& view, ImVec2 size) {
    const bool is_replacement = state.tileset->find_terrain(reading.terrain_name).has_value();
    if (ImGui::InvisibleButton("reading", size)) {
        state.apply_edit(ui, is_replacement ? "Change Terrain Art" : "Add Terrain", reading.edit);
        state.terrain_name = reading.terrain_name;
        state.lower_tab = TilesetEditorState::sample_tab;
        state.selected_cells = {};
    }
    if (!ImGui::IsItemVisible()) {
        return;
    }
    const Rect card = get_item_rect();
    const bool is_hovered = ImGui::IsItemHovered();
    fill_rect(card, is_hovered ? colors::selected : colors::bar, em(0.25F));
    const Rect content = card.get_expanded(-int(em(0.25F)));
    const int line_height = int(em(1.125F));
    const Rect sample_rect{content.x, content.y, content.width, content.height - 2 * line_height};
    view.set_map(reading.sample);
    view.draw_fitted(ui.window, sample_rect);
    const Rect caption_rect{content.x, sample_rect.get_bottom(), content.width, line_height};
    draw_text_in_rect(caption_rect, reading.description, colors::text, 0.5F);
    draw_text_in_rect(caption_rect.get_translated({0, line_height}),
                      (is_replacement ? "changes " : "adds ") + reading.terrain_name,
                      is_hovered ? colors::text : colors::dim, 0.5F);
    if (is_hovered) {
        for (const Point cell : reading.cells) {
            state.highlighted_tiles.push_back(SheetTile::from_cell(state.sheet_index, cell));
        }
    }
}

} // namespace ecotone::ui
