#include "core/text.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "ui/tileset_editor/panels.hpp"

namespace ecotone::ui {
namespace {

void draw_prop_list(Ui& ui, TilesetEditorState& state) {
    constexpr int column_count = 6;
    const std::vector<Prop>& props = state.tileset->props;
    const float gap = em(0.125F);
    const float thumbnail_side =
        std::floor((ImGui::GetContentRegionAvail().x - em(0.7F)) / column_count - gap);
    const std::size_t row_count = (props.size() + column_count - 1) / column_count;
    const ScopeGuard list =
        begin_child("props", {0, (thumbnail_side + gap) * std::min(float(row_count), 3.5F)});
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (int index = 0; const Prop& prop : props) {
        const ScopeGuard id = push_id(index);
        if (index % column_count != 0) {
            ImGui::SameLine();
        }
        if (ImGui::InvisibleButton("prop", {thumbnail_side, thumbnail_side})) {
            state.prop_index = index;
            state.sheet_index = prop.sheet;
            state.selected_cells = {};
            state.focus_request = prop.region.get_expanded(state.tileset->tile_size.height);
        }
        if (ImGui::IsItemVisible()) {
            fill_rect(get_item_rect(), index == state.prop_index ? colors::selected : colors::field,
                      em(0.25F));
            ui.thumbnails.draw_prop(state.tileset, prop, get_item_rect().get_expanded(-int(gap)));
        }
        draw_tooltip(prop.name);
        ++index;
    }
}

bool draw_prop_region(const Sheet& sheet, Prop& prop) {
    const Size image_size = sheet.image.get_image().size();
    const int max_side = std::max(image_size.width, image_size.height);
    Point origin = prop.region.get_origin();
    Size size = prop.region.size();
    draw_field_label("Corner", 4);
    bool changed = draw_point_field("##corner", origin, 0, max_side);
    draw_field_label("Size", 4);
    changed |= draw_size_field("##size", size, 1, max_side);
    const Rect region = Rect::from_origin_size(origin, size) & Rect::from_size(image_size);
    prop.region = changed && !region.empty() ? region : prop.region;
    return changed;
}

} // namespace

void draw_prop_details(Ui& ui, TilesetEditorState& state, ShapeEditor& shape_editor) {
    const Tileset& tileset = *state.tileset;
    if (state.selected_cells.empty()) {
        draw_paragraph(
            "Props are whole things, such as trees and houses. Drag over one on the sheet to "
            "add it.",
            colors::dim);
    } else if (draw_primary_button("Make a Prop of the Chosen Tiles",
                                   ImGui::GetContentRegionAvail().x)) {
        const Rect region = sheet_cells_to_pixels(tileset.sheets[state.sheet_index].grid,
                                                  std::exchange(state.selected_cells, {}));
        state.apply_edit(ui, "Add Prop",
                         [sheet = state.sheet_index, region](TilesetTransaction& transaction) {
                             add_prop(transaction.tileset, sheet, region);
                         });
        state.prop_index = int(tileset.props.size());
    }
    if (tileset.props.empty()) {
        return;
    }
    draw_prop_list(ui, state);
    const int index = std::min(state.prop_index, int(tileset.props.size()) - 1);
    const ScopeGuard id = push_id(index);
    Prop prop = tileset.props[index];
    const auto name = draw_unique_name_field(prop.name, 4, "prop", [&](std::string_view text) {
        const Prop* namesake = tileset.find_prop_by_name(text);
        return namesake != nullptr && namesake->id != prop.id;
    });
    prop.name = name.value_or(prop.name);
    bool changed = name.has_value();
    changed |= draw_prop_region(tileset.sheets[prop.sheet], prop);
    if (const auto collision = draw_full_collision_buttons(prop.collision, prop.region.size())) {
        prop.collision = *collision;
        changed = true;
    }
    changed |= shape_editor.draw(ui, tileset.sheets[prop.sheet], prop, true);
    if (changed) {
        state.apply_merged_edit(ui, "Change Prop", [=](TilesetTransaction& transaction) {
            transaction.tileset.props[index] = prop;
        });
    }
    if (draw_wide_button("Remove This Prop")) {
        state.apply_edit(ui, "Remove Prop", [=](TilesetTransaction& transaction) {
            transaction.tileset.props.erase(transaction.tileset.props.begin() + index);
        });
    }
}

} // namespace ecotone::ui
