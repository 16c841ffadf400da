#include "generate/tileset/scenery.hpp"

#include "generate/tileset/palette.hpp"
#include "generate/tileset/trees.hpp"

namespace ecotone::generator::scenery {
namespace {

/// A heightmap of three eroded peaks. Values are in [0, 1] on the mountain and negative outside it.
ScalarField make_mountain_heights(Size ground_size, std::uint32_t seed) {
    struct Peak {
        Vec center;
        double radius;
        double height;
    };
    constexpr std::array<Peak, 3> peaks{
        {{{0.48, 0.45}, 0.42, 1}, {{0.24, 0.62}, 0.23, 0.5}, {{0.74, 0.64}, 0.25, 0.6}}};
    const TileVariantSeeds tile_variant{ground_size, seed, seed + 1};
    const ScalarField ridges = make_value_noise(tile_variant, {{{7, 5}, 1}});
    const ScalarField crags = make_value_noise(tile_variant.with_salt(1), {{{17, 13}, 1}});
    ScalarField heights(ground_size, -1);
    for_each_point(Rect::from_size(ground_size), [&](Point p) {
        for (const auto& [center, radius, height] : peaks) {
            const double height_fraction =
                1 -
                compute_length(get_pixel_center(p) / Vec::from_size(ground_size) - center) / radius;
            const double gully = 0.34 * std::abs(ridges[p]) + 0.16 * std::abs(crags[p]);
            heights[p] = std::max(
                heights[p],
                float(height * height_fraction -
                      gully * (1 - height_fraction * height_fraction * height_fraction) * 0.7));
        }
    });
    return heights;
}

Image draw_tilled_soil(Size size, std::uint32_t seed) {
    Image image(size);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const int edge_distance =
            std::min({p.x, p.y - 2, size.width - 1 - p.x, size.height - 1 - p.y});
        const double grain = sample_white_noise(seed, {p.x / 2, p.y});
        return edge_distance + grain < 0.4
                   ? Color{}
                   : palette::dirt.get_nearest((p.y % 8 == 2 ? 1.2 : 2.7) + 0.8 * grain);
    });
    return image;
}

} // namespace

/// A low, flat-topped cone with flat-shaded facets.
Image draw_rock(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    constexpr std::array<Vec, 7> facets{{{0, 1},
                                         {0.8, 0.6},
                                         {0.98, -0.2},
                                         {0.55, -0.83},
                                         {-0.3, -0.95},
                                         {-0.92, -0.4},
                                         {-0.86, 0.5}}};
    constexpr Vec peak{-0.12, -0.36};
    const Vec half_size = Vec::from_size(size) / 2;
    Image image(size);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const auto compute_facet_distance = [&](const Vec& facet) {
            const double facet_extent =
                0.86 + 0.1 * sample_white_noise(seed, {int(&facet - facets.data()), 0});
            return dot((get_pixel_center(p) - half_size) / half_size - peak, facet) /
                   (facet_extent - dot(peak, facet));
        };
        const Vec& facet = *std::ranges::max_element(facets, {}, compute_facet_distance);
        const double peak_distance = compute_facet_distance(facet);
        const double wear = 0.45 * sample_white_noise(seed, {p.x / 2, p.y / 2});
        return peak_distance >= 1     ? Color{}
               : peak_distance < 0.36 ? ramp.get_nearest(5.1 + wear)
               : peak_distance < 0.46
                   ? ramp.get_nearest(5 - 1.4 * dot(facet, {0.9, -0.2}))
                   : ramp.get_nearest(3.9 - peak_distance - 1.5 * dot(facet, {0.9, 0.4}) + wear);
    });
    draw_outline(image, ramp[1], ramp[0]);
    return image;
}

