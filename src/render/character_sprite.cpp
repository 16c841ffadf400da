#include "render/character_sprite.hpp"

#include <functional>
#include <numbers>

namespace ecotone {
namespace {

struct SpriteMaterial {
    Color light;
    Color base;
    Color shade;
};

constexpr SpriteMaterial make_material(std::uint32_t light, std::uint32_t base,
                                       std::uint32_t shade) {
    return {Color::from_rgb(light), Color::from_rgb(base), Color::from_rgb(shade)};
}

constexpr SpriteMaterial skin = make_material(0xFFD9B0, 0xFFD9B0, 0xE8A67E);
constexpr SpriteMaterial hair = make_material(0x8F5632, 0x74412A, 0x542C22);
constexpr SpriteMaterial cap = make_material(0xFF8A66, 0xE5483C, 0xAC2F3A);
constexpr SpriteMaterial wool = make_material(0xFFFFFF, 0xF6EBD8, 0xCDBBAA);
constexpr SpriteMaterial coat = make_material(0x6FB4F2, 0x3F84D6, 0x2C57A4);
constexpr SpriteMaterial sleeve = make_material(0x8CC8FA, 0x5C9FE8, 0x2C57A4);
constexpr SpriteMaterial trousers = make_material(0x4A4670, 0x4A4670, 0x353054);
constexpr SpriteMaterial leather = make_material(0xC98F4E, 0x9C6236, 0x6E4028);
constexpr SpriteMaterial scarf = make_material(0xFFE680, 0xFBC23C, 0xD98A26);
constexpr SpriteMaterial blush = make_material(0xF7A38E, 0xF7A38E, 0xF7A38E);
constexpr Color sprite_outline_color = Color::from_rgb(0x2A1E2E);

/// Draws shaded primitives. Coordinates are in 1/32 tiles from the feet, and y points up.
class SpriteRasterizer {
public:
    explicit SpriteRasterizer(int tile_length)
        : scale_(tile_length / 32.0),
          image_({tile_length, int(std::lround(tile_length * character_sprite_size.y))}),
          anchor_(character_sprite_anchor * tile_length) {}

    /// Only the part above `min_y` is drawn.
    void draw_ellipse(Vec center, Vec radii, SpriteMaterial material, double min_y = -32) {
        draw_region(material, [=](Vec point) {
            return point.y >= min_y && ((point - center) / radii).get_length() <= 1;
        });
    }

    void draw_capsule(Vec start, Vec end, double radius, SpriteMaterial material) {
        draw_region(material, [=, axis = end - start](Vec point) {
            const Vec offset = point - start;
            const double fraction = std::clamp((offset.x * axis.x + offset.y * axis.y) /
                                                   (axis.x * axis.x + axis.y * axis.y),
                                               0.0, 1.0);
            return (offset - axis * fraction).get_length() <= radius;
        });
    }

    /// Aligned to pixels, so that both eyes have the same size.
    void draw_eye(Vec center, bool is_closed) {
        const Size size{std::max(int(std::lround(2 * scale_)), 1),
                        std::max(int(std::lround((is_closed ? 1 : 3.2) * scale_)), 1)};
        const Vec corner = anchor_ + Vec{center.x, -center.y} * scale_ - Vec::from_size(size) / 2;
        image_.fill(Rect::from_origin_size(corner.round_to_point(), size), sprite_outline_color);
    }

    Image finish_image(bool has_shadow) const {
        const int thickness = std::max(int(scale_), 1);
        Image result = image_;
        for_each_point(image_.get_bounds(), [&](Point pixel) {
            const auto is_covered = [&](Point offset) {
                return image_.get_bounds().contains(pixel + offset) &&
                       image_[pixel + offset].a != 0;
            };
            if (is_covered({})) {
                return;
            }
            if (is_covered({thickness, 0}) || is_covered({-thickness, 0}) ||
                is_covered({0, thickness}) || is_covered({0, -thickness})) {
                result[pixel] = sprite_outline_color;
            } else if (has_shadow &&
                       ((to_model(pixel) - Vec{0, 1}) / Vec{9, 3.5}).get_length() <= 1) {
                result[pixel] = Color::from_rgb(0x101828, 80);
            }
        });
        return result;
    }

private:
    Vec to_model(Point pixel) const {
        return (Vec::from_point(pixel) + Vec{0.5, 0.5} - anchor_) / Vec{scale_, -scale_};
    }

