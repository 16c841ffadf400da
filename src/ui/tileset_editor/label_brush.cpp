#include "ui/tileset_editor/label_brush.hpp"

#include "core/text.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"

#include <format>
#include <ranges>

namespace ecotone::ui {
namespace {

/// Adds the zones under a brush at `position`. It has some width, so a drag along a grid line
/// reaches the tiles on both sides.
void add_brush_zones(std::map<Point, ZoneMask>& zones, const Sheet& sheet, Scheme scheme,
                     Vec position) {
    constexpr double radius_in_tiles = 0.12;
    const Rect bounds = Rect::from_size(sheet.get_size_in_cells());
    const Vec radius =
        Vec::from_size(sheet.grid.tile_size) * radius_in_tiles + Vec{0.5, 0.5} * sheet.grid.spacing;
    for (const Direction corner : corners) {
        const Vec probe = position + radius * Vec::from_point(to_offset(corner));
        const Point cell = pixel_to_sheet_cell(sheet.grid, probe);
        for (const auto& [zone, area] : list_zone_rects(scheme, sheet.grid.get_cell_rect(cell))) {
            if (bounds.contains(cell) && area.contains(probe.floor_to_point()) &&
                !sheet.get_tile_image(cell).is_fully_transparent()) {
                zones[cell] |= zone;
            }
        }
    }
}

void draw_label_zones(const TilesetEditorState& state, Rect tile, const Pattern& label,
                      Color selected_color) {
    const Terrain selected_terrain = state.rules.resolve_alias(state.terrain);
    const Terrain background = state.rules.get_junior(label.center);
    for (const auto& [zone, area] : list_zone_rects(state.tileset->scheme, tile)) {
        // A terrain's own color would not show on its art.
        if (const Terrain terrain = get_zone_terrain(label, zone); terrain == selected_terrain) {
            fill_rect(area, with_alpha(selected_color, 135));
        } else if (terrain != background || label.is_uniform()) {
            fill_rect(area, with_alpha(make_distinct_color(terrain), 75));
        }
    }
    stroke_rect({tile.x, tile.y, tile.width + 1, tile.height + 1}, colors::shadow);
}

} // namespace

LabelBrush::Suggestions LabelBrush::compute_suggestions(const SuggestionRequest& request) {
    return {suggest_tile_labels(*request.tileset, request.terrain, request.sheet_index),
            find_terrain_recolorings(*request.tileset, request.terrain, request.sheet_index)};
}

void LabelBrush::update_suggestions(Ui& ui, const TilesetEditorState& state) {
    const SuggestionRequest request{state.tileset, state.sheet_index,
                                    state.rules.resolve_alias(state.terrain)};
    if (request.sheet_index != request_.sheet_index || request.terrain != request_.terrain) {
        rejected_cells_.clear();
    }
    if (std::exchange(request_, request) != request) {
        labels_ = list_tile_labels(*state.tileset, request.sheet_index, request.terrain);
        stroke_.reset();
    }
    shown_suggestions_ = update_for_frame(ui, suggestions_, request)
                             ? suggestions_.get_result().value_or(Suggestions{})
                             : Suggestions{};
    // Further variants are of interest only while labelling.
    std::erase_if(shown_suggestions_.labels, [&](const auto& entry) {
        return rejected_cells_.contains(entry.first) ||
               (!state.is_label_brush_active &&
                std::ranges::contains(labels_ | std::views::values, entry.second));
    });
}

void LabelBrush::draw_suggestion_bar(Ui& ui, TilesetEditorState& state) {
    update_suggestions(ui, state);
    const auto& [labels, recolorings] = shown_suggestions_;
    is_accept_hovered_ = is_recolor_hovered_ = false;
    if (!labels.empty()) {
        if (draw_primary_button(
                std::format("Accept {}###accept", format_count(labels.size(), "suggested tile"))
                    .c_str())) {
            state.apply_edit(
                ui, "Label Tiles",
                [labels, sheet_index = state.sheet_index](TilesetTransaction& transaction) {
                    for (const auto& [cell, label] : labels) {
                        set_tile_label(transaction.tileset, SheetTile::from_cell(sheet_index, cell),
                                       label);
                    }
                });
        }
        is_accept_hovered_ = ImGui::IsItemHovered();
        draw_tooltip("The yellow tiles look like more of this terrain", {},
                     "With Label, right-click one to leave it out.");
        ImGui::SameLine();
    }
    if (!recolorings.offsets.empty()) {
        if (ImGui::Button(std::format("Add {}###recolor",
                                      format_count(recolorings.offsets.size(), "recolouring"))
                              .c_str())) {
            state.apply_edit(ui, "Add Recolourings",
                             [recolorings](TilesetTransaction& transaction) {
                                 add_recolorings(transaction, recolorings);
                             });
        }
        is_recolor_hovered_ = ImGui::IsItemHovered();
        draw_tooltip("The sheet has this terrain in other colours. Make a terrain of each.");
        ImGui::SameLine();
    }
    const bool has_no_terrain = request_.terrain == 0 && state.tileset->has_empty_terrain();
    draw_text_in_rect(
        reserve_rect({0, ImGui::GetFrameHeight()}),
        !state.is_label_brush_active ? "Drag a rectangle round a terrain, a wall, stairs or slopes."
        : has_no_terrain
            ? "Paint on the tiles to start a new terrain."
            : std::format("Paint where {} meets the tiles' edges. The right button erases.",
                          state.tileset->terrains[request_.terrain].name),
        colors::dim);
}

void LabelBrush::draw_overlay(const TilesetEditorState& state, const Viewport& viewport) const {
    constexpr Color label_color = Color::from_rgb(0xFF3CC8);
    const SheetGrid& grid = state.tileset->sheets[state.sheet_index].grid;
    const auto to_screen_rect = [&](Point cell) {
        return viewport.to_screen_rect(grid.get_cell_rect(cell));
    };
    const auto is_in_stroke = [&](Point cell) { return stroke_ && stroke_->zones.contains(cell); };
    for (const auto& [cell, label] : labels_) {
        if (state.is_label_brush_active && !is_in_stroke(cell) &&
            ImGui::IsRectVisible(get_top_left(to_screen_rect(cell)),
                                 get_bottom_right(to_screen_rect(cell)))) {
            draw_label_zones(state, to_screen_rect(cell), label, label_color);
        }
    }
    for (const auto& [cell, label] : shown_suggestions_.labels) {
        if (!is_in_stroke(cell)) {
            if (state.is_label_brush_active || is_accept_hovered_) {
                draw_label_zones(state, to_screen_rect(cell), label, colors::warning);
            }
            stroke_rect(to_screen_rect(cell), colors::warning);
        }
    }
    for (const Point offset : is_recolor_hovered_
                                  ? std::span(shown_suggestions_.recolorings.offsets)
                                  : std::span<const Point>{}) {
        for (const Point cell : shown_suggestions_.recolorings.cells) {
            draw_highlight(to_screen_rect(cell + offset), white);
        }
    }
    if (!stroke_) {
        return;
    }
    for (const auto& [cell, zones] : stroke_->zones) {
        if (const std::optional<Pattern> label =
                stroke_->compute_label(*state.tileset, labels_, cell)) {
            draw_label_zones(state, to_screen_rect(cell), *label, label_color);
        }
        for (const auto& [zone, area] :
             list_zone_rects(state.tileset->scheme, to_screen_rect(cell))) {
            if ((zones & zone) != 0) {
                fill_rect(area, with_alpha(white, 70));
            }
        }
    }
}

void LabelBrush::handle_input(Ui& ui, TilesetEditorState& state, const Viewport& viewport) {
    const Viewport::PointerState& pointer = viewport.get_pointer();
    const Sheet& sheet = state.tileset->sheets[state.sheet_index];
    const Scheme scheme = state.tileset->scheme;
    if (!stroke_ && (pointer.is_pressed || pointer.is_right_clicked)) {
        stroke_ = {request_.terrain, pointer.is_right_clicked};
        last_position_ = pointer.position;
    }
    if (!stroke_) {
        std::map<Point, ZoneMask> hovered_zones;
        if (pointer.is_hovered) {
            add_brush_zones(hovered_zones, sheet, scheme, pointer.position);
        }
        for (const auto& [cell, zones] : hovered_zones) {
            for (const auto& [zone, area] :
                 list_zone_rects(scheme, viewport.to_screen_rect(sheet.grid.get_cell_rect(cell)))) {
                if ((zones & zone) != 0) {
                    draw_highlight(area, white);
                }
            }
        }
        return;
    }
    const Vec start = std::exchange(last_position_, pointer.position);
    const double step_length =
        std::min(sheet.grid.tile_size.width, sheet.grid.tile_size.height) / 8.0;
    const int step_count = int((pointer.position - start).get_length() / step_length) + 1;
    for (int step = 0; step <= step_count; ++step) {
        add_brush_zones(stroke_->zones, sheet, scheme,
                        start + (pointer.position - start) * (double(step) / step_count));
    }
    if (!(stroke_->is_erasing ? ImGui::IsMouseDown(ImGuiMouseButton_Right) : pointer.is_held)) {
        commit_stroke(ui, state);
    }
}

void LabelBrush::commit_stroke(Ui& ui, TilesetEditorState& state) {
    const LabelStroke stroke = *std::exchange(stroke_, std::nullopt);
    if (stroke.is_erasing) {
        rejected_cells_.insert_range(stroke.zones | std::views::keys);
        ui.request_redraw(0);
    }
    // Painting the empty terrain would only erase, so it starts a new terrain instead.
    const bool adds_terrain = !stroke.is_erasing && !stroke.zones.empty() &&
                              request_.terrain == 0 && state.tileset->has_empty_terrain();
    state.apply_edit(
        ui, "Label Tiles",
        [stroke, sheet_index = state.sheet_index,
         name = adds_terrain ? state.reserve_terrain_name() : ""](TilesetTransaction& transaction) {
            LabelStroke resolved_stroke = stroke;
            resolved_stroke.terrain =
                name.empty() ? stroke.terrain : add_terrain(transaction, name, 0);
            resolved_stroke.apply_to(transaction.tileset, sheet_index);
        });
}

} // namespace ecotone::ui
