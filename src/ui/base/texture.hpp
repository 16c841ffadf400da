#pragma once

#include "image/image.hpp"
#include "ui/base/window.hpp"

#include <imgui.h>
#include <map>

namespace ecotone::ui {

using SdlTexture = std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)>;

inline ImTextureID to_texture_id(SDL_Texture* texture) {
    return reinterpret_cast<ImTextureID>(texture);
}

/// An image that ImGui draws with nearest-neighbor scaling. Uploaded again after a device loss. It
/// must stay alive until the frame that draws it has been presented.
class Texture {
public:
    Texture() = default;
    explicit Texture(Image image) : image_(std::move(image)) {}

    const Image& get_image() const { return image_; }
    Size get_size() const { return image_.size(); }
    /// For an image within the GPU's size limit, which is never passed to `draw`.
    ImTextureID get_id(const Window& window);
    /// Draws `source_rect` stretched over `screen_rect` in the current ImGui window. An image of
    /// any size works: it is uploaded in parts, as they become visible.
    void draw(const Window& window, Rect screen_rect, Rect source_rect);
    void draw(const Window& window, Rect screen_rect) {
        draw(window, screen_rect, image_.get_bounds());
    }

private:
    SDL_Texture* upload_part(const Window& window, Rect part);

    Image image_;
    /// By origin.
    std::map<Point, SdlTexture> parts_;
    int device_generation_ = -1;
};

} // namespace ecotone::ui
