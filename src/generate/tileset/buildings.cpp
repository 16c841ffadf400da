#include "generate/tileset/buildings.hpp"

#include "generate/tileset/masonry.hpp"
#include "generate/tileset/palette.hpp"

namespace ecotone::generator::buildings {
namespace {

using namespace masonry;
using palette::granite;
using palette::timber;

/// Draws `part` at `position`, and its drop shadow on the opaque pixels of `image`.
void draw_with_shadow(Image& image, const Image& part, Point position) {
    constexpr Point shadow_offset{1, 3};
    shade_rect(image, part.get_bounds().get_translated(position + shadow_offset), [&](Point p) {
        return image[p].a != 0 && part[p - position - shadow_offset].a != 0
                   ? make_shadow_color(0.65)
                   : Color{};
    });
    image.draw(part, position);
}

/// A hipped roof in rows with irregular ends.
Image draw_thatched_roof() {
    constexpr int course_height = 7;
    Image roof({60, 33});
    shade_rect(roof, roof.get_bounds(), [](Point p) {
        const double y_fraction = p.y / 31.0;
        const double x_offset = p.x + 0.5 - 30;
        const double half_width = 17 + 19 * y_fraction - 6.5 * y_fraction * y_fraction;
        const int straw_index = int(std::floor(x_offset * 26 / half_width));
        const int course_y = p.y + 4 + int(1.5 * sample_white_noise(1, {straw_index, 0}));
        if (std::abs(x_offset) > half_width || course_y >= 5 * course_height) {
            return Color{};
        }
        const bool is_on_hip = std::abs(x_offset) > 12 + 14 * y_fraction;
        const double light = is_on_hip ? (x_offset < 0 ? 1 : -1.3) : -x_offset / 60;
        const int y_in_course = course_y % course_height;
        const double course_tone = y_in_course == 0 ? -1.6 : y_in_course * 0.26 - 0.7;
        return palette::thatch.get_nearest(
            3.7 + light + course_tone +
            0.7 * sample_white_noise(1, {straw_index, 1 + course_y / 4}));
    });
    draw_outline(roof, palette::thatch[1], palette::thatch[0]);
    return roof;
}

/// Two tiled slopes, with the gable facing the viewer.
Image draw_gabled_roof(Size size, int depth, const ColorRamp& ramp) {
    Image roof(size);
    shade_rect(roof, roof.get_bounds(), [&](Point p) {
        const bool is_lit = 2 * p.x < size.width;
        const int ridge_distance = std::abs(2 * p.x + 1 - size.width) / 2;
        const int slope_y = p.y - ridge_distance * 2 * (size.height - depth) / size.width;
        if (slope_y < 0 || slope_y >= depth) {
            return Color{};
        }
        if (slope_y >= depth - 3) {
            return timber[is_lit ? 4 : 2];
        }
        const int staggered_y = slope_y + ridge_distance / 4 * 2;
        const double tile_tone = ridge_distance % 4 == 3 || staggered_y % 5 == 0
                                     ? -0.9
                                     : 0.6 * sample_white_noise(2, {p.x / 4, staggered_y / 5});
        return ramp.get_nearest(ridge_distance == 0 ? 5.5 : (is_lit ? 4.1 : 2.4) + tile_tone);
    });
    draw_outline(roof, ramp[1], ramp[0]);
    return roof;
}

Image draw_turret(int height) {
    Image image({28, height});
    image.draw(draw_round_wall({22, height - 22}, granite), {3, 22});
    draw_with_shadow(image, draw_cone({28, 30}, palette::cobalt), {});
    image.draw(draw_arrow_slit(), {11, 36});
    return image;
}

Image draw_windmill_sails() {
    constexpr int radius = 33;
    Image image({2 * radius, 2 * radius});
    for (const Vec arm : {Vec{0.6, 0.8}, {-0.8, 0.6}, {-0.6, -0.8}, {0.8, -0.6}}) {
        shade_rect(image, image.get_bounds(), [&](Point p) {
            const Vec hub_offset = get_pixel_center(p) - Vec{radius, radius};
            const double arm_distance = dot(hub_offset, arm);
            const double lateral_offset = dot(hub_offset, {-arm.y, arm.x});
            if (arm_distance < 0 || arm_distance > radius || lateral_offset < -1.4 ||
                lateral_offset > (arm_distance < 8 ? 1.2 : 10)) {
                return Color{};
            }
            return lateral_offset < 1.2 ? timber[3]
                                        : palette::plaster[int(arm_distance) % 5 == 3 ? 2 : 6];
        });
    }
    draw_outline(image, timber[2], timber[0]);
    image.draw(parse_sprite(".00. 0540 0420 .00.", timber), {radius - 2, radius - 2});
    return image;
}

/// A striped sail that curves to the right.
Image draw_square_sail(Size size) {
    Image image({size.width + 5, size.height});
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double y_fraction = (p.y + 0.5) / size.height;
        const double x_fraction = (p.x - 16 * y_fraction * (1 - y_fraction)) / size.width;
        if (x_fraction < 0 || x_fraction > 1 ||
            y_fraction > 1 - 0.4 * x_fraction * (1 - x_fraction)) {
            return Color{};
        }
        const double light = 1 - 2.4 * y_fraction * y_fraction;
        return int(x_fraction * 5) % 2 == 0 ? palette::plaster.get_nearest(5 + light)
                                            : palette::crimson.get_nearest(3 + light);
    });
    draw_outline(image, palette::plaster[1], palette::plaster[0]);
    image.fill({0, 0, size.width + 2, 1}, timber[1]);
    return image;
}

