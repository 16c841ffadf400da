#pragma once

#include "editor/camera.hpp"
#include "editor/settings.hpp"

#include <SDL.h>

namespace ecotone::ui {

/// Turns wheel events into panning and zooming. SDL does not report the device, so
/// `ScrollMode::automatic` infers a touchpad from the deltas.
class ScrollInput {
public:
    void handle_event(const SDL_Event& event, ScrollMode mode);
    /// Applies the scrolling since the last frame. Zooms about `screen_position`.
    void apply_to(Camera& camera, Vec screen_position) const;
    void finish_frame() {
        pan_ = {};
        zoom_steps_ = 0;
    }

private:
    bool detect_touchpad(const SDL_MouseWheelEvent& wheel);

    /// In font heights.
    Vec pan_;
    double zoom_steps_ = 0;
    Uint16 modifiers_ = 0;

    /// A gesture is a series of wheel events with no pause.
    Uint32 last_wheel_ms_ = 0;
    bool gesture_has_x_ = false;
    bool gesture_has_y_ = false;
    bool gesture_is_smooth_ = false;
    /// X11 reports a touchpad in whole steps, like a wheel. Set by a gesture on both axes, and
    /// cleared by the middle button, which implies a mouse.
    bool has_stepped_touchpad_ = false;
};

} // namespace ecotone::ui