Image draw_mountain(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    const Size ground_size{size.width, std::max(size.height * 4 / 5, 1)};
    const ScalarField heights = make_mountain_heights(ground_size, seed);
    const double height_scale = size.height * 0.55;
    // Only steep mountains are high enough for snow.
    const double snow_line = size.height * 4 > size.width * 3 ? 0.58 : 2;
    Image image(size);
    // Draws back to front, so that each column occludes those behind it.
    for_each_point(Rect::from_size(ground_size), [&](Point p) {
        const double height = heights[p];
        if (height < 0) {
            return;
        }
        const double slope =
            (heights.get_clamped(p + Point{1, 0}) - heights.get_clamped(p - Point{1, 0})) *
            height_scale;
        const double light = std::clamp(slope * 0.8, -1.6, 1.5);
        const double noisy_height = height + 0.05 * sample_white_noise(seed, {p.x / 2, p.y / 2});
        const Color color = noisy_height > snow_line ? palette::snow.get_nearest(2.6 + 1.5 * light)
                            : noisy_height < 0.07    ? palette::grass.get_nearest(2.8 + 0.9 * light)
                                                     : ramp.get_nearest(2.7 + light + height);
        const int base_y = size.height - ground_size.height + p.y;
        image.fill(Rect::from_edges(p.x, base_y - int(height * height_scale), p.x + 1, base_y + 1),
                   color);
    });
    draw_outline(image, scale_alpha(ramp[0], 0.3), scale_alpha(ramp[0], 0.3));
    return image;
}

Image draw_berry_bush(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Image image = draw_crown(size, ramp, seed);
    const Image berry = parse_sprite("WR RR", ramp);
    for (const Vec position : {Vec{0.22, 0.45}, {0.42, 0.2}, {0.5, 0.6}, {0.7, 0.36}}) {
        image.draw(berry, (position * Vec::from_size(size)).floor_to_point());
    }
    return image;
}

Image draw_wheat(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Image image = draw_tilled_soil(size, seed);
    const ScalarField wind = make_value_noise({size, seed, seed + 1}, {{{4, 5}, 0.9F}});
    for (int base_y = 9; base_y < size.height - 1; base_y += 5) {
        shade_rect(image, {2, base_y - 9, size.width - 4, 9}, [&](Point p) {
            const double stalk_noise = sample_white_noise(seed, {p.x, base_y});
            const double height_fraction = (base_y - p.y) / (7 + 2 * stalk_noise);
            return height_fraction > 1
                       ? Color{}
                       : ramp.get_nearest(1.2 + 4.2 * height_fraction + wind[p] - 0.7 * (p.x % 2));
        });
    }
    return image;
}

Image draw_cabbages(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Image image = draw_tilled_soil(size, seed);
    const Image head = parse_sprite("..454.. .46653. 4556432 3454321 .12210.", ramp);
    for_each_point({0, 0, (size.width - 3) / 9, (size.height - 4) / 8},
                   [&](Point p) { image.draw(head, {3 + 9 * p.x, 5 + 8 * p.y}); });
    return image;
}

Image draw_reeds() {
    return parse_sprite(
        "......b....... ..b...c....b.. ..c...c....c.. ..c...b..5.c.. ..b.5.4..4.b.. "
        "..4.4.4.4..4.. 5.4.4.3.4.4..5 4.3.3.3.3.3.4. .33.3232.33.3. .2323222322.2. "
        "..2121212121.. ...11111111...",
        palette::grass, palette::timber);
}

Image draw_stump() {
    return parse_sprite("...111111... ..15666651.. .1565445651. .1356666520. .1343333210. "
                        ".1342323210. 133423232110 12.1221.1100 ....00......",
                        palette::timber);
}

Image draw_sheep() {
    return parse_sprite("....11.111.11... ...1661666156511 .aa166666655541. abba66656655441. "
                        "aWbba6666554431. abbba5565544331. .aaa15544443321. ....1433333221.. "
                        ".....1b1111b1... ......a....a....",
                        palette::plaster, palette::stone);
}

} // namespace ecotone::generator::scenery