Image draw_hull() {
    Image image({60, 24});
    shade_rect(image, image.get_bounds(), [](Point p) {
        const double normalized_x = (p.x - 28.5) / 31;
        const double half_width = 5.5 * (1 - normalized_x * normalized_x);
        const double deck_y =
            p.y - 9 + 7 * normalized_x * normalized_x * normalized_x * normalized_x;
        if (deck_y < -half_width - 1 ||
            p.y > 23 - 17 * normalized_x * normalized_x * normalized_x * normalized_x) {
            return Color{};
        }
        if (deck_y < half_width - 1) {
            return timber[deck_y < 1 - half_width ? 2 : 4 + p.y % 2];
        }
        const int plank_row = int(deck_y - half_width + 1);
        return plank_row < 2   ? timber[6 - 3 * plank_row]
               : plank_row < 4 ? palette::cobalt[3]
                               : timber[plank_row % 3 == 1 ? 1 : 3 - plank_row / 7];
    });
    draw_outline(image, timber[0], timber[0]);
    return image;
}

} // namespace

Image draw_hut() {
    Image image({60, 56});
    image.draw(draw_timbered_wall({48, 24}, {1, 16, 30, 45}), {6, 32});
    image.draw(draw_window(), {11, 42});
    image.draw(draw_window(), {41, 42});
    image.draw(draw_arched_door({12, 15}), {24, 41});
    draw_with_shadow(image, draw_thatched_roof(), {0, 6});
    image.draw(draw_chimney(), {37, 1});
    return image;
}

Image draw_house() {
    Image image({52, 66});
    image.draw(draw_timbered_wall({42, 44}, {1, 20, 39}), {5, 22});
    image.fill({6, 45, 40, 2}, timber[2]);
    image.draw(draw_window(), {22, 35});
    image.draw(draw_window(), {32, 51});
    image.draw(draw_arched_door({12, 17}), {10, 49});
    draw_with_shadow(image, draw_gabled_roof({52, 47}, 29, palette::crimson), {});
    image.draw(draw_chimney(), {36, 9});
    return image;
}

Image draw_tower() {
    Image image({38, 72});
    image.draw(draw_round_wall({34, 56}, granite, 0.14), {2, 16});
    draw_with_shadow(image, draw_battlements(38), {});
    image.draw(draw_arrow_slit(), {16, 36});
    image.draw(draw_arched_door({12, 16}), {12, 55});
    return image;
}

Image draw_castle() {
    Image image({124, 124});
    image.draw(draw_rampart({82, 30}), {21, 48});
    image.fill({18, 76, 88, 20}, palette::road[2]);
    for (const int x : {6, 90}) {
        image.draw(draw_turret(66), {x, 16});
    }
    image.draw(draw_round_wall({40, 62}, granite), {42, 36});
    draw_with_shadow(image, draw_cone({48, 42}, palette::cobalt), {38, 10});
    image.draw(draw_flag(palette::crimson).get_cropped({17, 0, 19, 16}), {61, 0});
    for (const int x : {49, 59, 69}) {
        image.draw(draw_arrow_slit(), {x, x == 59 ? 62 : 60});
    }
    for (const int x : {14, 102}) {
        image.draw(
            draw_rampart({30, 22}).get_cropped({0, 1, 30, 9}).get_flipped({.diagonal = true}),
            {x, 66});
    }
    image.draw(draw_rampart({88, 36}), {18, 85});
    draw_with_shadow(image, draw_rampart({32, 44}), {46, 79});
    image.draw(draw_arched_door({20, 23}), {52, 100});
    const Image banner = parse_sprite(
        "aaaaaaa .34432. .34432. .34Y32. .3YYY2. .34Y32. .34432. .34432. .33.22. .3...2.",
        palette::crimson, timber);
    for (const int x : {32, 85}) {
        draw_with_shadow(image, banner, {x, 101});
    }
    for (const int x : {0, 96}) {
        draw_with_shadow(image, draw_turret(66), {x, 58});
    }
    return image;
}

