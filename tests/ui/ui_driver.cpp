#include "ui/ui_driver.hpp"

#include "editor/pointer_input.hpp"

#include <imgui_internal.h>
#include <stdexcept>

namespace ecotone::test {
namespace {

const ImGuiWindow& get_imgui_window(std::string_view name) {
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        const std::string_view path = window->Name;
        if (window->Active && (path == name || (path.contains('/') &&
                                                path.substr(path.rfind('/')).starts_with(name)))) {
            return *window;
        }
    }
    throw std::runtime_error("no active ImGui window is named " + std::string(name));
}

Rect make_rect(ImVec2 top_left, ImVec2 bottom_right) {
    return Rect::from_edges(int(top_left.x), int(top_left.y), int(bottom_right.x),
                            int(bottom_right.y));
}

} // namespace

UiDriver::UiDriver(Size window_size) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("HOME", to_utf8(directory.get_path()).c_str(), 1);
    SDL_setenv("XDG_CONFIG_HOME", to_utf8(directory.get_path()).c_str(), 1);
    std::filesystem::current_path(directory.get_path());
    editor.settings.overlays.animation = false;
    application_.emplace(editor);
    SDL_SetWindowSize(SDL_RenderGetWindow(get_ui().window.get_renderer()), window_size.width,
                      window_size.height);
    wait_until_idle();
}

UiDriver::~UiDriver() {
    std::filesystem::current_path(previous_directory_);
}

void UiDriver::move_mouse(Point position) {
    mouse_position_ = position;
    send_event({.motion = {.type = SDL_MOUSEMOTION, .x = position.x, .y = position.y}});
}

void UiDriver::set_mouse_button(int button, bool is_down) {
    send_event({.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                           .button = Uint8(button),
                           .x = mouse_position_.x,
                           .y = mouse_position_.y}});
}

void UiDriver::click(Point position, int button) {
    move_mouse(position);
    set_mouse_button(button, true);
    set_mouse_button(button, false);
}

void UiDriver::drag_mouse(Point start, Point end, int button) {
    move_mouse(start);
    set_mouse_button(button, true);
    move_mouse(end);
    set_mouse_button(button, false);
}

void UiDriver::scroll_wheel(float delta) {
    send_event({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = delta}});
}

void UiDriver::press_key(SDL_Keycode keycode, int modifiers) {
    send_event(
        {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = keycode, .mod = Uint16(modifiers)}}});
    send_event({.key = {.type = SDL_KEYUP, .keysym = {.sym = keycode}}});
}

void UiDriver::type_text(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(text.size(), 16))) {
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        text.copy(event.text.text, 16);
        send_event(event);
    }
}

void UiDriver::drop_files(const std::vector<Path>& files) {
    for (const Path& file : files) {
        send_event({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(to_utf8(file).c_str())}});
    }
    send_event({.type = SDL_DROPCOMPLETE});
    wait_until_idle();
}

void UiDriver::draw_result() {
    for (;;) {
        const bool had_job = editor.get_job() != nullptr;
        if (had_job) {
            editor.get_job()->wait_for(std::chrono::minutes(1));
        }
        application_->draw_frame();
        Document* document = editor.get_current_document();
        Stroke* stroke = document != nullptr ? get_displayed_stroke(*document) : nullptr;
        if (stroke != nullptr && !stroke->is_up_to_date()) {
            stroke->wait_for_result();
        } else if (!had_job && editor.get_job() == nullptr && get_ui().take_redraw_delay() != 0) {
            return;
        }
    }
}

void UiDriver::wait_until_idle() {
    for (int frame = 0; frame < 3; ++frame) {
        draw_result();
    }
}

Image UiDriver::take_screenshot() {
    wait_until_idle();
    Image image(get_ui().window.get_pixel_size());
    SDL_RenderReadPixels(get_ui().window.get_renderer(), nullptr, SDL_PIXELFORMAT_RGBA32,
                         image.get_pixels().data(), image.get_width() * int(sizeof(Color)));
    return image;
}

Rect UiDriver::get_window_rect(std::string_view name) {
    wait_until_idle();
    const ImRect rect = get_imgui_window(name).Rect();
    return make_rect(rect.Min, rect.Max);
}

Rect UiDriver::get_content_rect(std::string_view name) {
    wait_until_idle();
    const ImGuiWindow& window = get_imgui_window(name);
    return make_rect(window.DC.CursorStartPos, window.DC.CursorMaxPos);
}

Point UiDriver::get_screen_position(Vec map_position) {
    const Point origin = get_window_rect("canvas").get_origin();
    return origin + editor.get_document().camera.to_screen(map_position).round_to_point();
}

} // namespace ecotone::test
