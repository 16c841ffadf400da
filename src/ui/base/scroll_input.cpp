#include "ui/base/scroll_input.hpp"

#include "ui/base/theme.hpp"

#include <cmath>
#include <utility>

namespace ecotone::ui {

void ScrollInput::handle_event(const SDL_Event& event, ScrollMode mode) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        modifiers_ = event.key.keysym.mod;
    } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_MIDDLE) {
        has_stepped_touchpad_ = false;
    }
    if (event.type != SDL_MOUSEWHEEL) {
        return;
    }
    const bool is_touchpad = detect_touchpad(event.wheel);
    const Vec steps{-event.wheel.preciseX, event.wheel.preciseY};
    const double step_length = gesture_is_smooth_ ? 1 : 3;
    if ((modifiers_ & (KMOD_CTRL | KMOD_GUI)) != 0) {
        zoom_steps_ += gesture_is_smooth_ ? steps.y / 4 : steps.y;
    } else if (mode == ScrollMode::automatic ? is_touchpad : mode == ScrollMode::pan) {
        const bool swaps_axes = (modifiers_ & KMOD_SHIFT) != 0 && !is_touchpad && steps.x == 0;
        pan_ = pan_ + (swaps_axes ? Vec{steps.y, 0} : steps) * step_length;
    } else {
        pan_.x += steps.x * step_length;
        zoom_steps_ += steps.y;
    }
}

bool ScrollInput::detect_touchpad(const SDL_MouseWheelEvent& wheel) {
    constexpr Uint32 gesture_timeout_ms = 150;
    if (wheel.timestamp - std::exchange(last_wheel_ms_, wheel.timestamp) > gesture_timeout_ms) {
        gesture_has_x_ = gesture_has_y_ = gesture_is_smooth_ = false;
    }
    // High-resolution wheels report eighths of a step.
    const auto is_smooth = [](float delta) { return delta * 8 != std::round(delta * 8); };
    gesture_has_x_ = gesture_has_x_ || wheel.preciseX != 0;
    gesture_has_y_ = gesture_has_y_ || wheel.preciseY != 0;
    gesture_is_smooth_ =
        gesture_is_smooth_ || is_smooth(wheel.preciseX) || is_smooth(wheel.preciseY);
    has_stepped_touchpad_ =
        !gesture_is_smooth_ && (has_stepped_touchpad_ || (gesture_has_x_ && gesture_has_y_));
    return gesture_is_smooth_ || has_stepped_touchpad_;
}

void ScrollInput::apply_to(Camera& camera, Vec screen_position) const {
    if (pan_ != Vec{}) {
        camera.pan(pan_ * em());
    }
    if (zoom_steps_ != 0) {
        camera.zoom_to(camera.get_stepped_zoom(zoom_steps_), screen_position);
    }
}

} // namespace ecotone::ui
