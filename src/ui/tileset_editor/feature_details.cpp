#include "core/limits.hpp"
#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

constexpr float slot_pitch = 2.5F;

std::string describe_slot(FeatureSlot slot) {
    if (const auto* face_slot = std::get_if<FaceSlot>(&slot)) {
        return std::format("The {} row, {} column", face_row_names[std::size_t(face_slot->row)],
                           face_column_names[std::size_t(face_slot->column)]);
    }
    const SlopeShape shape = std::get<SlopeShape>(slot);
    constexpr auto part_names =
        std::to_array<std::string_view>({"steep", "thin end of a gentle", "thick end of a gentle"});
    const std::string_view backing_prefix = shape.is_ceiling ? "Above the" : "Under the";
    return std::format("{} {} {}", shape.is_backing ? backing_prefix : "The",
                       part_names[std::size_t(shape.part)], shape.is_ceiling ? "ceiling" : "slope");
}

/// Draws one cell of the grid. A dot marks an assembled tile, and a number counts variants.
void draw_feature_slot(Ui& ui, TilesetEditorState& state, FeatureSlot slot, int index) {
    const ScopeGuard id = push_id(index);
    const float side = em(slot_pitch - 0.125F);
    const std::vector<SheetTile> tiles = get_feature_tiles(state.get_terrain_definition(), slot);
    if (ImGui::InvisibleButton("slot", {side, side})) {
        state.feature_slot = slot;
    }
    const Rect box = get_item_rect();
    fill_rect(box, colors::field);
    ui.thumbnails.draw(state.tileset, std::format("feature {} {}", state.terrain, index), box, [&] {
        return render_feature_slot(state.get_composer(), state.terrain, slot);
    });
    if (tiles.empty()) {
        const Rect dot = Rect::from_origin_size(box.get_origin(), {int(em(0.5F)), int(em(0.5F))});
        fill_rect(dot.get_translated({2, 2}), colors::warning, em(0.25F));
    } else if (tiles.size() > 1) {
        draw_badge(box.get_origin(), std::format("×{}", tiles.size()));
    }
    if (state.feature_slot == slot || ImGui::IsItemHovered()) {
        draw_highlight(box, state.feature_slot == slot ? colors::accent : white);
    }
    if (ImGui::IsItemHovered()) {
        state.highlighted_tiles = tiles;
    }
    draw_tooltip(describe_slot(slot), {},
                 tiles.empty() ? "Not drawn: it is assembled from other tiles." : "");
}

void draw_slot_buttons(Ui& ui, const TilesetEditorState& state) {
    if (!state.feature_slot) {
        draw_paragraph("Tiles with a dot are assembled. Click a tile to change it.", colors::dim);
        return;
    }
    const FeatureSlot slot = *state.feature_slot;
    const std::vector<SheetTile> tiles = get_feature_tiles(state.get_terrain_definition(), slot);
    const auto draw_button = [&](const char* name, std::string_view tooltip, bool is_enabled,
                                 const std::vector<SheetTile>& kept_tiles, Rect added_cells) {
        const ScopeGuard enabled = push_enabled(is_enabled);
        if (ImGui::Button(name)) {
            state.apply_edit(ui, "Change Terrain Art",
                             [=, terrain = state.terrain,
                              sheet = state.sheet_index](TilesetTransaction& transaction) {
                                 std::vector<SheetTile> new_tiles = kept_tiles;
                                 new_tiles.append_range(
                                     list_visible_tiles(transaction.tileset, sheet, added_cells));
                                 set_feature_tiles(transaction.tileset.terrains[terrain], slot,
                                                   new_tiles);
                             });
        }
        draw_tooltip(tooltip);
    };
    const Rect cells = state.selected_cells;
    draw_button("Use Chosen", "Use the tile chosen on the sheet here", !cells.empty(), {}, cells);
    ImGui::SameLine(0, em(0.25F));
    draw_button("Add Variant", "Also use the tile chosen on the sheet here",
                !cells.empty() && !tiles.empty(), tiles, cells);
    ImGui::SameLine(0, em(0.25F));
    draw_button("Clear", "Assemble this tile from the others", !tiles.empty(), {}, {});
}

void draw_face_grid(Ui& ui, TilesetEditorState& state) {
    using enum FaceRow;
    ImGui::Dummy({0, em(0.1F)});
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.125F), em(0.125F)});
    for (const FaceRow row : {rim, top, middle, bottom}) {
        if (row == rim && state.get_terrain_definition().role != TerrainRole::opening) {
            continue;
        }
        draw_text_in_rect(reserve_rect({em(3.5F), em(slot_pitch - 0.125F)}),
                          face_row_names[std::size_t(row)], colors::dim);
        for (int column = 0; column < std::ssize(face_column_names); ++column) {
            ImGui::SameLine(0, FaceColumn(column) == FaceColumn::single ? em(0.6F) : -1);
            draw_feature_slot(ui, state, FaceSlot{row, FaceColumn(column)},
                              int(row) * int(face_column_names.size()) + column);
        }
    }
    ImGui::Dummy({0, em(0.2F)});
}

