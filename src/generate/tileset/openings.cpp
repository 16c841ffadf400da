#include "generate/tileset/openings.hpp"

#include "generate/tileset/structures.hpp"

namespace ecotone::generator::openings {
namespace {

/// Draws a tile from `get_color(position, end_distance)`, both in units of 1/32 tile.
template <class ColorFunction>
Image draw_in_tile_units(const FaceDrawContext& context, ColorFunction get_color) {
    Image image(context.tile_variant.size);
    const Vec pixel_size = Vec{32, 32} / Vec::from_size(image.size());
    shade_rect(image, image.get_bounds(), [&](Point p) {
        return get_color((Vec::from_point(p) * pixel_size).floor_to_point(),
                         int(context.get_end_distance(p.x) * pixel_size.x));
    });
    return image;
}

/// The low wall beside the steps. `p.x` is the distance from its outer side.
int get_parapet_tone(Point p, FaceRow row, bool is_left) {
    constexpr int width = 5;
    const int front_y = row == FaceRow::bottom ? p.y - 24 : -1;
    if (p.x == 0 || front_y == 7 || (row == FaceRow::rim && p.y == 0)) {
        return 0;
    }
    if (p.x == width - 1) {
        return 1;
    }
    if (front_y >= 0) {
        return front_y == 0 ? 6 : front_y < 5 ? 3 : 2;
    }
    return p.y % 16 == 11 ? 1 : p.x == (is_left ? 1 : 3) || p.y % 16 == 12 ? 4 : 3;
}

int get_step_tone(Point p, std::uint32_t seed) {
    constexpr std::array profile{3, 5, 5, 5, 6, 3, 2, 2};
    const int y_in_step = p.y % 8;
    const int joint_x = 16 + int(9 * sample_white_noise(seed, {0, p.y / 8}));
    if (p.x == joint_x) {
        return std::max(profile[y_in_step] - 1, 1);
    }
    const bool is_worn = y_in_step == 1 && sample_white_noise(seed, {1 + p.x / 4, p.y}) > 0.1;
    return profile[y_in_step] + (is_worn ? -1 : 0);
}

/// Streaks that move down by one tile in each loop of the animation.
int get_falling_tone(Point p, const TileVariantSeeds& tile_variant) {
    const double phase = sample_white_noise(tile_variant.shared_seed, {p.x / 2, 0}) + p.y / 32.0 -
                         double(tile_variant.frame) / animation_frame_count;
    const double fraction = phase - std::floor(phase);
    const int base_tone = p.x / 2 % 3 == 0 ? 2 : 3;
    return fraction > 0.86 ? base_tone + 3 : fraction > 0.62 ? 5 : fraction > 0.35 ? 4 : base_tone;
}

/// Overlapping balls of foam that pulse. Returns -1 outside them.
int get_foam_tone(Point p, int end_distance, int frame) {
    int tone = -1;
    for (int index = 0; index <= 6; ++index) {
        const double radius = 3.6 + (index + frame) % animation_frame_count * 0.9;
        const Vec offset = get_pixel_center(p) - Vec{index * 32 / 6.0, 26.0 - index % 2 * 2};
        const bool fits = end_distance > 4 || (index != 0 && index != 6);
        if (fits && compute_length(offset) < radius) {
            tone = compute_length(offset + Vec{0.8, 1.4}) < radius - 0.6 ? 6 : 5;
        }
    }
    return tone;
}

} // namespace

Image draw_stairs(const FaceDrawContext& context, const Material& material) {
    const ColorRamp& ramp = material.wall_ramp;
    return draw_in_tile_units(context, [&](Point p, int end_distance) {
        const bool is_left = p.x <= end_distance;
        if (end_distance < 5) {
            return ramp[get_parapet_tone({end_distance, p.y}, context.row, is_left)];
        }
        const bool is_shaded = is_left && end_distance < 7 + p.y % 8 / 3;
        return ramp[std::max(
            get_step_tone(p, context.tile_variant.variant_seed) - (is_shaded ? 2 : 0), 1)];
    });
}

Image draw_doorway(const FaceDrawContext& context, const Material& material) {
    const ColorRamp& ramp = material.wall_ramp;
    return draw_in_tile_units(context, [&](Point p, int end_distance) {
        const Vec arch_offset{std::max(15.0 - end_distance, 0.0), std::max(15.0 - p.y, 0.0)};
        const int depth = int(std::floor(14.5 - compute_length(arch_offset)));
        if (context.row != FaceRow::bottom || depth < 0 || p.y > 30) {
            return Color{};
        }
        if (depth == 0 || depth == 5 || p.y == 30) {
            return ramp[0];
        }
        if (depth < 5) {
            const int distance_along_frame =
                p.y >= 15 ? p.y : int(18 * std::atan2(arch_offset.y, arch_offset.x)) + 1;
            const bool is_lit = depth == 1 && (p.y < 15 || p.x <= end_distance);
            return ramp[distance_along_frame % 7 == 0 ? 1 : is_lit ? 5 : depth == 4 ? 3 : 4];
        }
        // Daylight reaches the threshold.
        return p.y < 24 ? Color::from_rgb(0x120C1C) : ramp[(p.y - 24) / 2];
    });
}

Image draw_waterfall(const FaceDrawContext& context, const Material& material) {
    const int frame = context.tile_variant.frame;
    return draw_in_tile_units(context, [&](Point p, int end_distance) {
        if (const int tone =
                context.row == FaceRow::bottom ? get_foam_tone(p, end_distance, frame) : -1;
            tone >= 0) {
            return material.ramp[tone];
        }
        constexpr int lip_y = 26;
        const bool is_pool = context.row == FaceRow::rim && p.y < lip_y;
        const int bank_distance =
            is_pool ? int(std::floor(11 - compute_length({std::max(14.0 - end_distance, 0.0),
                                                          std::max(15.0 - p.y, 0.0)})))
                    : end_distance - 3;
        if (bank_distance < 0 || (context.row == FaceRow::bottom && p.y > 26)) {
            return Color{};
        }
        if (bank_distance == 0) {
            return material.ramp[0];
        }
        if (is_pool) {
            return material.ramp[bank_distance < 3 ? 2 : p.y > lip_y - 4 + p.x / 3 % 2 ? 5 : 3];
        }
        const bool is_lip = context.row == FaceRow::rim && p.y < lip_y + 2 + (p.x / 2 + frame) % 3;
        return material.ramp[is_lip ? 6 : get_falling_tone(p, context.tile_variant)];
    });
}

Image draw_ladder(const FaceDrawContext& context, const Material& material) {
    Image image = fixtures::draw_ladder(context.tile_variant, material.ramp, context.style,
                                        to_bit(north) | to_bit(south));
    if (context.row == FaceRow::rim) {
        image.fill({0, 0, image.get_width(), image.get_height() / 2}, {});
    }
    return image;
}

} // namespace ecotone::generator::openings
