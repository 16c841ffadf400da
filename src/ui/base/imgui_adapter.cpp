#include "ui/base/imgui_adapter.hpp"

#include "ui/base/theme.hpp"

#include <array>
#include <cfloat>
#include <cstring>
#include <imgui_internal.h>

namespace ecotone::ui {
namespace {

/// The keys that ImGui's widgets read. Mapped by keycode, so that Ctrl+Z works on AZERTY.
constexpr auto widget_keys = std::to_array<std::pair<SDL_Keycode, int>>({
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},
    {SDLK_DOWN, ImGuiKey_DownArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_v, ImGuiKey_V},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z},
});

#if IMGUI_VERSION_NUM >= 18900

void set_key(ImGuiIO& io, int key, bool is_down) {
    io.AddKeyEvent(ImGuiKey(key), is_down);
}
void set_modifiers(ImGuiIO& io, int modifiers) {
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & KMOD_CTRL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & KMOD_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Alt, (modifiers & KMOD_ALT) != 0);
    io.AddKeyEvent(ImGuiMod_Super, (modifiers & KMOD_GUI) != 0);
}
void set_position(ImGuiIO& io, ImVec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}
void set_button(ImGuiIO& io, int button, bool is_down) {
    io.AddMouseButtonEvent(button, is_down);
}
void add_wheel(ImGuiIO& io, float delta_x, float delta_y) {
    io.AddMouseWheelEvent(delta_x, delta_y);
}
void set_up_input(ImGuiIO& io) {
    io.ConfigInputTrickleEventQueue = false;
}
Vec get_caret_position() {
    return to_vec(ImGui::GetCurrentContext()->PlatformImeData.InputPos);
}

#else

void set_key(ImGuiIO& io, int key, bool is_down) {
    io.KeysDown[key] = is_down;
}
void set_modifiers(ImGuiIO& io, int modifiers) {
    io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers & KMOD_ALT) != 0;
    io.KeySuper = (modifiers & KMOD_GUI) != 0;
}
void set_position(ImGuiIO& io, ImVec2 position) {
    io.MousePos = position;
}
void set_button(ImGuiIO& io, int button, bool is_down) {
    io.MouseDown[button] = is_down;
}
void add_wheel(ImGuiIO& io, float delta_x, float delta_y) {
    io.MouseWheelH += delta_x;
    io.MouseWheel += delta_y;
}
void set_up_input(ImGuiIO& io) {
    for (const auto& [keycode, key] : widget_keys) {
        io.KeyMap[key] = key;
    }
}
Vec get_caret_position() {
    return to_vec(ImGui::GetCurrentContext()->PlatformImePos);
}

#endif

bool is_key_or_button_event(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP ||
           event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

/// Outside text fields and dialogs, Tab is a shortcut and must not move the focus. A held Enter
/// must not end the editing in the dialog that it has opened.
bool is_press_for_widgets(const SDL_KeyboardEvent& key) {
    switch (key.keysym.sym) {
    case SDLK_TAB: return ImGui::GetIO().WantTextInput || ImGui::GetTopMostPopupModal() != nullptr;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return key.repeat == 0;
    default: return true;
    }
}

Image build_font_atlas_image() {
    unsigned char* pixels = nullptr;
    Size size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    Image image(size);
    std::memcpy(static_cast<void*>(image.get_pixels().data()), pixels,
                image.get_pixels().size_bytes());
    return image;
}

} // namespace

ImGuiAdapter::ImGuiAdapter(Window& window) : window_(window), context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = this;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    // A blinking caret would require redraws while idle.
    io.ConfigInputTextCursorBlink = false;
    io.ClipboardUserData = &clipboard_text_;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void* user_data) {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return static_cast<std::string*>(user_data)->assign(text.get()).c_str();
    };
    set_up_input(io);
}

ImGuiAdapter::~ImGuiAdapter() {
    ImGui::DestroyContext(context_);
}

bool ImGuiAdapter::can_process_event(const SDL_Event& event) const {
    const bool depends_on_position = is_key_or_button_event(event) || event.type == SDL_MOUSEWHEEL;
    return !has_button_event_ && (!has_wheel_event_ || event.type == SDL_MOUSEWHEEL) &&
           !(depends_on_position && (has_motion_event_ || has_text_event_));
}

bool ImGuiAdapter::process_event(const SDL_Event& event, ScrollMode scroll_mode) {
    if (input_method_.handle_event(event)) {
        return false;
    }
    scroll_input_.handle_event(event, scroll_mode);
    ImGuiIO& io = ImGui::GetIO();
    has_button_event_ = is_key_or_button_event(event);
    has_wheel_event_ = event.type == SDL_MOUSEWHEEL;
    switch (event.type) {
    case SDL_MOUSEMOTION:
        set_position(io, to_imvec2(window_.to_pixels(event.motion.x, event.motion.y)));
        has_motion_event_ = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button <= SDL_BUTTON_RIGHT) {
            constexpr std::array<int, 4> buttons{0, ImGuiMouseButton_Left, ImGuiMouseButton_Middle,
                                                 ImGuiMouseButton_Right};
            set_position(io, to_imvec2(window_.to_pixels(event.button.x, event.button.y)));
            set_button(io, buttons[event.button.button], event.type == SDL_MOUSEBUTTONDOWN);
        }
        break;
    case SDL_MOUSEWHEEL: add_wheel(io, -event.wheel.preciseX, event.wheel.preciseY); break;
    case SDL_TEXTINPUT:
        io.AddInputCharactersUTF8(event.text.text);
        has_text_event_ = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_modifiers(io, event.key.keysym.mod);
        for (const auto& [keycode, key] : widget_keys) {
            if (keycode == event.key.keysym.sym &&
                (event.type == SDL_KEYUP || is_press_for_widgets(event.key))) {
                set_key(io, key, event.type == SDL_KEYDOWN);
            }
        }
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
            set_position(io, {-FLT_MAX, -FLT_MAX});
        }
        break;
    default: break;
    }
    return true;
}

