#pragma once

#include "ui/base/window.hpp"

namespace ecotone::ui {

/// Connects text fields to the system's input method (IME), which composes Japanese, Chinese and
/// Korean text.
class InputMethod {
public:
    /// Returns true if `event` belongs to the composition, and must go nowhere else.
    bool handle_event(const SDL_Event& event);
    /// Call at the end of each frame. Draws the composition at `caret`, the top of the text cursor
    /// in pixels, and moves the system's candidate list there.
    void draw(const Window& window, Vec caret);

private:
    std::string composition_;
    Rect candidate_anchor_;
    /// Set by the first composition. From then on text input is on only in text fields, so that the
    /// input method leaves the shortcuts alone. Until then it stays on, since SDL would drop the
    /// characters typed before a field's first frame.
    bool is_in_use_ = false;
};

} // namespace ecotone::ui
