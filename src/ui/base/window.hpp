#pragma once

#include "core/geometry.hpp"

#include <SDL.h>

#include <memory>
#include <optional>
#include <string>

namespace ecotone::ui {

/// Owns SDL's video subsystem, the window and its renderer. All drawing is in physical pixels.
class Window {
public:
    /// An empty `geometry` selects a default for the display. Throws if there is no display.
    Window(Rect geometry, bool start_maximized);

    SDL_Renderer* get_renderer() const { return renderer_.get(); }
    bool is_accelerated() const;
    Size get_pixel_size() const;
    /// Converts from window coordinates, which events use.
    Vec to_pixels(int x, int y) const;
    /// The UI scale factor for this display.
    double get_display_scale() const;

    /// Call each frame. An X11 window manager puts the frame, not the content, at the position
    /// that a window is created with. This moves the content there once the frame's size is known.
    void correct_initial_position();
    Rect get_geometry() const;
    bool is_maximized() const;
    void set_title(const std::string& title);

    /// Incremented whenever the device loses its textures.
    int get_device_generation() const { return device_generation_; }
    void invalidate_textures() { ++device_generation_; }

private:
    struct VideoSubsystem {
        VideoSubsystem();
        VideoSubsystem(const VideoSubsystem&) = delete;
        VideoSubsystem& operator=(const VideoSubsystem&) = delete;
        ~VideoSubsystem() { SDL_Quit(); }
    };

    VideoSubsystem video_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr,
                                                                            SDL_DestroyRenderer};
    int device_generation_ = 0;
    std::optional<Point> pending_position_;
};

} // namespace ecotone::ui
