#include "detect/color_key.hpp"

#include "detect/edges.hpp"
#include "detect/grid_guesses.hpp"

namespace ecotone {

std::optional<Color> find_color_key(const Image& image) {
    constexpr int tolerance = 8;
    constexpr int max_pixels_per_key_pixel = 500;
    if (image.get_bounds().empty() || !image.is_opaque()) {
        return std::nullopt;
    }
    const auto pixels = image.get_pixels();
    const auto magenta = std::ranges::find_if(pixels, [](Color color) {
        return compute_color_difference(color, Color::from_rgb(0xFF00FF)) <= tolerance;
    });
    if (magenta != pixels.end() &&
        std::ranges::count(pixels, *magenta) * max_pixels_per_key_pixel >= std::ssize(pixels)) {
        return *magenta;
    }
    const Color frame_color = pixels.front();
    const Rect content = find_content_bounds(image);
    const bool is_framed = (content & image.get_bounds().get_expanded(-1)) == content;
    const bool is_green_or_cyan =
        frame_color == Color::from_rgb(0x00FF00) || frame_color == Color::from_rgb(0x00FFFF);
    return is_framed && is_green_or_cyan ? std::optional(frame_color) : std::nullopt;
}

} // namespace ecotone
