#include "detect/detect.hpp"
#include "detect/edges.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "formats/source/sheet_update.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

constexpr Color feature_color = Color::from_rgb(0x5AB0FF);

std::string get_sheet_name(const Tileset& tileset, int sheet_index) {
    const ResourceLocation& location = tileset.sheets[sheet_index].image.get_location();
    return location.kind == ResourceLocation::Kind::embedded
               ? std::format("Sheet {}", sheet_index + 1)
               : to_utf8(path_from_utf8(location.name).filename());
}

void prompt_add_sheet(Ui& ui, const TilesetEditorState& state) {
    show_image_file_dialog(ui, "Add a Sheet", [&ui, &state](const Path& file) {
        state.apply_edit(ui, "Add Sheet", [file](TilesetTransaction& transaction) {
            Tileset& tileset = transaction.tileset;
            for (const SourceArt& art : load_source_arts(file)) {
                const Sheet sheet{art.frames.front(), {tileset.tile_size}};
                const int sheet_index = add_sheet(tileset, sheet);
                if (!art.source.path.empty()) {
                    apply_sheet_update(tileset, sheet_index, make_sheet_update(art, sheet));
                }
            }
        });
    });
}

void draw_grid_popup(Ui& ui, const TilesetEditorState& state) {
    if (ImGui::Button("Grid…")) {
        ImGui::OpenPopup("grid");
    }
    ImGui::SetNextWindowSize({em(18), 0});
    if (!ImGui::BeginPopup("grid")) {
        return;
    }
    const ScopeGuard popup(ImGui::EndPopup);
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    SheetGrid grid = sheet.grid;
    if (auto color_key = sheet.color_key;
        draw_sheet_grid_fields(grid, color_key, sheet.image.get_image())) {
        state.apply_merged_edit(
            ui, "Change Sheet Grid",
            [sheet_index = state.sheet_index, grid, color_key](TilesetTransaction& transaction) {
                transaction.tileset.sheets[sheet_index].grid = grid;
                transaction.tileset.sheets[sheet_index].color_key = color_key;
            });
    }
}

void draw_sheet_tools(const Ui& ui, TilesetEditorState& state) {
    const bool has_brush = get_label_zones(state.tileset->scheme) != 0;
    const auto draw_tool = [&](Icon tool_icon, std::string_view name, bool is_brush,
                               std::string_view hint) {
        const ScopeGuard color =
            push_color(ImGuiCol_Button,
                       state.is_label_brush_active == is_brush ? colors::selected : colors::field);
        const ScopeGuard hover_color = push_color(
            ImGuiCol_ButtonHovered,
            state.is_label_brush_active == is_brush ? colors::selected : colors::hovered);
        if (ImGui::Button(tool_icon.make_label(name).c_str())) {
            state.is_label_brush_active = is_brush;
            state.lower_tab = is_brush ? TilesetEditorState::sample_tab : state.lower_tab;
        }
        draw_tooltip(hint);
    };
    draw_tool(icon.select, "Choose", false, "Drag a rectangle round some art");
    ImGui::SameLine(0, em(0.125F));
    const ScopeGuard enabled = push_enabled(has_brush);
    draw_tool(icon.brush, "Label", true,
              "Paint the chosen terrain onto the corners and sides of tiles");
    state.is_label_brush_active &= has_brush && ui.pressed_key != SDLK_ESCAPE;
}

void draw_placement_toolbar(Ui& ui, TilesetEditorState& state) {
    if (ImGui::Button("Cancel") || ui.pressed_key == SDLK_ESCAPE) {
        state.placement_layout.reset();
        return;
    }
    ImGui::SameLine();
    std::vector<Layout> layouts = state.layouts;
    std::erase_if(layouts, [&](const Layout& layout) {
        return !layout.supports_scheme(state.tileset->scheme);
    });
    ImGui::SetNextItemWidth(em(10));
    if (auto selected_layout =
            draw_layout_combo("##layout", layouts, state.placement_layout->name)) {
        state.placement_layout = std::move(selected_layout);
    }
    ImGui::SameLine();
    draw_label("Click where the art of " + state.get_terrain_definition().name + " lies.",
               colors::accent);
}

} // namespace

void SheetPanel::draw(Ui& ui, TilesetEditorState& state,
                      std::span<const SheetTile> highlighted_tiles) {
    state.hovered_tile = {};
    draw_toolbar(ui, state);
    if (state.tileset->sheets.empty()) {
        draw_paragraph(state.tileset->load_error.empty() ? "This tileset has no sheet yet."
                                                         : state.tileset->load_error,
                       colors::warning);
        return;
    }
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    if (!state.atlas) {
        draw_paragraph(state.atlas_error, colors::warning);
        return;
    }
    if (const std::optional<Rect> pixels = std::exchange(state.focus_request, std::nullopt)) {
        viewport_.focus_region(*pixels);
    }
    label_brush_.draw_suggestion_bar(ui, state);
    const ScopeGuard clip = viewport_.begin("sheet", sheet.image.get_image().size());
    viewport_.draw(ui, sheet);
    draw_keys(state);
    draw_blocks(state);
    draw_feature_tiles(state);
    draw_seams(state);
    draw_props(state);
    label_brush_.draw_overlay(state, viewport_);
    if (state.placement_layout) {
        handle_block_placement(ui, state);
    } else if (state.is_label_brush_active) {
        label_brush_.handle_input(ui, state, viewport_);
    } else {
        handle_tile_selection(state);
    }
    for (const SheetTile tile : highlighted_tiles) {
        if (tile.sheet == state.sheet_index) {
            draw_highlight(to_screen_rect(state, Rect::from_origin_size(tile.get_cell(), {1, 1})),
                           white);
        }
    }
}

