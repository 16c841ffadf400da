#include "detect/tile_profile.hpp"

#include "detect/edges.hpp"

#include <algorithm>

namespace ecotone {
namespace {

/// The pixel line that lies `depth` lines inside `side`.
Band get_pixel_line(const Image& pixels, Direction side, int depth) {
    const int offset = side == north || side == west ? depth : profile_size - 1 - depth;
    Band line;
    for (int i = 0; i < profile_size; ++i) {
        line[i] = pixels[side % 2 == 0 ? Point{i, offset} : Point{offset, i}];
    }
    return line;
}

/// The source pixels of profile pixel `index`. The division is symmetric, so a flipped tile has the
/// flipped profile.
std::pair<int, int> get_source_range(int index, int length) {
    if (index >= profile_size / 2) {
        const auto [begin, end] = get_source_range(profile_size - 1 - index, length);
        return {length - end, length - begin};
    }
    const int begin = index * length / profile_size;
    return {begin, std::max((index + 1) * length / profile_size, begin + 1)};
}

} // namespace

BandValues compute_band_differences(const Band& a, const Band& b) {
    BandValues differences;
    for (std::size_t i = 0; i < differences.size(); ++i) {
        differences[i] = float(compute_color_distance(a[i], b[i]));
    }
    return differences;
}

float compute_run_distance(std::span<const Color> a, std::span<const Color> b) {
    int sum = 0;
    for (std::size_t first = 0; first < a.size(); first += 4) {
        int red = 0;
        int green = 0;
        int blue = 0;
        int alpha = 0;
        for (std::size_t i = first; i < first + 4; ++i) {
            sum += compute_color_distance(a[i], b[i]);
            red += a[i].r - b[i].r;
            green += a[i].g - b[i].g;
            blue += a[i].b - b[i].b;
            alpha += a[i].a - b[i].a;
        }
        sum += std::min(std::abs(red) + std::abs(green) + std::abs(blue) + std::abs(alpha),
                        4 * max_color_distance);
    }
    return float(sum) / float(2 * a.size());
}

TileProfile TileProfile::from_image(const Image& image, Rect area) {
    Image pixels({profile_size, profile_size});
    for_each_point(pixels.get_bounds(), [&](Point p) {
        const auto [left, right] = get_source_range(p.x, area.width);
        const auto [top, bottom] = get_source_range(p.y, area.height);
        ColorAccumulator sum;
        for_each_point(Rect::from_edges(left, top, right, bottom), [&](Point source) {
            sum.add(premultiply_fast(image[area.get_origin() + source]));
        });
        pixels[p] = sum.get_mean();
    });
    return from_pixels(std::move(pixels));
}

TileProfile TileProfile::from_pixels(Image pixels) {
    TileProfile profile{std::move(pixels)};
    const auto colors = profile.pixels.get_pixels();
    profile.coverage = float(std::ranges::count_if(colors, [](Color c) { return c.a >= 32; })) /
                       float(colors.size());
    for (const Direction side : sides) {
        std::array<ColorAccumulator, profile_size> sums;
        for (int depth = 0, scale = 0; depth < band_depths.back(); ++depth) {
            const Band line = get_pixel_line(profile.pixels, side, depth);
            for (int i = 0; i < profile_size; ++i) {
                sums[i].add(line[i]);
            }
            if (depth + 1 == band_depths[scale]) {
                std::ranges::transform(sums, profile.bands[scale++][side].begin(),
                                       &ColorAccumulator::get_mean);
            }
            if (depth % 2 == 0) {
                profile.roughness[side % 2] +=
                    compute_run_distance(line, get_pixel_line(profile.pixels, side, depth + 3)) / 8;
            }
        }
    }
    return profile;
}

} // namespace ecotone
