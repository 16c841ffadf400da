#include "ui/base/input_method.hpp"

#include "ui/base/widgets.hpp"

#include <utility>

namespace ecotone::ui {

bool InputMethod::handle_event(const SDL_Event& event) {
    switch (event.type) {
    case SDL_TEXTEDITING: composition_ = event.edit.text; break;
    case SDL_TEXTEDITING_EXT:
        composition_ = event.editExt.text;
        SDL_free(event.editExt.text);
        break;
    case SDL_TEXTINPUT: composition_.clear(); return false;
    // Enter, Esc, Backspace and the arrow keys edit the composition.
    case SDL_KEYDOWN: return !composition_.empty();
    default: return false;
    }
    is_in_use_ = is_in_use_ || !composition_.empty();
    return true;
}

void InputMethod::draw(const Window& window, Vec caret) {
    const bool is_typing = ImGui::GetIO().WantTextInput;
    if (is_in_use_ && is_typing != (SDL_IsTextInputActive() == SDL_TRUE)) {
        is_typing ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    if (!is_typing) {
        composition_.clear();
        return;
    }
    const double pixel_ratio = window.to_pixels(1, 1).x;
    const Rect anchor = Rect::from_origin_size((caret / pixel_ratio).round_to_point(),
                                               {1, int(em(1.25F) / pixel_ratio)});
    if (std::exchange(candidate_anchor_, anchor) != anchor) {
        SDL_Rect rect{anchor.x, anchor.y, anchor.width, anchor.height};
        SDL_SetTextInputRect(&rect);
    }
    if (composition_.empty()) {
        return;
    }
    const Vec size{measure_text_width(composition_), em(1.125F)};
    const Vec origin{std::min(caret.x, ImGui::GetIO().DisplaySize.x - size.x), caret.y};
    ImDrawList& draw_list = *ImGui::GetForegroundDrawList();
    draw_list.AddRectFilled(to_imvec2(origin), to_imvec2(origin + size),
                            to_imu32(colors::backdrop));
    draw_list.AddRectFilled(to_imvec2(origin + Vec{0, size.y - 1}), to_imvec2(origin + size),
                            to_imu32(colors::accent));
    draw_list.AddText(to_imvec2(origin), to_imu32(colors::text), composition_.c_str());
}

} // namespace ecotone::ui