void SheetPanel::draw_toolbar(Ui& ui, TilesetEditorState& state) {
    if (state.placement_layout) {
        draw_placement_toolbar(ui, state);
        return;
    }
    std::vector<std::string> names(state.tileset->sheets.size());
    for (int sheet_index = 0; sheet_index < std::ssize(names); ++sheet_index) {
        names[sheet_index] = get_sheet_name(*state.tileset, sheet_index);
    }
    ImGui::SetNextItemWidth(std::min(em(11), ImGui::GetContentRegionAvail().x * 0.25F));
    if (draw_combo_box("##sheet", state.sheet_index, names)) {
        state.selected_cells = {};
        viewport_.zoom_to_fit();
    }
    ImGui::SameLine(0, em(0.25F));
    if (draw_icon_button(icon.plus, "Add another sheet…")) {
        ui.defer_action([&ui, &state] { prompt_add_sheet(ui, state); });
    }
    if (!state.atlas || names.empty()) {
        return;
    }
    ImGui::SameLine(0, em(0.25F));
    draw_grid_popup(ui, state);
    ImGui::SameLine(0, em());
    draw_sheet_tools(ui, state);
    align_right(2 * ImGui::GetFrameHeight() + measure_text_width("Numbers") + em(1));
    ImGui::Checkbox("Numbers", &show_keys_);
    draw_tooltip("Number each tile by the neighbours that it is drawn for");
    ImGui::SameLine();
    if (draw_icon_button(icon.fit, "Show the whole sheet")) {
        viewport_.zoom_to_fit();
    }
}

Rect SheetPanel::to_screen_rect(const TilesetEditorState& state, Rect cells) const {
    return viewport_.to_screen_rect(
        sheet_cells_to_pixels(state.tileset->sheets[state.sheet_index].grid, cells));
}

void SheetPanel::draw_blocks(const TilesetEditorState& state) const {
    for (const TerrainDefinition& definition : state.tileset->terrains) {
        const auto draw_outline = [&](Rect cells) {
            const bool is_selected = &definition == &state.get_terrain_definition();
            stroke_rect(to_screen_rect(state, cells),
                        is_selected ? colors::accent : with_alpha(colors::backdrop, 220),
                        is_selected && cells.width > 1 ? int(em(0.125F)) : 1);
        };
        TerrainDefinition scattered_art{.fills = definition.fills};
        for (const Block& block : definition.blocks) {
            if (block.layout.name == gathered_layout_name) {
                scattered_art.blocks.push_back(block);
            } else if (block.sheet == state.sheet_index) {
                draw_outline(Rect::from_origin_size(block.origin, block.layout.size));
            }
        }
        for (const Point cell : list_terrain_cells(scattered_art, state.sheet_index)) {
            draw_outline(Rect::from_origin_size(cell, {1, 1}));
        }
    }
}

void SheetPanel::draw_feature_tiles(const TilesetEditorState& state) const {
    constexpr auto role_labels = std::to_array<std::string_view>({"wall", "way", "slope"});
    for (const TerrainDefinition& definition : state.tileset->terrains) {
        const bool is_selected = &definition == &state.get_terrain_definition();
        const std::string_view label = role_labels[std::size_t(definition.role)];
        for (const SheetTile tile : get_feature_tiles(definition)) {
            if (tile.sheet != state.sheet_index) {
                continue;
            }
            const Rect box = to_screen_rect(state, Rect::from_origin_size(tile.get_cell(), {1, 1}));
            stroke_rect(box, with_alpha(feature_color, is_selected ? 255 : 150),
                        is_selected ? int(em(0.125F)) : 1);
            if (float(box.width) >= measure_text_width(label) + em(0.3F)) {
                draw_badge(box.get_origin(), label);
            }
        }
    }
}

