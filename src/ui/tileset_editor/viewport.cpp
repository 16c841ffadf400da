#include "ui/tileset_editor/viewport.hpp"

#include "ui/base/imgui_adapter.hpp"

namespace ecotone::ui {

ScopeGuard Viewport::begin(const char* id, Size content_size, ImVec2 size) {
    const ImVec2 available_size = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton(id,
                           {std::max(size.x > 0 ? size.x : available_size.x, 1.0F),
                            std::max(size.y > 0 ? size.y : available_size.y, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    screen_rect_ = get_item_rect();
    camera_.set_extents(screen_rect_.size(),
                        {std::max(content_size.width, 1), std::max(content_size.height, 1)});
    if (const std::optional<Rect> focus_rect = std::exchange(focus_request_, std::nullopt)) {
        const Vec ratio = Vec::from_size(screen_rect_.size()) / Vec::from_size(focus_rect->size());
        const double zoom = std::min(ratio.x, ratio.y) * 0.85;
        if (zoom > camera_.get_zoom() ||
            (camera_.get_visible_rect() & *focus_rect) != *focus_rect) {
            camera_.zoom_to(zoom > 2 ? std::floor(zoom) : zoom);
            camera_.center_on(Vec::from_point(focus_rect->get_origin()) +
                              Vec::from_size(focus_rect->size()) / 2);
        }
    }
    update_pointer();
    ImGui::GetWindowDrawList()->PushClipRect(get_top_left(screen_rect_),
                                             get_bottom_right(screen_rect_), true);
    fill_rect(screen_rect_, colors::backdrop);
    return ScopeGuard([] { ImGui::GetWindowDrawList()->PopClipRect(); });
}

void Viewport::update_pointer() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_active = ImGui::IsItemActive();
    const bool was_held = pointer_.is_held;
    pointer_ = {.position = pointer_.position,
                .press_position = pointer_.press_position,
                .is_hovered = ImGui::IsItemHovered()};
    if (pointer_.is_hovered || is_active) {
        const Vec mouse = to_vec(io.MousePos) - Vec::from_point(screen_rect_.get_origin());
        get_scroll_input().apply_to(camera_, mouse);
        pointer_.position = camera_.to_map(mouse);
    }
    const bool is_space_down = SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_SPACE] != 0;
    if (is_active && !was_held && (is_space_down || ImGui::IsMouseDown(ImGuiMouseButton_Middle))) {
        camera_.pan(ImGui::IsItemActivated() ? Vec{} : to_vec(io.MouseDelta));
        return;
    }
    pointer_.is_pressed = ImGui::IsItemActivated();
    pointer_.is_held = is_active && (pointer_.is_pressed || was_held);
    pointer_.is_released = was_held && !is_active;
    pointer_.is_right_clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    pointer_.press_position = pointer_.is_pressed ? pointer_.position : pointer_.press_position;
}

OverlayPainter Viewport::make_painter(Size tile_size) const {
    return {camera_, screen_rect_, Map{.tile_size = tile_size}};
}

void Viewport::draw(Ui& ui, MapView& view, const Map& map) const {
    view.set_map(map);
    ui.draw_animated_map(view, camera_.get_view(), screen_rect_);
}

void Viewport::draw(Ui& ui, const Sheet& sheet) {
    const Rect image_bounds = sheet.image.get_image().get_bounds();
    if (const std::pair source(sheet.image, sheet.color_key); texture_source_ != source) {
        texture_ = Texture(sheet.crop_image(image_bounds));
        texture_source_ = source;
    }
    if (const Rect visible_rect = camera_.get_visible_rect() & image_bounds;
        !visible_rect.empty()) {
        fill_rect(to_screen_rect(visible_rect), colors::field);
        texture_.draw(ui.window, to_screen_rect(visible_rect), visible_rect);
    }
}

void draw_highlight(Rect screen_rect, Color color) {
    const int thickness = int(em(0.125F));
    stroke_rect(screen_rect.get_expanded(1), colors::shadow, thickness + 2);
    stroke_rect(screen_rect, color, thickness);
}

void draw_badge(Point position, std::string_view caption) {
    const Rect box =
        Rect::from_origin_size(position, {int(measure_text_width(caption) + em(0.3F)), int(em())});
    fill_rect(box, with_alpha(colors::backdrop, 205));
    draw_text_in_rect(box, caption, colors::text, 0.5F);
}

} // namespace ecotone::ui
