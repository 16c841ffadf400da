#include "ui/panels/panels.hpp"

#include <format>

namespace ecotone::ui {
namespace {

/// Formats the tile coordinates and the terrain at `pixel`.
std::string format_pointer_status(const Document& document, Vec pixel) {
    const EditState& state = document.get_live_state();
    const Vec tile_position = state.map.get_projection().to_cells(
        pixel - document.camera.get_layer_origin(state.get_active_style()));
    const Point tile = tile_position.floor_to_point();
    if (!Rect::from_size(state.map.size).contains(tile)) {
        return {};
    }
    std::string status_text = std::format("{}, {}", tile.x, tile.y);
    const auto* layer = state.get_active<TerrainLayer>();
    for (const auto& [candidate, style, depth] : state.map.flatten_layers()) {
        if (layer == nullptr && style.visible && candidate->get_kind() == LayerKind::terrain) {
            layer = candidate->as<TerrainLayer>();
        }
    }
    if (layer != nullptr) {
        status_text += "   " + layer->tileset->terrains[get_terrain_at(*layer, tile_position)].name;
    }
    return status_text;
}

} // namespace

void draw_status_bar(Ui& ui, Canvas& canvas, Rect screen_rect) {
    const ScopeGuard window = begin_panel("status", screen_rect, colors::bar, {});
    const Document& document = ui.editor.get_document();
    const Map& map = document.get_map();
    Rect remaining_rect{screen_rect.x + int(em(0.6F)), screen_rect.y,
                        screen_rect.width - int(em(1)), screen_rect.height};
    const auto reserve_right = [&](float width) {
        remaining_rect.width -= int(width);
        return Rect{remaining_rect.get_right(), remaining_rect.y, int(width),
                    remaining_rect.height};
    };
    const auto draw_button = [&](Icon glyph, std::string_view command) {
        ImGui::SetCursorScreenPos(get_top_left(reserve_right(ImGui::GetFrameHeight())));
        ui.draw_command_button(glyph, command);
    };
    draw_button(icon.grid, "Grid");
    draw_button(icon.fit, "Fit Map");
    draw_button(icon.plus, "Zoom In");
    const double percent = document.camera.get_zoom() * 100;
    draw_text_in_rect(reserve_right(em(3.2F)),
                      std::format("{:.{}f}%", percent,
                                  percent < 1    ? 2
                                  : percent < 10 ? 1
                                                 : 0),
                      colors::text, 0.5F);
    draw_button(icon.minus, "Zoom Out");
    const auto draw_status_text = [&](const std::string& status_text, Color color) {
        draw_text_in_rect(reserve_right(measure_text_width(status_text) + em(1.25F)), status_text,
                          color);
    };
    draw_status_text(std::format("{} × {}", map.size.width, map.size.height), colors::dim);
    if (ui.editor.settings.overlays.retiled) {
        draw_status_text(
            std::format("{} tiles retiled", canvas.get_overlays(document).get_retiled_count()),
            colors::accent);
    }

    const int position_width = int(em(11));
    if (const std::optional<Vec> pixel = canvas.get_pointer_position(ui.editor)) {
        draw_text_in_rect(
            {remaining_rect.x, remaining_rect.y, position_width, remaining_rect.height},
            format_pointer_status(document, *pixel));
    }
    const bool is_rejected = document.preview && !document.preview->get_error().empty();
    draw_text_in_rect({remaining_rect.x + position_width, remaining_rect.y,
                       remaining_rect.width - position_width - int(em()), remaining_rect.height},
                      is_rejected                 ? document.preview->get_error()
                      : document.reference_picker ? "Click the object to refer to, on the map or "
                                                    "in the object list. Right-click to cancel."
                                                  : get_tool_info(ui.editor.toolbox.tool).hint,
                      is_rejected ? colors::warning : colors::dim);
}

} // namespace ecotone::ui
