#pragma once

#include "editor/play_test.hpp"
#include "ui/base/map_view.hpp"
#include "ui/ui.hpp"

#include <set>

namespace ecotone::ui {

/// Shows a play test in the whole window, and handles its input.
class PlayView {
public:
    /// Starts at `position`, in pixels of the current document's map.
    PlayView(const Editor& editor, Vec position);

    /// True once the user has left, or something else needs the window.
    bool is_finished(const Ui& ui) const;
    /// Returns true if the editor must not handle `event`.
    bool handle_event(const SDL_Event& event);
    void draw(Ui& ui, Rect screen_rect);

private:
    enum class Control { left, right, up, down, jump };

    void handle_key(const SDL_KeyboardEvent& key);
    CharacterInput get_input() const;
    void draw_key_hints(Rect screen_rect) const;

    const Document* document_;
    PlayTest play_test_;
    MapView map_view_;
    CollisionFinder collision_finder_;
    Texture character_texture_;
    std::set<Control> held_controls_;
    /// Pressed since the last time step, so that a key tapped within one frame has an effect.
    std::set<Control> tapped_controls_;
    Uint64 last_frame_ms_ = SDL_GetTicks64();
    bool shows_collision_;
    bool has_exited_ = false;
};

} // namespace ecotone::ui