    /// The light comes from the upper left.
    void draw_region(SpriteMaterial material, const std::function<bool(Vec)>& contains) {
        for_each_point(image_.get_bounds(), [&](Point pixel) {
            if (const Vec point = to_model(pixel); contains(point)) {
                image_[pixel] = !contains(point + Vec{1, -1.2})     ? material.shade
                                : !contains(point + Vec{-0.8, 1.4}) ? material.light
                                                                    : material.base;
            }
        });
    }

    double scale_;
    Image image_;
    Vec anchor_;
};

/// The animated parameters of a pose.
struct Gait {
    /// From -1 to 1: how far the limbs of one side are ahead of those of the other.
    double swing = 0;
    /// The derivative of `swing`.
    double swing_rate = 0;
    /// The vertical offset of the torso and head.
    double bob = 0;
    bool are_arms_raised = false;
    bool is_blinking = false;
};

Gait compute_gait(CharacterPose pose) {
    const double angle = 2 * std::numbers::pi * pose.frame / CharacterPose::frame_count;
    switch (pose.action) {
    case CharacterPose::Action::walk:
        return {std::sin(angle), std::cos(angle), pose.frame % 4 < 2 ? 1.0 : 0.0};
    case CharacterPose::Action::jump:
        return {.swing = 0.9, .swing_rate = 1, .are_arms_raised = true};
    case CharacterPose::Action::climb: return {.swing = std::sin(angle), .are_arms_raised = true};
    case CharacterPose::Action::stand: break;
    }
    return {.bob = pose.frame % 4 < 2 ? 0.0 : -1.0,
            .is_blinking = pose.frame == CharacterPose::frame_count - 1};
}

void draw_cap(SpriteRasterizer& rasterizer, Vec head, double tilt) {
    rasterizer.draw_ellipse(head + Vec{-tilt, 3}, {8.6, 7}, cap, head.y + 4);
    rasterizer.draw_ellipse(head + Vec{-3 * tilt, 10.5 - tilt / 2}, {2.6, 2.4}, wool);
    rasterizer.draw_capsule(head + Vec{-7.3, 4 - tilt / 2}, head + Vec{7.3, 4 + tilt / 4}, 1.7,
                            wool);
}

void draw_front_or_back(SpriteRasterizer& rasterizer, Gait gait, bool is_back) {
    const Vec bob{0, gait.bob};
    for (const double side : {-1.0, 1.0}) {
        const Vec foot{3 * side, 3 + 2.5 * std::max(side * gait.swing, 0.0)};
        rasterizer.draw_capsule({2.7 * side, 9}, foot, 2, trousers);
        rasterizer.draw_ellipse(foot, {2.5, 2.1}, leather);
    }
    rasterizer.draw_ellipse(bob + Vec{0, 11}, {5.8, 7.5}, coat, 7 + gait.bob);
    for (const double side : {-1.0, 1.0}) {
        const Vec hand =
            bob + (gait.are_arms_raised ? Vec{10 * side, 20 - 4 * side * gait.swing}
                                        : Vec{7.3 * side, 10 - 1.5 * side * gait.swing});
        rasterizer.draw_capsule(bob + Vec{5.3 * side, 15}, hand, 1.8, sleeve);
        rasterizer.draw_ellipse(hand, {1.9, 1.9}, skin);
    }
    rasterizer.draw_capsule(bob + Vec{-4, 16.5}, bob + Vec{4, 16.5}, 2, scarf);
    const Vec head = bob + Vec{0, 24.5};
    rasterizer.draw_ellipse(head, {8.8, 7}, hair);
    if (is_back) {
        rasterizer.draw_capsule(bob + Vec{0, 11}, bob + Vec{0, 12.5}, 3.9, leather);
        rasterizer.draw_ellipse(bob + Vec{0, 12}, {1.2, 1.2}, scarf);
    } else {
        rasterizer.draw_capsule(bob + Vec{2.5, 15}, bob + Vec{3 + gait.swing, 12}, 1.4, scarf);
        rasterizer.draw_ellipse(head - Vec{0, 1.6}, {7, 5.6}, skin);
        rasterizer.draw_capsule(head + Vec{-5.5, 1.8}, head + Vec{3, 2.8}, 1.3, hair);
        for (const double side : {-1.0, 1.0}) {
            rasterizer.draw_ellipse(head + Vec{4.9 * side, -4}, {1.3, 0.9}, blush);
            rasterizer.draw_eye(head + Vec{3 * side, -1.9}, gait.is_blinking);
        }
    }
    draw_cap(rasterizer, head, 0);
}

/// Faces right.
void draw_profile(SpriteRasterizer& rasterizer, Gait gait) {
    const Vec bob{0, gait.bob};
    const auto draw_arm = [&](double side) {
        const Vec hand = bob + (gait.are_arms_raised
                                    ? Vec{-7.5 * side, 16 - 2 * side}
                                    : Vec{-4.5 * side * gait.swing, 9.5 + std::abs(gait.swing)});
        rasterizer.draw_capsule(bob + Vec{0, 14}, hand, 1.8, sleeve);
        rasterizer.draw_ellipse(hand, {1.9, 1.9}, skin);
    };
    draw_arm(-1);
    for (const double side : {-1.0, 1.0}) {
        const Vec foot{side * (5 * gait.swing - (gait.swing == 0 ? 1.5 : 0)),
                       3 + 2 * std::max(side * gait.swing_rate, 0.0)};
        rasterizer.draw_capsule({0, 9}, foot, 2, trousers);
        rasterizer.draw_ellipse(foot + Vec{1, 0}, {3, 2.1}, leather);
    }
    rasterizer.draw_capsule(bob + Vec{-5, 11}, bob + Vec{-5, 13.5}, 3, leather);
    rasterizer.draw_ellipse(bob + Vec{0.3, 11}, {4.8, 7.5}, coat, 7 + gait.bob);
    draw_arm(1);
    if (gait.swing != 0 || gait.swing_rate != 0) {
        rasterizer.draw_capsule(bob + Vec{-3, 17}, bob + Vec{-10, 17.5 + gait.swing}, 1.4, scarf);
    }
    rasterizer.draw_capsule(bob + Vec{-3, 16.8}, bob + Vec{3.5, 16.5}, 1.9, scarf);
    const Vec head = bob + Vec{0.5, 24.5};
    rasterizer.draw_ellipse(head - Vec{0.5, 0}, {8, 7}, hair);
    rasterizer.draw_ellipse(head + Vec{2.4, -1.6}, {5.8, 5.6}, skin);
    rasterizer.draw_ellipse(head + Vec{-3.2, -2.2}, {1.5, 1.8}, skin);
    rasterizer.draw_capsule(head + Vec{-2, 1.6}, head + Vec{6, 2.8}, 1.3, hair);
    rasterizer.draw_ellipse(head + Vec{2, -4}, {1.3, 0.9}, blush);
    rasterizer.draw_eye(head + Vec{4.5, -1.9}, gait.is_blinking);
    draw_cap(rasterizer, head - Vec{0.3, 0}, 1);
}

} // namespace

Image render_character_sprite(CharacterPose pose, int tile_length) {
    using enum CharacterPose::Facing;
    SpriteRasterizer rasterizer(tile_length);
    if (pose.facing == front || pose.facing == back) {
        draw_front_or_back(rasterizer, compute_gait(pose), pose.facing == back);
    } else {
        draw_profile(rasterizer, compute_gait(pose));
    }
    return rasterizer.finish_image(pose.has_shadow)
        .get_flipped({.horizontal = pose.facing == left});
}

} // namespace ecotone
