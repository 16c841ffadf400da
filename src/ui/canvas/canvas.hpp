#pragma once

#include "editor/pointer_input.hpp"
#include "ui/base/map_view.hpp"
#include "ui/canvas/overlays.hpp"

namespace ecotone::ui {

/// Displays the current map and handles mouse input on it. Reads SDL events directly, so that no
/// motion event is dropped.
class Canvas {
public:
    void handle_event(Ui& ui, const SDL_Event& event);
    void draw(Ui& ui, Rect screen_rect);
    /// Call in frames that do not draw the canvas.
    void hide() { is_hovered_ = false; }
    /// Call between frames.
    void remove_closed_views(const Editor& editor);

    /// True while a mouse button pressed on the canvas is down.
    bool is_dragging() const { return pressed_button_ != 0; }
    /// The map pixel under the mouse.
    std::optional<Vec> get_pointer_position(const Editor& editor) const;
    /// These require that the canvas has drawn `document`.
    MapView& get_map_view(const Document& document) { return views_.at(&document).map; }
    const MapOverlays& get_overlays(const Document& document) const {
        return views_.at(&document).overlays;
    }

private:
    struct DocumentViews {
        explicit DocumentViews(const std::shared_ptr<AtlasCache>& atlases);

        MapView map;
        MapOverlays overlays;
    };

    MouseInput get_mouse_state() const;
    void handle_button_down(Ui& ui, int button);
    void draw_variant_popup(Ui& ui);

    std::map<const Document*, DocumentViews> views_;
    Rect screen_rect_;
    /// In window pixels.
    Vec mouse_position_;
    Uint16 modifiers_ = 0;
    bool is_space_down_ = false;
    bool is_hovered_ = false;
    int pressed_button_ = 0;
    bool is_panning_ = false;
    /// The tile whose variants the popup lists.
    Point variant_tile_;
    bool should_open_variants_ = false;
    bool should_open_menu_ = false;
};

} // namespace ecotone::ui
