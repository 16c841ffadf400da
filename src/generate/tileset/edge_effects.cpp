#include "generate/tileset/edge_effects.hpp"

#include "generate/tileset/fills.hpp"
#include "generate/tileset/palette.hpp"

namespace ecotone::generator::edge_effects {
namespace {

/// Scales `length` from the 32-pixel reference tile. Returns at least 1.
int scale_to_pixels(const TileDrawContext& context, double length) {
    return std::max(int(std::lround(length * context.tile_variant.get_scale())), 1);
}

/// Scales `length` from the reference tile, and clamps it to the margin outside the border.
double compute_outer_width(const TileDrawContext& context, double length) {
    return std::clamp(context.border.get_outer_margin() - 1, 0.5,
                      length * context.tile_variant.get_scale());
}

/// Counts the steps from `p` to the other side of the border. Returns 0 if that exceeds
/// `max_step_count`.
int count_steps_to_border(const BorderField& border, Point p, Direction direction,
                          int max_step_count) {
    const bool starts_inside = border.is_inside(p);
    for (int step_count = 1; step_count <= max_step_count; ++step_count) {
        p = p + to_offset(direction);
        if (border.is_inside(p) != starts_inside) {
            return step_count;
        }
    }
    return 0;
}

bool is_adjacent_to_border(const BorderField& border, Point p, Direction direction) {
    return count_steps_to_border(border, p, direction, 1) != 0;
}

bool is_facing_up(const BorderField& border, Point p) {
    return border.get_depth(p + Point{0, 3}) - border.get_depth(p - Point{0, 3}) > 2.5;
}

/// Transparent at an outline strength of 0, `default_color` at 0.5, and the darkest tone at 1.
Color compute_outline_color(const TileDrawContext& context, const ColorRamp& ramp,
                            Color default_color) {
    const double strength = 2 * context.style.outline;
    return blend_over(scale_alpha(ramp[0], strength - 1), scale_alpha(default_color, strength));
}

/// Draws the terrain's outermost pixels.
void draw_border_outline(const TileDrawContext& context, const ColorRamp& ramp, Color lit_color,
                         Color dark_color) {
    const Color lit_outline = compute_outline_color(context, ramp, lit_color);
    const Color dark_outline = compute_outline_color(context, ramp, dark_color);
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth <= 0) {
            return;
        }
        if (is_adjacent_to_border(context.border, p, south) ||
            is_adjacent_to_border(context.border, p, east)) {
            blend_pixel(context.image, p, dark_outline);
        } else if (is_adjacent_to_border(context.border, p, north) ||
                   is_adjacent_to_border(context.border, p, west)) {
            blend_pixel(context.image, p, lit_outline);
        }
    });
}

/// Draws the shadow southeast of a terrain that is `height` pixels high.
void draw_drop_shadow(const TileDrawContext& context, int height) {
    const int effect_width = height + scale_to_pixels(context, 3 * context.style.shadow);
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth <= 0 &&
            (count_steps_to_border(context.border, p, north, effect_width) != 0 ||
             context.border.is_inside(p - Point{(effect_width + 1) / 2, effect_width / 2}))) {
            blend_pixel(context.image, p, make_shadow_color(context.style.shadow));
        }
    });
}

/// Draws the vertical face below a southern border. `get_color` receives each pixel and its
/// fraction of `height`.
template <class ColorFunction>
void draw_south_face(const TileDrawContext& context, int height, ColorFunction get_color) {
    height = std::min(height, int(context.border.get_outer_margin() / 2));
    draw_drop_shadow(context, height);
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (const int step_count =
                depth > 0 ? 0 : count_steps_to_border(context.border, p, north, height)) {
            context.image[p] = get_color(p, double(step_count) / height);
        }
    });
}

void draw_edge_highlight(const TileDrawContext& context, Color color) {
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth > 0 && (count_steps_to_border(context.border, p, north, 2) == 2 ||
                          count_steps_to_border(context.border, p, west, 2) == 2)) {
            blend_pixel(context.image, p, color);
        }
    });
}

} // namespace

void draw_beach(const TileDrawContext& context, const ColorRamp& ramp) {
    const double wet_width =
        std::min(4.0 * context.tile_variant.get_scale(), context.border.get_inner_margin());
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth > 0 && depth + 0.5 * get_dither_sign(p) < wet_width) {
            blend_pixel(
                context.image, p,
                scale_alpha(ramp[1], (depth < wet_width / 2 ? 1.1 : 0.5) * context.style.shadow));
        }
    });
    draw_border_outline(context, ramp, scale_alpha(ramp[1], 0.4), ramp[1]);
}

