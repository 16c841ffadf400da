#include "ui/base/pane.hpp"

#include "image/blend.hpp"
#include "ui/base/theme.hpp"

namespace ecotone::ui {
namespace {

constexpr int band_row_count = 96;

/// Background behind transparent parts of the map.
constexpr Color empty_map_color = Color::from_rgb(0x2B3039);

void flatten_row(std::span<const Color> row, Rect map_rect, Color background,
                 std::uint32_t* output) {
    flatten_pixels(row.data(), map_rect.x, colors::backdrop, output);
    flatten_pixels(row.data() + map_rect.x, map_rect.width, background, output + map_rect.x);
    flatten_pixels(row.data() + map_rect.get_right(), int(row.size()) - map_rect.get_right(),
                   colors::backdrop, output + map_rect.get_right());
}

int wrap_coordinate(int coordinate, int length) {
    return (coordinate % length + length) % length;
}

/// `full_rect` minus `reused_rect`, which must touch two of its edges or all four.
std::array<Rect, 2> compute_exposed_rects(Rect full_rect, Rect reused_rect) {
    if (reused_rect.empty()) {
        return {full_rect};
    }
    return {Rect{0, reused_rect.y == 0 ? reused_rect.get_bottom() : 0, full_rect.width,
                 full_rect.height - reused_rect.height},
            Rect{reused_rect.x == 0 ? reused_rect.get_right() : 0, reused_rect.y,
                 full_rect.width - reused_rect.width, reused_rect.height}};
}

} // namespace

template <class Visitor>
void Pane::for_each_part(Rect area, Visitor visitor) const {
    const Point seam{wrap_coordinate(view_->origin.x, size_.width),
                     wrap_coordinate(view_->origin.y, size_.height)};
    for_each_point({-1, -1, 2, 2}, [&](Point repeat_index) {
        const Point corner =
            seam + Point{repeat_index.x * size_.width, repeat_index.y * size_.height};
        if (const Rect part = area & Rect::from_origin_size(corner, size_); !part.empty()) {
            visitor(part, part.get_origin() - corner);
        }
    });
}

void Pane::draw(const Window& window, Renderer& renderer, const MapInfo& map_info, const View& view,
                Rect screen_rect, RefreshBudget budget) {
    if (std::exchange(budget_, budget).is_exceeded) {
        invalidate_all();
    }
    if (size_ != screen_rect.size() || device_generation_ != window.get_device_generation()) {
        size_ = screen_rect.size();
        device_generation_ = window.get_device_generation();
        texture_.reset(SDL_CreateTexture(window.get_renderer(), SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, size_.width, size_.height));
        band_buffer_ = Image({size_.width, band_row_count});
        invalidate_all();
    }
    const Rect full_rect = Rect::from_size(size_);
    Rect reused_rect;
    if (const std::optional<View> previous_view = std::exchange(view_, view);
        previous_view && previous_view->zoom == view.zoom &&
        previous_view->outlined_layer_ids == view.outlined_layer_ids &&
        (previous_view->parallax_origin == view.parallax_origin || !map_info.has_parallax) &&
        (previous_view->time_ms == view.time_ms || (!is_animated_ && previous_view->time_ms))) {
        reused_rect = full_rect & full_rect.get_translated(view.origin - previous_view->origin);
    }
    for (const Rect exposed_rect : compute_exposed_rects(full_rect, reused_rect)) {
        redraw_area(renderer, map_info, exposed_rect);
    }
    redraw_area(renderer, map_info,
                to_dirty_view_rect(view, std::exchange(dirty_rect_, {})) & reused_rect);
    is_animated_ = renderer.take_animation_flag() || (is_animated_ && !reused_rect.empty());

    for_each_part(full_rect, [&](Rect part, Point texture_position) {
        // SDL's software renderer truncates UVs to whole pixels, so bias them against rounding
        // down.
        const auto to_uv = [&](Point pixel) {
            const Vec uv = (Vec::from_point(pixel) + Vec{0.01, 0.01}) / Vec::from_size(size_);
            return to_imvec2({std::min(uv.x, 1.0), std::min(uv.y, 1.0)});
        };
        const Rect destination = part.get_translated(screen_rect.get_origin());
        ImGui::GetWindowDrawList()->AddImage(
            to_texture_id(texture_.get()), get_top_left(destination), get_bottom_right(destination),
            to_uv(texture_position), to_uv(texture_position + Point{part.width, part.height}));
    });
}

void Pane::redraw_area(Renderer& renderer, const MapInfo& map_info, Rect area) {
    const Point extent = (Vec::from_size(map_info.pixel_size) * view_->zoom).round_to_point();
    const Color background = blend_over(map_info.background.value_or(Color{}), empty_map_color);
    for_each_part(area, [&](Rect part, Point texture_position) {
        for (int top = 0; top < part.height; top += band_row_count) {
            const Rect band{0, 0, part.width, std::min(band_row_count, part.height - top)};
            View view = *view_;
            view.origin = view.origin - part.get_origin() - Point{0, top};
            renderer.draw(view, band_buffer_, band, &budget_);

            const SDL_Rect lock_rect{texture_position.x, texture_position.y + top, band.width,
                                     band.height};
            void* pixels = nullptr;
            int pitch = 0;
            if (SDL_LockTexture(texture_.get(), &lock_rect, &pixels, &pitch) != 0) {
                return;
            }
            const Rect map_rect = Rect::from_origin_size(view.origin, {extent.x, extent.y}) & band;
            for (int y = 0; y < band.height; ++y) {
                flatten_row(band_buffer_.get_row(y).first(band.width),
                            map_rect.contains({map_rect.x, y}) ? map_rect : Rect{}, background,
                            static_cast<std::uint32_t*>(pixels) + y * (pitch / 4));
            }
            SDL_UnlockTexture(texture_.get());
        }
    });
}

} // namespace ecotone::ui
