#include "generate/tileset/texture.hpp"

namespace ecotone::generator {
namespace {

Image fit_to_tile(const Image& texture, Size tile_size) {
    const bool divides_tile =
        tile_size.width % texture.get_width() == 0 && tile_size.height % texture.get_height() == 0;
    const auto to_source_position = [&](Point p) {
        return Point{p.x * texture.get_width() / tile_size.width,
                     p.y * texture.get_height() / tile_size.height};
    };
    Image image(tile_size);
    for_each_point(image.get_bounds(), [&](Point p) {
        const Point source_position = to_source_position(p);
        const Point extent = to_source_position(p + Point{1, 1}) - source_position;
        image[p] = divides_tile
                       ? texture[{p.x % texture.get_width(), p.y % texture.get_height()}]
                       : texture
                             .get_cropped(Rect::from_origin_size(
                                 source_position, {std::max(extent.x, 1), std::max(extent.y, 1)}))
                             .compute_mean_color();
    });
    return image;
}

int compute_row_difference(std::span<const Color> a, std::span<const Color> b) {
    int sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += std::abs(a[i].r - b[i].r) + std::abs(a[i].g - b[i].g) + std::abs(a[i].b - b[i].b) +
               std::abs(a[i].a - b[i].a);
    }
    return sum;
}

Color lerp_color(Color a, Color b, double weight) {
    const auto lerp_channel = [=](int start, int end) {
        return std::uint8_t(std::lround(start + (end - start) * weight));
    };
    return {lerp_channel(a.r, b.r), lerp_channel(a.g, b.g), lerp_channel(a.b, b.b),
            lerp_channel(a.a, b.a)};
}

/// Blends the top and bottom rows, unless they differ by at most 5/4 of the largest difference
/// between adjacent rows.
Image blend_vertical_seam(const Image& image) {
    const int last_row = image.get_height() - 1;
    int max_difference = 0;
    for (int y = 0; y < last_row; ++y) {
        max_difference = std::max(max_difference,
                                  compute_row_difference(image.get_row(y), image.get_row(y + 1)));
    }
    if (compute_row_difference(image.get_row(0), image.get_row(last_row)) <=
        max_difference * 5 / 4) {
        return image;
    }
    Image result = image;
    for_each_point(image.get_bounds(), [&](Point p) {
        const double edge_weight = 1 - 4.0 * std::min(p.y, last_row - p.y) / image.get_height();
        result[p] =
            lerp_color(image[p], image[{p.x, last_row - p.y}], std::max(edge_weight, 0.0) / 2);
    });
    return result;
}

} // namespace

Image make_tileable(const Image& texture, Size tile_size) {
    constexpr Flips transposed{.diagonal = true};
    return blend_vertical_seam(
               blend_vertical_seam(fit_to_tile(texture, tile_size)).get_flipped(transposed))
        .get_flipped(transposed);
}

} // namespace ecotone::generator
