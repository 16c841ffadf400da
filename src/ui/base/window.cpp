#include "ui/base/window.hpp"

#include "core/error.hpp"
#include "io/platform.hpp"

#include <format>

namespace ecotone::ui {
namespace {

constexpr Size min_window_size{900, 560};

[[noreturn]] void throw_display_error(std::string_view cause) {
    throw Error(std::format("the editor needs a display ({}). These need none: new, generate, "
                            "paint, import, export, info, check, tileset. See ecotone --help",
                            cause));
}

/// `saved_geometry` if it is still mostly on a display, otherwise most of the first display.
Rect choose_window_geometry(Rect saved_geometry) {
    SDL_Rect display{0, 0, 1280, 720};
    for (int i = SDL_GetNumVideoDisplays() - 1; i >= 0; --i) {
        SDL_GetDisplayUsableBounds(i, &display);
        const Rect bounds{display.x, display.y, display.w, display.h};
        if (!saved_geometry.empty() &&
            (saved_geometry & bounds).size().get_area() > saved_geometry.size().get_area() / 2) {
            return saved_geometry & bounds;
        }
    }
    const Size size{std::min(display.w, std::max(display.w * 5 / 6, 1280)),
                    std::min(display.h, std::max(display.h * 5 / 6, 720))};
    return Rect::from_origin_size(
        {display.x + (display.w - size.width) / 2, display.y + (display.h - size.height) / 2},
        size);
}

} // namespace

Window::VideoSubsystem::VideoSubsystem() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // Otherwise closing the window would ask to quit twice.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    if (!platform::has_gpu()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        throw_display_error(SDL_GetError());
    }
    // Without a display SDL falls back to a headless driver, in which the editor would wait
    // forever.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
        SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
        SDL_Quit();
        throw_display_error("none was found");
    }
}

Window::Window(Rect geometry, bool start_maximized) {
    const Rect initial_geometry = choose_window_geometry(geometry);
    window_.reset(SDL_CreateWindow("Ecotone", initial_geometry.x, initial_geometry.y,
                                   initial_geometry.width, initial_geometry.height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                       (start_maximized ? SDL_WINDOW_MAXIMIZED : 0)));
    if (window_) {
        SDL_SetWindowMinimumSize(window_.get(), min_window_size.width, min_window_size.height);
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
    }
    if (!renderer_) {
        throw_display_error(SDL_GetError());
    }
    if (!start_maximized) {
        pending_position_ = initial_geometry.get_origin();
    }
    SDL_SetRenderDrawBlendMode(get_renderer(), SDL_BLENDMODE_BLEND);
    // The software renderer only simulates vsync, by sleeping.
    if (is_accelerated()) {
        SDL_RenderSetVSync(get_renderer(), 1);
    }
}

void Window::correct_initial_position() {
    int title_height = 0;
    SDL_Rect display{};
    if (pending_position_ &&
        SDL_GetWindowBordersSize(window_.get(), &title_height, nullptr, nullptr, nullptr) == 0 &&
        title_height > 0) {
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_.get()), &display);
        SDL_SetWindowPosition(window_.get(), pending_position_->x,
                              std::max(pending_position_->y, display.y + title_height));
        pending_position_.reset();
    }
}

bool Window::is_accelerated() const {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(get_renderer(), &info) == 0 &&
           (info.flags & SDL_RENDERER_ACCELERATED) != 0;
}

Size Window::get_pixel_size() const {
    Size size;
    SDL_GetRendererOutputSize(get_renderer(), &size.width, &size.height);
    return size;
}

Vec Window::to_pixels(int x, int y) const {
    return Vec::from_point(Point{x, y}) * get_pixel_size().width /
           std::max(get_geometry().width, 1);
}

double Window::get_display_scale() const {
    // X11 reports no scale factor, so assume 2 for 4K displays.
    constexpr int high_dpi_min_height = 2000;
    SDL_Rect display{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window_.get()), &display);
    return std::max(to_pixels(1, 1).x,
                    display.h >= high_dpi_min_height && display.w > display.h ? 2.0 : 1.0);
}

Rect Window::get_geometry() const {
    Rect geometry;
    SDL_GetWindowPosition(window_.get(), &geometry.x, &geometry.y);
    SDL_GetWindowSize(window_.get(), &geometry.width, &geometry.height);
    return geometry;
}

bool Window::is_maximized() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MAXIMIZED) != 0;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get())) {
        SDL_SetWindowTitle(window_.get(), title.c_str());
    }
}

} // namespace ecotone::ui