void SheetPanel::draw_keys(const TilesetEditorState& state) const {
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    const double tile_side =
        std::min(sheet.grid.tile_size.width, sheet.grid.tile_size.height) * viewport_.get_zoom();
    if (!show_keys_ || tile_side < em(1.75F)) {
        return;
    }
    const Rect pixels = viewport_.make_painter().get_visible_pixels();
    const Rect visible_cells =
        Rect::from_corners(pixel_to_sheet_cell(sheet.grid, to_vec(get_top_left(pixels))),
                           pixel_to_sheet_cell(sheet.grid, to_vec(get_bottom_right(pixels))));
    for_each_point(visible_cells & Rect::from_size(sheet.get_size_in_cells()), [&](Point cell) {
        if (const auto key = find_tile_key(*state.tileset, state.atlas->get_rules(),
                                           SheetTile::from_cell(state.sheet_index, cell))) {
            const Rect tile = to_screen_rect(state, Rect::from_origin_size(cell, {1, 1}));
            stroke_rect({tile.x, tile.y, tile.width + 1, tile.height + 1},
                        with_alpha(colors::backdrop, 110));
            draw_badge(tile.get_origin(), std::to_string(*key));
        }
    });
}

void SheetPanel::draw_seams(const TilesetEditorState& state) const {
    for (const Seam& seam : state.validation != nullptr ? std::span(state.validation->seams)
                                                        : std::span<const Seam>{}) {
        if (seam.tile.sheet != state.sheet_index) {
            continue;
        }
        const Rect tile =
            to_screen_rect(state, Rect::from_origin_size(seam.tile.get_cell(), {1, 1}));
        const Rect seam_rect = seam.quarter ? get_quarter_rect(tile, *seam.quarter) : tile;
        const Point direction = to_offset(seam.side);
        const int thickness = int(em(0.25F));
        fill_rect(seam_rect &
                      seam_rect.get_translated({direction.x * (seam_rect.width - thickness),
                                                direction.y * (seam_rect.height - thickness)}),
                  colors::error);
    }
}

void SheetPanel::draw_props(const TilesetEditorState& state) const {
    for (int index = 0; const Prop& prop : state.tileset->props) {
        const bool is_selected = index++ == state.prop_index;
        if (prop.sheet == state.sheet_index &&
            state.inspector_tab == TilesetEditorState::props_tab) {
            stroke_rect(viewport_.to_screen_rect(prop.region), colors::warning,
                        is_selected ? int(em(0.125F)) : 1);
        }
    }
}

void SheetPanel::handle_block_placement(Ui& ui, TilesetEditorState& state) const {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    const Rect cells =
        center_block_on_cell(pixel_to_sheet_cell(sheet.grid, pointer.position),
                             state.placement_layout->size, sheet.get_size_in_cells());
    if (pointer.is_released) {
        state.apply_edit(ui, "Give Block",
                         [terrain = state.terrain,
                          block = Block{state.sheet_index, cells.get_origin(),
                                        *state.placement_layout}](TilesetTransaction& transaction) {
                             assign_block(transaction.tileset, terrain, block);
                         });
        state.placement_layout.reset();
    } else if (pointer.is_hovered || pointer.is_held) {
        fill_rect(to_screen_rect(state, cells), with_alpha(white, 40));
        draw_highlight(to_screen_rect(state, cells), white);
    }
}

void SheetPanel::handle_tile_selection(TilesetEditorState& state) const {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    const Rect sheet_bounds = Rect::from_size(sheet.get_size_in_cells());
    const Point cell = pixel_to_sheet_cell(sheet.grid, pointer.position);
    if (pointer.is_held) {
        state.selected_cells =
            Rect::from_corners(pixel_to_sheet_cell(sheet.grid, pointer.press_position), cell) &
            sheet_bounds;
        state.inspector_tab = state.inspector_tab == TilesetEditorState::props_tab
                                  ? TilesetEditorState::props_tab
                                  : TilesetEditorState::tile_tab;
    }
    if (pointer.is_released && state.inspector_tab != TilesetEditorState::props_tab &&
        !state.selected_cells.empty()) {
        const bool is_used_tile =
            state.selected_cells.size().get_area() == 1 &&
            std::ranges::contains(list_used_cells(*state.tileset, state.sheet_index),
                                  state.selected_cells.get_origin());
        state.lower_tab =
            is_used_tile ? TilesetEditorState::sample_tab : TilesetEditorState::readings_tab;
    }
    if (pointer.is_released && pointer.position == pointer.press_position) {
        const std::vector<Prop>& props = state.tileset->props;
        const auto prop = std::ranges::find_if(props, [&](const Prop& candidate) {
            return candidate.sheet == state.sheet_index &&
                   candidate.region.contains(pointer.position.floor_to_point());
        });
        if (prop != props.end()) {
            state.prop_index = int(prop - props.begin());
            state.inspector_tab = TilesetEditorState::props_tab;
            state.selected_cells = {};
            state.lower_tab = TilesetEditorState::sample_tab;
        }
    }
    if (pointer.is_hovered && sheet_bounds.contains(cell)) {
        state.hovered_tile = SheetTile::from_cell(state.sheet_index, cell);
        draw_highlight(to_screen_rect(state, Rect::from_origin_size(cell, {1, 1})), white);
    }
    if (!state.selected_cells.empty()) {
        draw_highlight(to_screen_rect(state, state.selected_cells), colors::warning);
    }
}

} // namespace ecotone::ui
