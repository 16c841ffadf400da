#include "generate/tileset/masonry.hpp"

#include "generate/tileset/palette.hpp"

namespace ecotone::generator::masonry {
namespace {

/// Returns the tone offset of a pixel in a brick pattern.
double compute_brick_tone(Vec position, Size brick_size) {
    const Point p = position.floor_to_point() + Point{256, 256};
    const int row = p.y / brick_size.height;
    const int staggered_x = p.x + row * (brick_size.width / 2);
    if (p.y % brick_size.height == 0 || staggered_x % brick_size.width == 0) {
        return -0.9;
    }
    return 0.65 * sample_white_noise(1, {staggered_x / brick_size.width, row});
}

/// Maps `p.x` to -1 at the left edge of a round shape and 1 at its right edge.
double normalize_x(Point p, Size size, double width_fraction = 1) {
    return (2 * p.x + 1 - size.width) / (size.width * width_fraction);
}

/// Vertical offset, at `normalized_x`, of a horizontal ring of diameter `width` in the top-down
/// projection.
double compute_ring_offset(double normalized_x, double width) {
    return 0.2 * width * std::sqrt(std::max(1 - normalized_x * normalized_x, 0.0));
}

double compute_cylinder_light(double normalized_x) {
    return 0.4 - 1.2 * normalized_x - 1.3 * normalized_x * normalized_x;
}

} // namespace

Image draw_wall(Size size, const ColorRamp& ramp) {
    Image image(size);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        return ramp.get_nearest(3.8 + compute_brick_tone(Vec::from_point(p), {7, 4}));
    });
    return image;
}

Image draw_rampart(Size size) {
    const ColorRamp& stone = palette::granite;
    Image image(size);
    image.draw(draw_wall({size.width, size.height - 9}, stone), {0, 9});
    image.fill({0, 2, size.width, 7}, stone[2]);
    image.fill({0, 2, size.width, 2}, stone[4]);
    image.fill({0, 9, size.width, 1}, stone[6]);
    image.draw(Image({size.width, 2}, make_shadow_color(0.6)), {0, 13});
    const Image merlon = parse_sprite("66661 66651 44431 44431 4443.", stone);
    for (int x = 0; x < size.width; x += 7) {
        image.draw(merlon.get_cropped({0, 0, 4, 3}), {x, 0});
        image.draw(merlon, {x, 6});
    }
    draw_outline(image, stone[1], stone[0]);
    return image;
}

Image draw_round_wall(Size size, const ColorRamp& ramp, double taper) {
    Image image(size);
    const double base_y = size.height - compute_ring_offset(0, size.width);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double normalized_x =
            normalize_x(p, size, 1 - taper * std::max(1 - p.y / base_y, 0.0));
        const Vec unrolled{(normalized_x + 0.3 * normalized_x * normalized_x * normalized_x) *
                               size.width / 2,
                           p.y - compute_ring_offset(normalized_x, size.width)};
        return std::abs(normalized_x) > 1 || unrolled.y > base_y
                   ? Color{}
                   : ramp.get_nearest(4 + compute_cylinder_light(normalized_x) +
                                      compute_brick_tone(unrolled, {7, 4}));
    });
    draw_outline(image, ramp[1], ramp[0]);
    return image;
}

Image draw_battlements(int width) {
    const ColorRamp& stone = palette::granite;
    const int center_y = int(compute_ring_offset(0, width)) + 4;
    const Size size{width, 2 * center_y + 4};
    Image image(size);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double normalized_x = normalize_x(p, size);
        const int ring_offset = int(std::lround(compute_ring_offset(normalized_x, width)));
        const int merlon_height =
            int((normalized_x + 0.3 * normalized_x * normalized_x * normalized_x + 4.08) * 5) % 2 ==
                    0
                ? 4
                : 1;
        const int front_y = p.y - (center_y + ring_offset - merlon_height);
        const int back_y = p.y - (center_y - ring_offset - merlon_height);
        if (back_y < 0 || front_y > merlon_height + 6) {
            return Color{};
        }
        if (front_y >= 0) {
            return stone.get_nearest(front_y < 2 ? 6 - normalized_x
                                                 : 4.2 + compute_cylinder_light(normalized_x));
        }
        return back_y < 2                   ? stone[5]
               : back_y < merlon_height + 4 ? stone.get_nearest(2.2 + normalized_x)
                                            : palette::timber[2 + p.x % 2];
    });
    draw_outline(image, stone[1], stone[0]);
    return image;
}

Image draw_cone(Size size, const ColorRamp& ramp) {
    Image image(size);
    const double eaves_y = size.height - compute_ring_offset(0, size.width);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double y_fraction = std::min((p.y + 2) / eaves_y, 1.0);
        const double width_fraction = y_fraction * (0.8 + 0.2 * y_fraction);
        const double normalized_x = normalize_x(p, size, width_fraction);
        const Vec unrolled{normalized_x * size.width * 0.4,
                           p.y - compute_ring_offset(normalized_x, size.width * width_fraction)};
        return std::abs(normalized_x) > 1 || unrolled.y > eaves_y
                   ? Color{}
                   : ramp.get_nearest(3.6 + 1.2 * compute_cylinder_light(normalized_x) +
                                      0.8 * compute_brick_tone(unrolled, {5, 4}));
    });
    draw_outline(image, ramp[1], ramp[0]);
    return image;
}

Image draw_timbered_wall(Size size, std::initializer_list<int> post_positions) {
    constexpr int base_height = 4;
    Image image(size);
    shade_rect(image, image.get_bounds(), [](Point p) {
        return palette::plaster.get_nearest(4.2 + 0.7 * sample_white_noise(1, {p.x / 2, p.y}));
    });
    for (const int x : post_positions) {
        image.fill({x, 0, 2, size.height}, palette::timber[1]);
        image.fill({x, 0, 1, size.height}, palette::timber[3]);
    }
    image.draw(draw_wall({size.width, base_height}, palette::stone),
               {0, size.height - base_height});
    draw_outline(image, palette::timber[0], palette::timber[0]);
    return image;
}

Image draw_arched_door(Size size) {
    Image image(size);
    const double radius = size.width / 2.0;
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double edge_distance =
            radius - compute_length({p.x + 0.5 - radius, std::max(radius - p.y - 0.5, 0.0)});
        const bool is_strap = (size.height - p.y) % 7 == 4;
        return edge_distance < 0     ? Color{}
               : edge_distance < 1   ? palette::granite[5]
               : edge_distance < 2.2 ? palette::timber[0]
                                     : palette::timber[is_strap ? 1 : 2 + p.x % 3];
    });
    return image;
}

Image draw_window() {
    return parse_sprite("11111111 1YW11YY1 1YY11YY1 11111111 1Y511551 15511551 44444444 .111111.",
                        palette::timber);
}

Image draw_arrow_slit() {
    return parse_sprite(".11. 1001 100a 100a 1aaa 5555", palette::granite, palette::thatch);
}

Image draw_chimney() {
    return parse_sprite(".000000. 06555540 05100130 05544430 .044320. .011210. "
                        ".043420. .043320. .012110. .044320. .033220. ..0000..",
                        palette::granite);
}

} // namespace ecotone::generator::masonry
