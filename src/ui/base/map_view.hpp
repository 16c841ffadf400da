#pragma once

#include "editor/safety/missing_images.hpp"
#include "ui/base/pane.hpp"

namespace ecotone::ui {

/// Displays a changing map in one or more panes, redrawing only the changed regions.
class MapView {
public:
    MapView() = default;
    /// `budget` applies to each `draw` of each pane.
    explicit MapView(std::shared_ptr<AtlasCache> atlases, RefreshBudget budget = {})
        : renderer_(std::move(atlases)), budget_(budget) {}

    /// Call every frame before `draw()`. Unreadable images are replaced by flat colors.
    void set_map(const Map& map);
    const MissingImages& get_missing_art() const { return missing_art_; }
    /// The last render error, or an empty string.
    const std::string& get_error_message() const { return error_message_; }

    /// Draws into `screen_rect` of the current ImGui window. Each `pane_index` has its own texture.
    void draw(const Window& window, const View& view, Rect screen_rect, int pane_index = 0);
    /// Draws the whole map, centered. Returns the view used.
    View draw_fitted(const Window& window, Rect screen_rect, int pane_index = 0);
    /// True if the pane shows an animated tile.
    bool is_animated(int pane_index = 0) { return panes_[pane_index].is_animated(); }

    /// False if the pane shows outdated pixels, and must be drawn again.
    bool is_complete(int pane_index = 0) { return panes_[pane_index].is_complete(); }

private:
    Renderer renderer_;
    RefreshBudget budget_;
    MissingImages missing_art_;
    std::vector<LazyImage> images_;
    Pane::MapInfo map_info_;
    std::string error_message_;
    std::map<int, Pane> panes_;
};

} // namespace ecotone::ui