void draw_worn(const TileDrawContext& context, const ColorRamp& ramp) {
    const double speckle_width = 2.2 * context.tile_variant.get_scale();
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth <= 0 &&
            depth > -speckle_width * sample_white_noise(context.tile_variant.variant_seed, p)) {
            blend_pixel(context.image, p, scale_alpha(ramp[2], 0.55));
        } else if (depth > 0 && count_steps_to_border(context.border, p, north,
                                                      scale_to_pixels(context, 2)) != 0) {
            blend_pixel(context.image, p, scale_alpha(ramp[1], context.style.shadow));
        }
    });
    draw_border_outline(context, ramp, ramp[1], scale_alpha(ramp[1], 0.45));
}

void draw_turf(const TileDrawContext& context, const ColorRamp& ramp) {
    draw_south_face(context, scale_to_pixels(context, 3), [&](Point p, double y_fraction) {
        return palette::dirt.get_nearest(
            -0.4 + 3.6 * y_fraction +
            0.7 * sample_white_noise(context.tile_variant.shared_seed, {p.x, 0}));
    });
    draw_edge_highlight(context, scale_alpha(ramp[5], 0.8));
    draw_border_outline(context, ramp, scale_alpha(ramp[1], 0.8), ramp[1]);

    const Image tuft = parse_sprite("5.4 232 .1.", ramp);
    const Rect tuft_bounds = context.image.get_bounds().get_expanded(-3);
    context.border.for_each_border_pixel([&](Point p, float depth) {
        const bool is_just_outside =
            depth < -2.5 && depth > -std::min(6.0, context.border.get_outer_margin() - 3);
        if (is_just_outside && !context.geometry.is_quartered && tuft_bounds.contains(p) &&
            sample_white_noise(context.tile_variant.variant_seed, p) >
                1 - 0.05 * context.style.roughness) {
            context.image.draw(tuft, p - Point{1, 1});
        }
    });
}

void draw_raised(const TileDrawContext& context, const ColorRamp& ramp) {
    draw_south_face(context, scale_to_pixels(context, 2), [&](Point, double y_fraction) {
        return y_fraction < 1
                   ? ramp[1]
                   : blend_over(compute_outline_color(context, ramp, scale_alpha(ramp[0], 0.6)),
                                ramp[1]);
    });
    draw_edge_highlight(context, ramp[5]);
    draw_border_outline(context, ramp, ramp[1], ramp[2]);
}

void draw_cliff(const TileDrawContext& context, const ColorRamp& ramp) {
    draw_south_face(context, scale_to_pixels(context, 5), [&](Point p, double y_fraction) {
        const double rock_noise =
            sample_white_noise(context.tile_variant.shared_seed, {p.x / 2, 0}) +
            0.5 * sample_white_noise(context.tile_variant.shared_seed, p);
        return ramp.get_nearest(y_fraction < 1 ? 2.1 - y_fraction + 0.7 * rock_noise : 0);
    });
    draw_edge_highlight(context, ramp[5]);
    draw_border_outline(context, ramp, ramp[0], ramp[4]);
}

void draw_pool(const TileDrawContext& context, const ColorRamp& ramp) {
    const double shallow_width =
        std::min(4.0 * context.tile_variant.get_scale(), context.border.get_inner_margin() / 2);
    // The bank is translucent, so that a stream can be drawn over the sea.
    const Color outline_color =
        compute_outline_color(context, ramp, scale_alpha(palette::swamp[0], 0.5));
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth <= 0) {
            blend_pixel(context.image, p,
                        scale_alpha(outline_color, depth > -1     ? 1
                                                   : depth > -2.4 ? 0.4
                                                                  : 0));
        } else if (count_steps_to_border(context.border, p, north, scale_to_pixels(context, 3)) !=
                       0 ||
                   is_adjacent_to_border(context.border, p, west)) {
            blend_pixel(context.image, p, make_shadow_color(context.style.shadow * 1.3));
        } else if (depth < 1.1) {
            blend_pixel(context.image, p, scale_alpha(ramp[6], 0.7));
        } else if (depth + 0.5 * get_dither_sign(p) < shallow_width) {
            blend_pixel(context.image, p, scale_alpha(ramp[5], 0.4));
        }
    });
}

void draw_thicket(const TileDrawContext& context, const ColorRamp& ramp) {
    const double fade_width =
        std::min(9.0 * context.tile_variant.get_scale(), context.border.get_inner_margin());
    context.border.for_each_border_pixel([&](Point p, float depth) {
        const double fade_fraction = (depth + 0.8 * get_dither_sign(p)) / fade_width;
        if (depth > 0 && fade_fraction < 1) {
            context.image[p] = scale_alpha(ramp[1], fade_fraction < 0.3    ? 0
                                                    : fade_fraction < 0.65 ? 0.3
                                                                           : 0.6);
        }
    });
}

