#include "ui/panels/panels.hpp"

namespace ecotone::ui {

void draw_minimap(Ui& ui, MapView& view) {
    constexpr int pane_index = 1;
    const ImVec2 available_size = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton("minimap",
                           {std::max(available_size.x, 1.0F), std::max(available_size.y, 1.0F)});
    const Rect screen_rect = get_item_rect();
    const View minimap_view = view.draw_fitted(ui.window, screen_rect, pane_index);
    if (!view.is_complete(pane_index)) {
        ui.request_redraw(0);
    }
    const Vec origin = Vec::from_point(screen_rect.get_origin() + minimap_view.origin);

    const Rect visible_rect = ui.editor.get_document().camera.get_visible_rect();
    const Vec corner = origin + Vec::from_point(visible_rect.get_origin()) * minimap_view.zoom;
    const Rect viewport_rect = Rect::from_corners(
        corner.round_to_point(),
        (corner + Vec::from_size(visible_rect.size()) * minimap_view.zoom).round_to_point());
    const Rect map_rect =
        Rect::from_corners(
            origin.round_to_point(),
            (origin + Vec::from_size(ui.editor.get_document().get_map().get_pixel_size()) *
                          minimap_view.zoom)
                .round_to_point())
            .get_expanded(-1);
    if ((viewport_rect & map_rect) != map_rect) {
        stroke_rect(viewport_rect.get_expanded(1) & screen_rect, white, int(em(0.1F)));
    }
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const Vec map_position = (to_vec(ImGui::GetMousePos()) - origin) / minimap_view.zoom;
        ui.editor.get_document().camera.center_on(map_position);
    }
}

} // namespace ecotone::ui
