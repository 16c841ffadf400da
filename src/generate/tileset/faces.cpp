#include "generate/tileset/faces.hpp"

#include "generate/tileset/edge_effects.hpp"

#include <ranges>

namespace ecotone::generator::faces {
namespace {

/// An upright block of rock, in units of 1/32 tile. It extends down behind the slabs below it.
struct Slab {
    double left;
    double right;
    double top;
    double tone;

    /// The top is a ridge whose peak is left of the center.
    double get_peak() const { return left + 0.38 * (right - left); }
    double get_top_at(double x) const {
        const double side_distance = std::min(x - left, right - x);
        return top + 0.3 * std::abs(x - get_peak()) + std::max(2.2 - side_distance, 0.0);
    }
};

/// From back to front. Only the sides of slabs that cross the tile's top, and the slab that crosses
/// its left side, are the same in all variants.
std::vector<Slab> make_slabs(const TileVariantSeeds& tile_variant) {
    constexpr std::array<Slab, 3> crossing_slabs{{{0, 7, 0, -1}, {7, 21, 0, 0}, {21, 32, 0, 0}}};
    Rng rng(tile_variant.variant_seed);
    std::vector<Slab> slabs;
    for (Slab slab : crossing_slabs) {
        slab.top = -16;
        slabs.push_back(slab);
    }
    slabs.append_range(std::array<Slab, 2>{{{-4, 4, 9, 0}, {28, 36, 9, 0}}});
    // One wide slab, or a wide one beside a narrow one that lies deeper.
    const double split = std::array{12, 14, 18, 20, 28}[rng.next_index(5)];
    for (const auto& [left, right] : {std::pair(4.0, split), std::pair(split, 28.0)}) {
        slabs.push_back({left, right, 1.0 + rng.next_index(9), right - left < 11 ? -1.0 : 0.0});
    }
    for (Slab slab : crossing_slabs) {
        slab.top = 18 + rng.next_index(9);
        slabs.push_back(slab);
    }
    return slabs;
}

/// `pixel_size` is in the units of `position`.
double compute_slab_tone(std::span<const Slab> slabs, Vec position, double pixel_size) {
    // The distance down to the nearest slab in front, which occludes the light.
    double clearance = 32;
    for (const Slab& slab : slabs | std::views::reverse) {
        if (position.x < slab.left || position.x >= slab.right) {
            continue;
        }
        const double depth = position.y - slab.get_top_at(position.x);
        if (depth < 0) {
            clearance = std::min(clearance, -depth);
            continue;
        }
        const double right_distance = slab.right - position.x;
        if (right_distance <= pixel_size || clearance <= pixel_size) {
            return 1;
        }
        const bool is_lit = position.x < slab.get_peak() + 1;
        if (depth < (is_lit ? 3 : 2)) {
            return slab.tone + (is_lit ? 5 : 4);
        }
        if (clearance < 4.5 - 0.15 * right_distance ||
            right_distance < 0.28 * (slab.right - slab.left)) {
            return 2;
        }
        // A lit facet tapers downward.
        return slab.tone + (position.x - slab.left < 4.6 - 0.36 * depth ? 4 : 3);
    }
    return 1;
}

/// How far the wall's outline is indented at `y`, in pixels. It repeats with the tile.
int get_indent(int y, const TileVariantSeeds& tile_variant, const EdgeStyle& style) {
    constexpr std::array indents{0, 0, 1, 1, 2, 1, 0, 0, 0, 1, 1, 2, 1, 0, 0, 0};
    return int(std::lround(indents[y * std::ssize(indents) / tile_variant.size.height] *
                           std::min(2 * style.roughness, 1.0) * tile_variant.get_scale()));
}

/// Shades the wall that covers the positive pixels of `mask`, which is clamped at the tile's sides.
/// `tones` includes any shadows that fall on it.
Image shade_wall(const ScalarField& mask, const ScalarField& tones, const ColorRamp& ramp,
                 const TileVariantSeeds& tile_variant, const EdgeStyle& style) {
    const auto is_wall = [&](Point p) {
        const Point indent{
            get_indent(std::clamp(p.y, 0, mask.size().height - 1), tile_variant, style), 0};
        return mask.get_clamped(p - indent) > 0 && mask.get_clamped(p + indent) > 0;
    };
    const auto scale = [&](int length) {
        return int(std::ceil(length * tile_variant.get_scale()));
    };
    Image image(mask.size());
    shade_rect(image, image.get_bounds(), [&](Point p) {
        if (!is_wall(p)) {
            // The tile to the east has no shadow to continue this one.
            const bool is_shaded =
                (p.x + 1 < image.get_width() && is_wall(p - Point{scale(3), 0})) ||
                is_wall(p - Point{0, scale(3)});
            return is_shaded ? make_shadow_color(style.shadow * 1.1) : Color{};
        }
        if (!is_wall(p + Point{1, 0}) || !is_wall(p + Point{0, 1})) {
            return ramp[style.outline > 0.25 ? 0 : 1];
        }
        if (!is_wall(p - Point{1, 0}) || !is_wall(p - Point{0, 1})) {
            return ramp[style.outline > 0.4 ? 0 : 1];
        }
        const int darkness =
            int(!is_wall(p + Point{scale(12), 0})) + int(!is_wall(p + Point{0, scale(5)}));
        const int light = int(!is_wall(p - Point{scale(7), 0}));
        return ramp.get_nearest(
            std::clamp(tones[p] + float(tones[p] > 1 ? light - darkness : 0), 1.F, 6.F));
    });
    return image;
}

/// The width of the wall that shows beside the terrain, in pixels.
double compute_rim_width(const BorderGeometry& geometry, const TileVariantSeeds& tile_variant) {
    const double margin = geometry.is_inverted ? 1 - geometry.inset : geometry.inset;
    return std::min(7.0 / 32, margin * 0.7) * tile_variant.get_shorter_side();
}

/// Grass on a ledge in some variants, away from the tile's sides.
void draw_tuft(Image& image, const FaceDrawContext& context, const ColorRamp& ramp) {
    Rng rng(context.tile_variant.with_salt(1).variant_seed);
    const Image tuft =
        parse_sprite(rng.next_index(2) == 0 ? "..5..5.. .45.443. 1434332. .121210. ..1.1..."
                                            : ".5..4. 44534. 132321 .0110.",
                     ramp);
    const Point position{2 + rng.next_index(image.get_width() - tuft.get_width() - 4),
                         4 + rng.next_index(image.get_height() / 2)};
    if (context.column == FaceColumn::middle && rng.next_index(2) == 0) {
        image.draw(tuft, position);
    }
}

} // namespace

ScalarField make_rock_tones(const TileVariantSeeds& tile_variant) {
    const std::vector<Slab> slabs = make_slabs(tile_variant);
    const Vec pixel_size = Vec{32, 32} / Vec::from_size(tile_variant.size);
    ScalarField tones(tile_variant.size);
    for_each_point(Rect::from_size(tones.size()), [&](Point p) {
        constexpr std::array offsets{0, 0, 1, 1, 0, -1, -1, 0};
        Vec position = get_pixel_center(p) * pixel_size;
        position.x += offsets[int(position.y) / 4];
        position.x -= 32 * std::floor(position.x / 32);
        tones[p] = float(compute_slab_tone(slabs, position, pixel_size.x));
    });
    return tones;
}

ScalarField make_board_tones(const TileVariantSeeds& tile_variant) {
    const Size size = tile_variant.size;
    ScalarField tones = make_value_noise(tile_variant, {{{size.width, 3}, 0.7F}});
    const auto get_board_index = [&](int x) { return (4 * x + size.width) / size.width; };
    for_each_point(Rect::from_size(size), [&](Point p) {
        const int board_index = get_board_index(p.x);
        tones[p] = board_index != get_board_index(p.x + 1)   ? 1
                   : board_index != get_board_index(p.x - 1) ? 4
                                                             : tones[p] + 2.8F;
    });
    return tones;
}

void draw_rim(const TileDrawContext& context, const Contour& contour, const Material& material) {
    const TileVariantSeeds& tile_variant = context.tile_variant;
    const double rim_width = compute_rim_width(context.geometry, tile_variant);
    const Point north_offset{0, int(rim_width * 0.7)};
    const Point shadow_offset{0, int(std::ceil(4 * tile_variant.get_scale()))};
    ScalarField mask(tile_variant.size);
    ScalarField tones = material.make_wall_tones(tile_variant);
    for_each_point(context.image.get_bounds(), [&](Point p) {
        const double depth =
            (contour.distances.get_clamped(p - north_offset) - context.geometry.inset) *
            tile_variant.get_shorter_side() * (context.geometry.is_inverted ? -1 : 1);
        // The wall hangs from the terrain down to the bottom of the tile.
        mask[p] = depth > -rim_width || mask.get_clamped(p - Point{0, 1}) > 0 ? 1 : 0;
        for (const Point offset : {shadow_offset, shadow_offset + shadow_offset}) {
            tones[p] -= context.border.is_inside(p - offset) ? 1 : 0;
        }
    });
    Image image = shade_wall(mask, tones, material.wall_ramp, tile_variant, context.style);

    const auto is_outside = [&](Point p) { return !context.border.is_inside(p); };
    context.border.for_each_border_pixel([&](Point p, float depth) {
        if (depth <= 0) {
            const bool is_adjacent = std::ranges::any_of(
                sides, [&](Direction side) { return !is_outside(p + to_offset(side)); });
            context.image[p] = is_adjacent ? material.ramp[0] : Color{};
        } else if (is_outside(p + Point{0, 1}) || is_outside(p + Point{1, 0})) {
            context.image[p] = material.ramp[2];
        } else if (depth < 2.6 * tile_variant.get_scale()) {
            context.image[p] = material.ramp[5];
        }
    });
    image.draw(context.image, {});
    context.image = image;
}

Image draw_face(const FaceDrawContext& context, const Material& material) {
    const TileVariantSeeds& tile_variant = context.tile_variant;
    const BorderGeometry& geometry = context.geometry;
    const Size size = tile_variant.size;
    const double inset = (geometry.is_inverted ? 1 - geometry.inset : geometry.inset) *
                             tile_variant.get_shorter_side() -
                         compute_rim_width(geometry, tile_variant);
    const double corner_radius =
        std::max(size.width * (context.column == FaceColumn::single ? 0.5 : 1) - inset, 1.0);
    ScalarField mask(size);
    for_each_point(Rect::from_size(size), [&](Point p) {
        const double end_distance = context.get_end_distance(p.x) - inset;
        const double corner_fraction = std::clamp(1 - end_distance / corner_radius, 0.0, 1.0);
        const double corner_height = (1 - std::sqrt(1 - corner_fraction * corner_fraction)) *
                                     corner_radius * geometry.rounding * 1.5;
        const double foot_y =
            size.height * 0.9 - corner_height -
            get_indent(p.x * size.height / size.width, tile_variant, context.style);
        const bool is_below_foot = context.row == FaceRow::bottom && p.y + 0.5 > foot_y;
        mask[p] = end_distance > 0 && !is_below_foot ? 1 : 0;
    });
    Image image = shade_wall(mask, material.make_wall_tones(tile_variant), material.wall_ramp,
                             tile_variant, context.style);
    if (material.draw_edge == edge_effects::draw_turf && tile_variant.get_shorter_side() >= 24) {
        draw_tuft(image, context, material.ramp);
    }
    return image;
}

} // namespace ecotone::generator::faces