void draw_ledge(const TileDrawContext& context, const ColorRamp& ramp) {
    const Image lit_stone =
        fills::draw_stone(context.tile_variant, ramp.with_tint(scale_alpha(ramp[5], 0.22)));
    const double effect_width =
        std::min(13 * context.tile_variant.get_scale(), context.border.get_inner_margin());
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth > 0) {
            const double depth_fraction = (depth + 0.4 * get_dither_sign(p)) / effect_width;
            blend_pixel(context.image, p,
                        scale_alpha(lit_stone[p], std::ceil((1 - depth_fraction) * 4 - 0.5) / 3));
        }
    });
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth > 0 &&
            (count_steps_to_border(context.border, p, south, scale_to_pixels(context, 4)) != 0 ||
             count_steps_to_border(context.border, p, east, scale_to_pixels(context, 3)) != 0)) {
            blend_pixel(context.image, p, make_shadow_color(context.style.shadow));
        }
    });
    draw_edge_highlight(context, scale_alpha(ramp[5], 0.6));
    draw_border_outline(context, ramp, ramp[0], ramp[0]);

    const ScalarField thickness_noise =
        make_value_noise(context.tile_variant, {{{context.tile_variant.size.width / 2, 2}, 1.6F}});
    context.border.for_each_border_pixel([&](Point p, float depth) {
        const int thickness = scale_to_pixels(
            context, 5.4 + 2 * context.border.get_steepness() +
                         1.4 * thickness_noise[{p.x, context.tile_variant.size.height / 4}]);
        if (depth <= 0) {
            if (is_adjacent_to_border(context.border, p, south) &&
                is_facing_up(context.border, p) &&
                sample_white_noise(context.tile_variant.variant_seed, p) > 0.3) {
                context.image[p] = palette::grass[5];
            }
        } else if (const int step_count =
                       count_steps_to_border(context.border, p, north, thickness + 1);
                   step_count != 0 && is_facing_up(context.border, p)) {
            context.image[p] = step_count > thickness
                                   ? palette::grass[0]
                                   : palette::grass.get_nearest(6.6 - 5.0 * step_count / thickness);
        }
    });
}

void draw_surf(const TileDrawContext& context, const ColorRamp& ramp) {
    const double effect_width = compute_outer_width(context, 13);
    const Color shallow_color = blend_over(Color::from_rgb(0x58DCC8, 150), ramp[5]);
    const Color foam_color = blend_over(scale_alpha(white, 0.6), ramp[6]);
    // A wave approaches the shore and swells its foam, while the next one forms further out.
    constexpr std::array<double, animation_frame_count> wave_distances{0.46, 0.34, 0.64};
    constexpr std::array<double, animation_frame_count> foam_widths{0.16, 0.12, 0.25};
    const int frame = context.tile_variant.frame;
    const ScalarField wave_noise =
        make_value_noise(context.tile_variant.with_salt(1), {{{5, 5}, 1, 0.5F}, {{11, 11}, 0.4F}});
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth > 0) {
            return;
        }
        const double distance_fraction = -depth / effect_width;
        const double band = distance_fraction + 0.035 * get_dither_sign(p);
        blend_pixel(context.image, p,
                    scale_alpha(shallow_color, band < 0.38   ? 0.8
                                               : band < 0.66 ? 0.48
                                               : band < 0.94 ? 0.2
                                                             : 0));
        if (-depth < std::max(effect_width * (foam_widths[frame] + 0.07 * wave_noise[p]), 0.9)) {
            context.image[p] = foam_color;
        } else if (std::abs(distance_fraction - wave_distances[frame]) * effect_width < 0.55 &&
                   wave_noise[p] < 0.1) {
            blend_pixel(context.image, p,
                        scale_alpha(foam_color, wave_noise[p] < -0.2 ? 0.85 : 0.45));
        }
    });
}

void draw_glow(const TileDrawContext& context, const ColorRamp& ramp) {
    const double effect_width = compute_outer_width(context, 7);
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (const double distance_fraction = (0.4 * get_dither_sign(p) - depth) / effect_width;
            depth <= 0 && distance_fraction < 1) {
            context.image[p] = ramp.get_nearest(6 - 2.4 * distance_fraction);
        }
    });
}

} // namespace ecotone::generator::edge_effects
