#pragma once

#include "editor/document_io.hpp"
#include "support/test_paths.hpp"
#include "ui/application.hpp"

namespace ecotone::test {

/// Runs the real application in a headless window and sends it synthetic events. A temporary
/// directory is both its working directory and HOME.
class UiDriver {
public:
    explicit UiDriver(Size window_size = {1280, 720});
    UiDriver(const UiDriver&) = delete;
    UiDriver& operator=(const UiDriver&) = delete;
    ~UiDriver();

    void move_mouse(Point position);
    void set_mouse_button(int button, bool is_down);
    void click(Point position, int button = SDL_BUTTON_LEFT);
    void drag_mouse(Point start, Point end, int button = SDL_BUTTON_LEFT);
    void scroll_wheel(float delta);
    void press_key(SDL_Keycode keycode, int modifiers = 0);
    void type_text(std::string_view text);
    void drop_file(const Path& file) { drop_files({file}); }
    void drop_files(const std::vector<Path>& files);
    void send_event(const SDL_Event& event) { application_->handle_event(event); }
    /// Draws frames until one shows the result of all input, including that of a job or preview.
    void draw_result();
    /// Calls `draw_result` until the UI is stable.
    void wait_until_idle();
    Image take_screenshot();
    /// These wait until idle. `name` is an ImGui window's name, or part of the last component of a
    /// child window's, such as "/list_".
    Rect get_window_rect(std::string_view name);
    /// The bounds of the items in that window.
    Rect get_content_rect(std::string_view name);
    /// The window position of a pixel of the current map.
    Point get_screen_position(Vec map_position);

    ui::Ui& get_ui() { return application_->get_ui(); }
    ui::Application& get_application() { return *application_; }

    TempDirectory directory;
    Editor editor;

private:
    Path previous_directory_ = std::filesystem::current_path();
    std::optional<ui::Application> application_;
    Point mouse_position_;
};

} // namespace ecotone::test
