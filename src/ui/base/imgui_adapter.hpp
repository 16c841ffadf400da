#pragma once

#include "ui/base/input_method.hpp"
#include "ui/base/scroll_input.hpp"
#include "ui/base/system_fonts.hpp"
#include "ui/base/texture.hpp"

namespace ecotone::ui {

/// SDL backend for Dear ImGui. Isolates all differences between ImGui versions.
class ImGuiAdapter {
public:
    explicit ImGuiAdapter(Window& window);
    ImGuiAdapter(const ImGuiAdapter&) = delete;
    ImGuiAdapter& operator=(const ImGuiAdapter&) = delete;
    ~ImGuiAdapter();

    /// ImGui 1.86 samples input once per frame, so some event pairs need a frame between them, such
    /// as a mouse move and a click. If this returns false, draw a frame before `process_event()`.
    bool can_process_event(const SDL_Event& event) const;
    /// Returns false if the input method has consumed `event`.
    bool process_event(const SDL_Event& event, ScrollMode scroll_mode);

    void begin_frame(float scale);
    void present_frame();
    /// True if the last frame lacked glyphs that the next one may have.
    bool has_pending_glyphs() const { return system_fonts_.has_pending_glyphs(); }

private:
    friend const ScrollInput& get_scroll_input();
    friend void request_glyphs(std::string_view text);

    void update_cursor();
    void render_draw_list(const ImDrawList& draw_list) const;

    Window& window_;
    ImGuiContext* context_;
    SystemFonts system_fonts_;
    ScrollInput scroll_input_;
    InputMethod input_method_;
    std::unique_ptr<SDL_Cursor, decltype(&SDL_FreeCursor)> cursor_{nullptr, SDL_FreeCursor};
    SDL_SystemCursor cursor_shape_ = SDL_SYSTEM_CURSOR_ARROW;
    float scale_ = 0;
    Texture font_texture_;
    std::string clipboard_text_;
    Uint64 last_frame_ms_ = 0;
    /// Kinds of event processed since the last frame.
    bool has_motion_event_ = false;
    bool has_text_event_ = false;
    bool has_button_event_ = false;
    bool has_wheel_event_ = false;
};

/// The scrolling for the current frame of the current ImGui context.
const ScrollInput& get_scroll_input();
/// Makes the characters of `text` available from the next frame on, if a system font has them. The
/// text widgets call it; call it for user text that goes straight to ImGui.
void request_glyphs(std::string_view text);

} // namespace ecotone::ui