Image draw_windmill() {
    Image image({66, 82});
    image.draw(draw_round_wall({38, 52}, palette::plaster, 0.36), {14, 30});
    draw_with_shadow(image, draw_cone({32, 28}, palette::crimson), {17, 11});
    image.draw(draw_arched_door({12, 16}), {26, 65});
    draw_with_shadow(image, draw_windmill_sails(), {});
    return image;
}

Image draw_well() {
    Image image({26, 34});
    image.draw(draw_round_wall({22, 12}, granite), {2, 22});
    fill_ellipse(image, {13, 22}, {11, 5}, granite[1]);
    fill_ellipse(image, {13, 22}, {10, 4.2}, granite[5]);
    fill_ellipse(image, {13, 22}, {7, 2.6}, palette::water[0]);
    for (const int x : {3, 21}) {
        image.fill({x, 8, 2, 15}, timber[1]);
        image.fill({x, 8, 1, 15}, timber[4]);
    }
    image.draw(parse_sprite("..5.. ..5.. .111. 14431 13321 .111.", timber), {10, 13});
    draw_with_shadow(image, draw_gabled_roof({26, 16}, 9, palette::crimson), {});
    return image;
}

Image draw_bridge() {
    Image image({44, 30});
    shade_rect(image, image.get_bounds(), [](Point p) {
        const double normalized_x = (p.x - 21.5) / 22;
        const int local_y = p.y - int(4 * normalized_x * normalized_x);
        const bool is_post = p.x % 10 > 0 && p.x % 10 < 3;
        for (const int rail_y : {17, 0}) {
            if (local_y >= rail_y && local_y < rail_y + (is_post ? 7 : 3)) {
                return timber[local_y == rail_y + 1 ? 6 : 2];
            }
        }
        if (local_y < 5 || local_y > 25) {
            return Color{};
        }
        return timber.get_nearest(local_y > 22 || p.x % 4 == 3
                                      ? 1.6
                                      : 4 - normalized_x + sample_white_noise(1, {p.x / 4, 0}) / 2);
    });
    draw_outline(image, timber[1], timber[0]);
    return image;
}

Image draw_ship() {
    Image image({68, 66});
    shade_rect(image, image.get_bounds(), [](Point p) {
        const double radial_distance =
            compute_length((get_pixel_center(p) - Vec{33, 59}) / Vec{33, 7});
        const double foam_distance = radial_distance + 0.1 * sample_white_noise(1, {p.x / 3, p.y});
        return foam_distance < 0.78 ? palette::water[1]
                                    : scale_alpha(palette::water[6], foam_distance < 0.9 ? 0.8 : 0);
    });
    image.draw(draw_hull(), {3, 39});
    image.fill({31, 2, 2, 47}, timber[1]);
    image.draw(parse_sprite("4443.... 33443344 2233222. ..22....", palette::cobalt), {33, 1});
    image.draw(draw_square_sail({32, 34}), {15, 8});
    return image;
}

Image draw_flag(const ColorRamp& ramp) {
    constexpr std::array wave_offsets{0, 0, 0, 1, 1, 2, 2, 2, 1, 1, 0, 0, 0, 1, 1, 2};
    Image image({36, 34});
    shade_rect(image, {19, 2, int(wave_offsets.size()), 13}, [&](Point p) {
        const int local_x = p.x - 19;
        const int local_y = p.y - 2 - wave_offsets[local_x];
        const bool is_notch = local_x > 11 + std::abs(local_y - 5);
        return local_y < 0 || local_y > 10 || is_notch
                   ? Color{}
                   : ramp[3 + wave_offsets[std::max(local_x - 2, 0)] - wave_offsets[local_x] / 2];
    });
    draw_outline(image, ramp[1], ramp[0]);
    image.fill({17, 2, 1, 30}, timber[5]);
    image.fill({18, 2, 1, 30}, timber[1]);
    image.fill({17, 0, 2, 2}, palette::thatch[5]);
    image.draw(parse_sprite(".15541. 1554321 .00000.", granite), {14, 31});
    return image;
}

} // namespace ecotone::generator::buildings
