#include "render/sprite.hpp"

#include "image/blend.hpp"

namespace ecotone {
namespace {

/// Returns the texel index for the normalized `coordinate`, or -1 if it is out of range.
int get_texel_index(double coordinate, int texel_count, bool repeats) {
    coordinate = repeats ? coordinate - std::floor(coordinate) : coordinate;
    return coordinate >= 0 && coordinate < 1 ? int(coordinate * texel_count) : -1;
}

void draw_axis_aligned(const Surface& surface, Rect area, const Image& image, Vec corner, Vec size,
                       bool repeat_x, bool repeat_y) {
    std::vector<std::uint32_t> texels;
    int left = 0;
    for (int x = area.x; x < area.get_right(); ++x) {
        if (const int texel =
                get_texel_index((x + 0.5 - corner.x) / size.x, image.get_width(), repeat_x);
            texel >= 0) {
            left = texels.empty() ? x : left;
            texels.push_back(std::uint32_t(texel));
        }
    }
    const int count = int(texels.size());
    std::vector<Color> row(count);
    for (int y = area.y; y < area.get_bottom() && count > 0; ++y) {
        if (const int texel =
                get_texel_index((y + 0.5 - corner.y) / size.y, image.get_height(), repeat_y);
            texel >= 0) {
            gather_row(image.get_row(texel).data(), texels.data(), row.data(), count);
            blend_row(row.data(), &surface.target[{left, y}], count, surface.tint);
        }
    }
}

void draw_rotated(const Surface& surface, Rect area, const Image& image, Vec corner, Vec size,
                  double degrees) {
    const Vec uv_step_x = rotate_point({1, 0}, -degrees) / size;
    const Vec uv_step_y = rotate_point({0, 1}, -degrees) / size;
    std::vector<Color> row(area.width);
    for (int y = area.y; y < area.get_bottom(); ++y) {
        for (int x = area.x; x < area.get_right(); ++x) {
            const Vec uv = uv_step_x * (x + 0.5 - corner.x) + uv_step_y * (y + 0.5 - corner.y);
            const Point texel{get_texel_index(uv.x, image.get_width(), false),
                              get_texel_index(uv.y, image.get_height(), false)};
            row[x - area.x] = texel.x >= 0 && texel.y >= 0 ? image[texel] : Color{};
        }
        blend_row(row.data(), &surface.target[{area.x, y}], area.width, surface.tint);
    }
}

} // namespace

Rect compute_target_bounds(const Surface& surface, const Shape& frame) {
    const Vec x_edge = rotate_point({frame.size.x, 0}, frame.rotation) * surface.zoom;
    const Vec y_edge = rotate_point({0, frame.size.y}, frame.rotation) * surface.zoom;
    const Vec corner = surface.origin + frame.position * surface.zoom;
    const auto compute_range = [](double start, double a, double b, int lower_bound,
                                  int upper_bound) {
        const auto clamp_edge = [=](double coordinate) {
            return int(std::clamp<double>(coordinate, lower_bound, upper_bound));
        };
        return std::pair(clamp_edge(std::floor(start + std::min(a, 0.0) + std::min(b, 0.0))),
                         clamp_edge(std::ceil(start + std::max(a, 0.0) + std::max(b, 0.0))));
    };
    const auto [left, right] = compute_range(corner.x, x_edge.x, y_edge.x, surface.clip_rect.x,
                                             surface.clip_rect.get_right());
    const auto [top, bottom] = compute_range(corner.y, x_edge.y, y_edge.y, surface.clip_rect.y,
                                             surface.clip_rect.get_bottom());
    return Rect::from_edges(left, top, right, bottom);
}

Sprite::Sprite(Image image) : image_(premultiply_alpha(std::move(image))) {}

void Sprite::draw(const Surface& surface, const Shape& frame) {
    const Rect area = compute_target_bounds(surface, frame);
    const Vec size = frame.size * surface.zoom;
    if (area.empty() || image_.get_bounds().empty() || size.x <= 0 || size.y <= 0) {
        return;
    }
    const Vec corner = surface.origin + frame.position * surface.zoom;
    if (frame.rotation == 0) {
        draw_axis_aligned(surface, area, get_scaled_image(size), corner, size, false, false);
    } else {
        draw_rotated(surface, area, get_scaled_image(size), corner, size, frame.rotation);
    }
}

void Sprite::draw_repeated(const Surface& surface, bool repeat_x, bool repeat_y) {
    if (!image_.get_bounds().empty()) {
        const Vec display_size = Vec::from_size(size()) * surface.zoom;
        draw_axis_aligned(surface, surface.clip_rect, get_scaled_image(display_size),
                          surface.origin, display_size, repeat_x, repeat_y);
    }
}

const Image& Sprite::get_scaled_image(Vec display_size) {
    // Downscaling a large image at every zoom step is too slow, so its scale is a power of two.
    const bool is_large = image_.size().get_area() > 256 * 256;
    const auto compute_length = [is_large](double display_length, int full_length) {
        const double scale = std::min(display_length / full_length, 1.0);
        return std::max(int(std::ceil(full_length *
                                      (is_large ? std::exp2(std::ceil(std::log2(scale))) : scale))),
                        1);
    };
    const Size size{compute_length(display_size.x, image_.get_width()),
                    compute_length(display_size.y, image_.get_height())};
    if (size == image_.size()) {
        return image_;
    }
    if (size != downscaled_image_.size()) {
        downscaled_image_ = Image(size);
        downscale_pixels(image_.get_pixels().data(), image_.size(),
                         downscaled_image_.get_pixels().data(), size);
    }
    return downscaled_image_;
}

} // namespace ecotone
