#include "ui/tileset_editor/panels.hpp"

#include <format>

namespace ecotone::ui {

void SamplePanel::draw(Ui& ui, TilesetEditorState& state) {
    sample_.set_tileset(state.tileset);
    draw_text_in_rect(
        reserve_rect({ImGui::GetContentRegionAvail().x - em(4.5F), ImGui::GetFrameHeight()}),
        std::format("Paint {} here to try it. Right-click a tile to find it on the sheet.",
                    state.get_terrain_definition().name),
        colors::dim);
    align_right(2 * ImGui::GetFrameHeight());
    {
        const ScopeGuard enabled = push_enabled(sample_.is_painted());
        if (draw_icon_button(icon.undo, "Bring back the sample that uses every tile")) {
            sample_.reset();
        }
    }
    ImGui::SameLine(0, 0);
    if (draw_icon_button(icon.fit, "Show the whole sample")) {
        viewport_.zoom_to_fit();
    }

    const ScopeGuard clip = viewport_.begin("sample", sample_.get_map().get_pixel_size());
    if (!state.atlas) {
        return;
    }
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const Vec position = pointer.position / Vec::from_size(sample_.get_map().tile_size);
    if (pointer.is_pressed) {
        sample_.begin_stroke();
    }
    if (pointer.is_held) {
        sample_.paint_line(state.terrain, pointer.is_pressed ? position : last_position_, position);
        last_position_ = position;
    }
    viewport_.draw(ui, view_, sample_.get_map());
    const OverlayPainter painter = viewport_.make_painter(sample_.get_map().tile_size);
    if (state.hovered_tile.is_set()) {
        const PointSet tiles =
            sample_.find_tile_uses(state.atlas, state.hovered_tile, painter.get_visible_tiles());
        painter.fill_tiles(tiles, with_alpha(white, 70));
        painter.outline_tiles(tiles, white);
    } else if (pointer.is_hovered &&
               Rect::from_size(sample_.get_map().size).contains(position.floor_to_point())) {
        handle_tile_hover(state, position.floor_to_point());
    }
}

void SamplePanel::handle_tile_hover(TilesetEditorState& state, Point tile) {
    draw_highlight(viewport_.make_painter(sample_.get_map().tile_size)
                       .tiles_to_screen(Rect::from_origin_size(tile, {1, 1})),
                   white);
    state.highlighted_tiles =
        get_source_tiles(*state.atlas, sample_.get_tile_at(state.atlas, tile));
    if (viewport_.get_pointer().is_right_clicked) {
        state.neighborhood = sample_.get_layer().field.get_neighborhood(tile);
        if (!state.highlighted_tiles.empty()) {
            state.select_tile(state.highlighted_tiles.back());
        }
    }
}

} // namespace ecotone::ui
