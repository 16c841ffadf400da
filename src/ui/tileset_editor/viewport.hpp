#pragma once

#include "ui/base/map_view.hpp"
#include "ui/base/sheet_cells.hpp"
#include "ui/canvas/overlay_painter.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

/// Shows an image or a map in a panel. It pans and zooms like the canvas.
class Viewport {
public:
    /// Mouse state for the current frame.
    struct PointerState {
        /// In content pixels.
        Vec position{};
        /// Position of the last left-button press.
        Vec press_position{};
        bool is_hovered = false;
        bool is_pressed = false;
        bool is_held = false;
        bool is_released = false;
        bool is_right_clicked = false;
    };

    /// Reserves `size`; a zero component takes the remaining space. Drawing is clipped to it until
    /// the scope ends.
    ScopeGuard begin(const char* id, Size content_size, ImVec2 size = {});

    const PointerState& get_pointer() const { return pointer_; }
    Camera& get_camera() { return camera_; }
    double get_zoom() const { return camera_.get_zoom(); }
    /// Returns a painter for coordinates in tiles of `tile_size`.
    OverlayPainter make_painter(Size tile_size = {1, 1}) const;
    Rect to_screen_rect(Rect pixels) const { return make_painter().tiles_to_screen(pixels); }

    void zoom_to_fit() { camera_.fit_map(); }
    /// Pans and zooms to show `pixels` on the next draw.
    void focus_region(Rect pixels) { focus_request_ = pixels; }

    void draw(Ui& ui, MapView& view, const Map& map) const;
    /// Draws the sheet's image and caches it as a texture. Throws if the image fails to load.
    void draw(Ui& ui, const Sheet& sheet);

private:
    void update_pointer();

    Camera camera_;
    Rect screen_rect_;
    PointerState pointer_;
    std::optional<Rect> focus_request_;
    Texture texture_;
    std::optional<std::pair<LazyImage, std::optional<Color>>> texture_source_;
};

/// Draws a shadowed outline that is visible on any background.
void draw_highlight(Rect screen_rect, Color color);
/// Draws `caption` on a dark background, with its top-left corner at `position`.
void draw_badge(Point position, std::string_view caption);

} // namespace ecotone::ui
