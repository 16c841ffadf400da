#include "ui/base/map_view.hpp"

#include "core/error.hpp"
#include "map/map_resources.hpp"

namespace ecotone::ui {

void MapView::set_map(const Map& map) {
    if (std::vector<LazyImage> images = collect_images(map); images != images_) {
        images_ = std::move(images);
        missing_art_.scan_map(map);
    }
    Rect dirty_rect;
    try {
        dirty_rect = renderer_.set_map(missing_art_.substitute_placeholders(map));
        error_message_.clear();
    } catch (const Error& error) {
        error_message_ = error.what();
    }
    const auto has_parallax = [](const ResolvedLayer& resolved) {
        return resolved.style.parallax != Vec{1, 1};
    };
    const Pane::MapInfo map_info{map.get_pixel_size(), map.background,
                                 std::ranges::any_of(map.flatten_layers(), has_parallax)};
    // Outlines outside the map may have changed too, if all of it is dirty.
    const Rect map_rect = Rect::from_size(map_info.pixel_size);
    const bool needs_full_redraw =
        std::exchange(map_info_, map_info) != map_info || (dirty_rect & map_rect) == map_rect;
    for (auto& [pane_index, pane] : panes_) {
        needs_full_redraw ? pane.invalidate_all() : pane.invalidate_rect(dirty_rect);
    }
}

void MapView::draw(const Window& window, const View& view, Rect screen_rect, int pane_index) {
    try {
        if (!screen_rect.empty()) {
            panes_[pane_index].draw(window, renderer_, map_info_, view, screen_rect, budget_);
        }
    } catch (const Error& error) {
        error_message_ = error.what();
        panes_[pane_index].invalidate_all();
    }
}

View MapView::draw_fitted(const Window& window, Rect screen_rect, int pane_index) {
    const Vec ratio = Vec::from_size(screen_rect.size()) / Vec::from_size(map_info_.pixel_size);
    const double zoom = std::min(ratio.x, ratio.y);
    const View view{
        zoom,
        ((Vec::from_size(screen_rect.size()) - Vec::from_size(map_info_.pixel_size) * zoom) / 2)
            .round_to_point()};
    draw(window, view, screen_rect, pane_index);
    return view;
}

} // namespace ecotone::ui
