#include "generate/tileset/scenery.hpp"

namespace ecotone::generator::scenery {

/// Lit balls, drawn from back to front and cut off by a flat base.
Image draw_cloud(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    struct Ball {
        /// `center` is a fraction of the image size, and `radius` of its height.
        Vec center;
        double radius;
    };
    constexpr std::array<Ball, 8> balls{{{{0.42, 0.46}, 0.45},
                                         {{0.62, 0.58}, 0.36},
                                         {{0.25, 0.7}, 0.32},
                                         {{0.78, 0.8}, 0.27},
                                         {{0.5, 0.9}, 0.3},
                                         {{0.11, 0.94}, 0.22},
                                         {{0.91, 0.98}, 0.18},
                                         {{0.33, 1.02}, 0.22}}};
    Rng rng(seed);
    Image image(size);
    for (const Ball& ball : balls) {
        const Vec center =
            (ball.center + Vec{rng.next_in_range(-0.02, 0.02), 0}) * Vec::from_size(size);
        const Vec radii = Vec{1.15, 1} * (ball.radius * size.height);
        fill_ellipse(image, center, radii, ramp[2]);
        fill_ellipse(image, center - radii * 0.1, radii * 0.87, ramp[4]);
        fill_ellipse(image, center - radii * 0.2, radii * 0.68, ramp[6]);
    }
    const int base_height = std::max(size.height / 14, 1);
    shade_rect(image, {0, size.height - base_height, size.width, base_height},
               [&](Point p) { return image[p].a != 0 ? ramp[2] : Color{}; });
    return image;
}

/// Each peak has a lit and a shaded side, divided by a zigzag ridge, and snow above a jagged line.
Image draw_distant_peaks(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    const auto zigzag = [&](int salt, double coordinate) {
        const int index = int(std::floor(coordinate));
        return std::lerp(double(sample_white_noise(seed, {salt, index})),
                         double(sample_white_noise(seed, {salt, index + 1})), coordinate - index);
    };
    Image image(size);
    for (int salt = 0; const Vec peak : {Vec{0.46, 0.01}, {0.7, 0.3}, {0.27, 0.42}}) {
        ++salt;
        shade_rect(image, image.get_bounds(), [&](Point p) {
            const Vec offset = get_pixel_center(p) / Vec::from_size(size) - peak;
            const double spread = std::min(peak.x, 1 - peak.x) / (1 - peak.y);
            const double half_width =
                offset.y * spread * 0.9 +
                std::min(offset.y, 0.1) *
                    (0.3 + 0.2 * zigzag(offset.x < 0 ? salt : -salt, offset.y * 14));
            if (offset.y < 0 || std::abs(offset.x) > half_width) {
                return Color{};
            }
            const bool is_lit = offset.x < offset.y * 0.06 + std::min(offset.y, 0.2) * 0.25 *
                                                                 zigzag(salt + 8, offset.y * 16);
            const bool is_snow =
                offset.y + peak.y * 0.3 < 0.23 + 0.06 * zigzag(salt + 16, offset.x * 60);
            return ramp[is_snow ? (is_lit ? 6 : 4) : (is_lit ? 3 : 2)];
        });
    }
    return image;
}

/// A dome covered with rows of tree crowns, which end in a plain base.
Image draw_distant_hill(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Rng rng(seed);
    Image image(size);
    const double radius = size.width / 26.0;
    const auto get_ridge_y = [&](double x) {
        const double offset = 2 * x / size.width - 1;
        return 2 * radius + offset * offset * size.height * 0.9;
    };
    shade_rect(image, image.get_bounds(),
               [&](Point p) { return p.y > get_ridge_y(p.x) ? ramp[2] : Color{}; });
    for (int row = 0; row < 4; ++row) {
        for (int column = 1 + row; column < 25 - row; ++column) {
            const double x = (column + rng.next_in_range(0.2, 0.8)) * radius;
            const Vec center{x,
                             get_ridge_y(x) + radius * (1.5 * row + rng.next_in_range(-0.4, 0.4))};
            const Vec radii = Vec{radius, radius} * rng.next_in_range(0.8, 1.2);
            if (rng.next_index(4) >= row) {
                fill_ellipse(image, center, radii,
                             ramp[row < 2 && 2 * x < size.width * 1.2 ? 4 : 3]);
                fill_ellipse(image, center + radii * Vec{0.15, 0.4}, radii * 0.95,
                             ramp[row == 0 ? 3 : 2]);
            }
        }
    }
    return image;
}

} // namespace ecotone::generator::scenery