/// The shapes are arranged as a gentle and a steep island, floors above ceilings.
void draw_slope_grid(Ui& ui, TilesetEditorState& state) {
    using enum SlopeShape::Part;
    constexpr auto columns = std::to_array<SlopeShape>({{gentle_thin},
                                                        {gentle_thick},
                                                        {gentle_thick, true},
                                                        {gentle_thin, true},
                                                        {steep},
                                                        {steep, true}});
    const ScopeGuard spacing = push_style(ImGuiStyleVar_ItemSpacing, {em(0.125F), em(0.125F)});
    for_each_point({0, 0, int(columns.size()), 4}, [&](Point cell) {
        SlopeShape shape = columns[cell.x];
        shape.is_ceiling = cell.y >= 2;
        shape.is_backing = cell.y == 1 || cell.y == 2;
        if (cell.x > 0) {
            ImGui::SameLine(0, shape.part == steep && !shape.is_mirrored ? em(0.6F) : -1);
        }
        draw_feature_slot(ui, state, shape, cell.y * int(columns.size()) + cell.x);
    });
    ImGui::Dummy({0, em(0.2F)});
}

/// Draws a button that passes the selected cells to `assign_art`, or `hint` if there are none.
void draw_assign_button(Ui& ui, const TilesetEditorState& state, const char* name,
                        std::string_view hint, void (*assign_art)(Tileset&, Terrain, int, Rect)) {
    if (state.selected_cells.empty()) {
        draw_text_in_rect(reserve_rect({0, ImGui::GetFrameHeight()}), hint, colors::accent);
    } else if (draw_primary_button(name, ImGui::GetContentRegionAvail().x)) {
        state.apply_edit(ui, "Change Terrain Art",
                         [assign_art, terrain = state.terrain, sheet = state.sheet_index,
                          cells = state.selected_cells](TilesetTransaction& transaction) {
                             assign_art(transaction.tileset, terrain, sheet, cells);
                         });
    }
}

/// Adds an alias of the selected terrain and selects it. An opening takes its art from the selected
/// cells, unless they are the face that it cuts.
void add_selected_alias(Ui& ui, TilesetEditorState& state, TerrainRole role) {
    const bool has_art = role == TerrainRole::opening && !state.selected_cells.empty() &&
                         !std::ranges::contains(get_feature_tiles(state.get_terrain_definition()),
                                                state.get_selected_tile());
    state.terrain_name = make_alias_name(*state.tileset, state.terrain, role);
    state.feature_slot.reset();
    state.apply_edit(ui, role == TerrainRole::opening ? "Add Stairs or Door" : "Add Slopes",
                     [=, base = state.terrain, sheet = state.sheet_index,
                      cells = state.selected_cells](TilesetTransaction& transaction) {
                         const Terrain alias = add_alias(transaction, base, role);
                         if (has_art) {
                             assign_face(transaction.tileset, alias, sheet, cells);
                         }
                     });
}

void draw_face_height(Ui& ui, const TilesetEditorState& state) {
    draw_field_label("Tiles high", 5);
    if (int height = state.get_terrain_definition().face.height;
        draw_number_field("##height", height, 0, limits::max_elevation)) {
        state.apply_merged_edit(ui, "Change Wall Height",
                                [terrain = state.terrain, height](TilesetTransaction& transaction) {
                                    transaction.tileset.terrains[terrain].face.height = height;
                                });
    }
}

} // namespace

void draw_face_details(Ui& ui, TilesetEditorState& state) {
    if (state.terrain == 0) {
        draw_paragraph("The first terrain lies under all the others, so it has no wall.",
                       colors::dim);
        return;
    }
    draw_assign_button(ui, state, "Make the Chosen Tiles Its Wall",
                       "Drag over the wall on the sheet.", assign_face);
    draw_face_height(ui, state);
    if (state.get_terrain_definition().face.height == 0) {
        draw_paragraph("A raised terrain has a wall under its south edge: a cliff, or the wall of "
                       "a room. It is painted along with the terrain.",
                       colors::dim);
        return;
    }
    draw_face_grid(ui, state);
    draw_slot_buttons(ui, state);
    if (draw_wide_button("Add Stairs or Door")) {
        add_selected_alias(ui, state, TerrainRole::opening);
    }
    draw_tooltip("A way through this wall, made of the chosen tiles", {},
                 "Also for ladders and waterfalls.");
}

void draw_slope_details(Ui& ui, TilesetEditorState& state) {
    if (!can_add_alias(*state.tileset, state.terrain, TerrainRole::slope)) {
        draw_paragraph(state.terrain == 0 ? "The first terrain has no outline, so it has no slopes."
                                          : "Slopes need a tileset with one tile for each cell. "
                                            "Compare and Convert can make one of this tileset.",
                       colors::dim);
        return;
    }
    if (draw_primary_button("Add Slopes", ImGui::GetContentRegionAvail().x)) {
        add_selected_alias(ui, state, TerrainRole::slope);
    }
    draw_paragraph("This adds a second brush that paints hills instead of steps. It works at "
                   "once, and you can give it art from the sheet afterwards.",
                   colors::dim);
}

void draw_alias_art(Ui& ui, TilesetEditorState& state) {
    const TerrainDefinition& definition = state.get_terrain_definition();
    const bool is_slope = definition.role == TerrainRole::slope;
    if (is_slope) {
        draw_assign_button(ui, state, "Find Slopes in the Chosen Tiles",
                           "Drag over the slopes on the sheet.", assign_slopes);
        draw_slope_grid(ui, state);
    } else {
        draw_assign_button(ui, state, "Make the Chosen Tiles Its Art",
                           "Drag over its art on the sheet.", assign_face);
        draw_face_grid(ui, state);
    }
    draw_slot_buttons(ui, state);
    const std::string& base_name = state.tileset->terrains[definition.junior].name;
    draw_paragraph(is_slope ? std::format("Paint it instead of {} for hills.", base_name)
                            : std::format("Paint it on the south edge of {}.", base_name),
                   colors::dim);
}

} // namespace ecotone::ui
