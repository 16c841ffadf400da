#include "ui/base/texture.hpp"

#include "ui/base/theme.hpp"

namespace ecotone::ui {

ImTextureID Texture::get_id(const Window& window) {
    return to_texture_id(upload_part(window, image_.get_bounds()));
}

void Texture::draw(const Window& window, Rect screen_rect, Rect source_rect) {
    // Every GPU supports this size.
    constexpr int part_side = 2048;
    if (source_rect.empty()) {
        return;
    }
    const Vec scale = Vec::from_size(screen_rect.size()) / Vec::from_size(source_rect.size());
    const auto to_screen = [&](ImVec2 pixel) {
        const Vec offset = (to_vec(pixel) - Vec::from_point(source_rect.get_origin())) * scale;
        return to_imvec2(Vec::from_point(screen_rect.get_origin() + offset.round_to_point()));
    };
    const Rect indices = Rect::from_corners(
        {source_rect.x / part_side, source_rect.y / part_side},
        {(source_rect.get_right() - 1) / part_side, (source_rect.get_bottom() - 1) / part_side});
    for_each_point(indices, [&](Point index) {
        const Rect part = Rect{index.x * part_side, index.y * part_side, part_side, part_side} &
                          image_.get_bounds();
        const ImVec2 first = get_top_left(part & source_rect);
        const ImVec2 last = get_bottom_right(part & source_rect);
        const auto to_uv = [&](ImVec2 pixel) {
            return to_imvec2((to_vec(pixel) - Vec::from_point(part.get_origin())) /
                             Vec::from_size(part.size()));
        };
        if (!ImGui::IsRectVisible(to_screen(first), to_screen(last))) {
            return;
        }
        if (SDL_Texture* texture = upload_part(window, part)) {
            ImGui::GetWindowDrawList()->AddImage(to_texture_id(texture), to_screen(first),
                                                 to_screen(last), to_uv(first), to_uv(last));
        }
    });
}

SDL_Texture* Texture::upload_part(const Window& window, Rect part) {
    if (std::exchange(device_generation_, window.get_device_generation()) !=
        window.get_device_generation()) {
        parts_.clear();
    }
    const auto [entry, is_new] = parts_.try_emplace(part.get_origin(), nullptr, SDL_DestroyTexture);
    SdlTexture& texture = entry->second;
    if (is_new) {
        texture.reset(SDL_CreateTexture(window.get_renderer(), SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STATIC, part.width, part.height));
        SDL_UpdateTexture(texture.get(), nullptr, &image_[part.get_origin()],
                          image_.get_width() * int(sizeof(Color)));
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    }
    return texture.get();
}

} // namespace ecotone::ui