void ImGuiAdapter::begin_frame(float scale) {
    ImGuiIO& io = ImGui::GetIO();
    if (system_fonts_.resolve_pending_glyphs() || scale_ != scale) {
        scale_ = scale;
        apply_theme(scale, system_fonts_);
        font_texture_ = Texture(build_font_atlas_image());
    }
    io.Fonts->SetTexID(font_texture_.get_id(window_));
    io.DisplaySize = to_imvec2(Vec::from_size(window_.get_pixel_size()));
    const Uint64 now_ms = SDL_GetTicks64();
    io.DeltaTime =
        float(std::max<Uint64>(now_ms - std::exchange(last_frame_ms_, now_ms), 1)) / 1000;
    has_motion_event_ = has_text_event_ = has_button_event_ = has_wheel_event_ = false;
    ImGui::NewFrame();
}

void ImGuiAdapter::present_frame() {
    input_method_.draw(window_, get_caret_position());
    scroll_input_.finish_frame();
    update_cursor();
    ImGui::Render();
    // Otherwise ImGui would repeat it.
    set_key(ImGui::GetIO(), ImGuiKey_Enter, false);
    // The panels cover the window, but a GPU may need a cleared framebuffer.
    if (window_.is_accelerated()) {
        SDL_RenderClear(window_.get_renderer());
    }
    const ImDrawData& draw_data = *ImGui::GetDrawData();
    for (int i = 0; i < draw_data.CmdListsCount; ++i) {
        render_draw_list(*draw_data.CmdLists[i]);
    }
    SDL_RenderSetClipRect(window_.get_renderer(), nullptr);
    SDL_RenderPresent(window_.get_renderer());
}

void ImGuiAdapter::update_cursor() {
    const auto get_shape = [] {
        switch (ImGui::GetMouseCursor()) {
        case ImGuiMouseCursor_TextInput: return SDL_SYSTEM_CURSOR_IBEAM;
        case ImGuiMouseCursor_ResizeEW: return SDL_SYSTEM_CURSOR_SIZEWE;
        case ImGuiMouseCursor_ResizeNS: return SDL_SYSTEM_CURSOR_SIZENS;
        case ImGuiMouseCursor_Hand: return SDL_SYSTEM_CURSOR_HAND;
        default: return SDL_SYSTEM_CURSOR_ARROW;
        }
    };
    if (const SDL_SystemCursor shape = get_shape(); std::exchange(cursor_shape_, shape) != shape) {
        // Freeing the active cursor restores the default one.
        cursor_.reset(shape == SDL_SYSTEM_CURSOR_ARROW ? nullptr : SDL_CreateSystemCursor(shape));
        SDL_SetCursor(cursor_.get());
    }
}

void ImGuiAdapter::render_draw_list(const ImDrawList& draw_list) const {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : draw_list.CmdBuffer) {
        const ImVec4 clip_edges = command.ClipRect;
        const Rect area = Rect::from_edges(int(clip_edges.x), int(clip_edges.y), int(clip_edges.z),
                                           int(clip_edges.w));
        if (area.empty() || command.ElemCount == 0) {
            continue;
        }
        const SDL_Rect clip{area.x, area.y, area.width, area.height};
        SDL_RenderSetClipRect(window_.get_renderer(), &clip);
        const ImDrawVert& first_vertex = draw_list.VtxBuffer[int(command.VtxOffset)];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): newer versions keep the pointer as a number
        auto* texture = reinterpret_cast<SDL_Texture*>(command.GetTexID());
        SDL_RenderGeometryRaw(window_.get_renderer(), texture, &first_vertex.pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&first_vertex.col), stride,
                              &first_vertex.uv.x, stride,
                              draw_list.VtxBuffer.Size - int(command.VtxOffset),
                              &draw_list.IdxBuffer[int(command.IdxOffset)], int(command.ElemCount),
                              sizeof(ImDrawIdx));
    }
}

const ScrollInput& get_scroll_input() {
    return static_cast<ImGuiAdapter*>(ImGui::GetIO().UserData)->scroll_input_;
}

void request_glyphs(std::string_view text) {
    SystemFonts& fonts = static_cast<ImGuiAdapter*>(ImGui::GetIO().UserData)->system_fonts_;
    while (!text.empty()) {
        unsigned code_point = static_cast<unsigned char>(text.front());
        const int length = code_point < 0x80 ? 1
                                             : ImTextCharFromUtf8(&code_point, text.data(),
                                                                  text.data() + text.size());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        if (code_point >= 0x80 && !is_embedded_glyph(code_point)) {
            fonts.request_glyph(ImWchar(code_point));
        }
    }
}

} // namespace ecotone::ui
