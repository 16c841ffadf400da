#include "generate/tileset/structures.hpp"

namespace ecotone::generator::fixtures {
namespace {

/// Draws wooden beams. Coordinates are in units of 1/32 tile.
class BeamPainter {
public:
    BeamPainter(const TileVariantSeeds& tile_variant, const ColorRamp& ramp, const EdgeStyle& style)
        : image_(tile_variant.size), ramp_(ramp), style_(style),
          grain_(make_value_noise(tile_variant, {{{5, tile_variant.size.height}, 0.8F, 0.3F}})) {}

    void draw_beam(Rect rect, double tone) {
        const Rect area = to_pixels(rect);
        const Color outline_color = scale_alpha(ramp_[0], 0.3 + style_.outline);
        for_each_point(area.get_expanded(1) & image_.get_bounds(), [&](Point p) {
            const bool is_lit = p.y == area.y || (p.x == area.x && area.height > area.width);
            const bool is_dark = area.height > area.width ? p.x == area.get_right() - 1
                                                          : p.y == area.get_bottom() - 1;
            if (area.contains(p)) {
                image_[p] = ramp_.get_nearest(tone + grain_[p] + (is_lit ? 1.4 : is_dark ? -1 : 0));
            } else if (const Point offset = p - area.clamp_point(p);
                       offset.x == 0 || offset.y == 0) {
                blend_pixel(image_, p, outline_color);
            }
        });
    }
    void draw_shadow(Rect rect) { image_.fill(to_pixels(rect), make_shadow_color(style_.shadow)); }
    void fill_tone(Rect rect, int tone) { image_.fill(to_pixels(rect), ramp_[tone]); }

    const Image& get_image() const { return image_; }

private:
    Rect to_pixels(Rect rect) const {
        const Vec scale = Vec::from_size(image_.size()) / 32;
        const Point start = (Vec::from_point(rect.get_origin()) * scale).round_to_point();
        return Rect::from_origin_size(start, scale_size(rect.size(), scale));
    }

    Image image_;
    ColorRamp ramp_;
    EdgeStyle style_;
    ScalarField grain_;
};

/// Returns the start and length of a beam from `start` to `end`, extended past the tile on each
/// connected side.
std::pair<int, int> compute_beam_span(Key key, Direction start_side, int start, int end) {
    constexpr int overrun = 16;
    start = (key & to_bit(start_side)) != 0 ? -overrun : start;
    end = (key & to_bit(get_opposite(start_side))) != 0 ? 32 + overrun : end;
    return {start, end - start};
}

void draw_bridge_posts(BeamPainter& painter, Key key, bool is_vertical, bool is_horizontal) {
    const bool continues = (key & to_bit(is_vertical ? south : east)) != 0;
    for (const Point post : {Point{3, 1}, {26, 1}, {3, 22}, {26, 22}}) {
        // A straight run has one pair of posts in each tile.
        const bool is_far_post = is_vertical ? post.y > 1 : post.x > 3;
        if (is_vertical == is_horizontal || !is_far_post || !continues) {
            painter.draw_beam({post.x, post.y, 3, 7}, 2.8);
            painter.fill_tone({post.x, post.y, 3, 2}, 6);
        }
    }
}

} // namespace

Image draw_fence(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                 const EdgeStyle& style, Key key) {
    BeamPainter painter(tile_variant, ramp, style);
    const auto [x, width] = compute_beam_span(key, west, 15, 17);
    const auto [y, height] = compute_beam_span(key, north, 12, 14);
    painter.draw_shadow({x + 2, 21, width, 2});
    painter.draw_shadow({18, y + 6, 3, height});
    std::vector<Point> posts{{0, 0}};
    for (const Direction side : sides) {
        if ((key & to_bit(side)) != 0) {
            posts.push_back({to_offset(side).x * 16, to_offset(side).y * 16});
        }
    }
    std::ranges::sort(posts);
    for (const Point post : posts) {
        painter.draw_shadow(Rect{15, 20, 7, 4}.get_translated(post));
    }
    painter.draw_beam({15, y, 2, height}, 3);
    painter.draw_beam({x, 13, width, 2}, 4);
    painter.draw_beam({x, 18, width, 1}, 3);
    for (const Point post : posts) {
        painter.draw_beam(Rect{14, 10, 4, 12}.get_translated(post), 3.4);
        painter.fill_tone(Rect{14, 10, 4, 2}.get_translated(post), 6);
    }
    return painter.get_image();
}

Image draw_plank(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                 const EdgeStyle& style, Key key) {
    BeamPainter painter(tile_variant, ramp, style);
    const auto [x, width] = compute_beam_span(key, west, 2, 30);
    const auto [y, height] = compute_beam_span(key, north, 4, 14);
    painter.draw_beam({14, y, 4, height}, 2.2);
    painter.draw_beam({10, 9, 12, 2}, 1.8);
    painter.draw_beam({x, 2, width, 6}, 3.9);
    const int joint_x = 8 + Rng(tile_variant.variant_seed).next_index(16);
    painter.fill_tone({joint_x, 2, 1, 6}, 1);
    painter.fill_tone({joint_x - 3, 4, 1, 1}, 0);
    painter.fill_tone({joint_x + 3, 4, 1, 1}, 0);
    return painter.get_image();
}

Image draw_ladder(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                  const EdgeStyle& style, Key key) {
    BeamPainter painter(tile_variant, ramp, style);
    const bool is_top = (key & to_bit(north)) == 0;
    if (is_top && (key & (to_bit(west) | to_bit(east))) != 0) {
        const auto [x, width] = compute_beam_span(key, west, 4, 28);
        painter.draw_beam({x, 2, width, 6}, 3.9);
    }
    for (int y = 3; y < 32; y += 8) {
        painter.draw_beam({8, y, 16, 2}, 4);
    }
    for (const int x : {6, 23}) {
        painter.draw_beam({x, is_top ? 1 : -16, 3, 64}, 3.2);
    }
    return painter.get_image();
}

Image draw_bridge(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                  const EdgeStyle& style, Key key) {
    BeamPainter painter(tile_variant, ramp, style);
    const auto has_side = [key](Direction side) { return (key & to_bit(side)) != 0; };
    const auto [x, width] = compute_beam_span(key, west, 4, 28);
    const auto [y, height] = compute_beam_span(key, north, 4, 28);
    const bool is_vertical = has_side(north) || has_side(south);
    const bool is_horizontal = has_side(west) || has_side(east) || !is_vertical;
    painter.draw_shadow({x, 20, width, 12});
    painter.draw_shadow({8, y, 24, height});
    Rng rng(tile_variant.variant_seed);
    for (int start = 0; start < 32; start += 4) {
        const double tone = rng.next_in_range(3, 4.2);
        if (is_horizontal && start >= x && start < x + width) {
            painter.draw_beam({start + 1, 5, 3, 22}, tone);
        }
    }
    for (int start = 0; start < 32; start += 4) {
        if (is_vertical && start >= y && start < y + height) {
            painter.draw_beam({5, start + 1, 22, 3}, rng.next_in_range(3, 4.2));
        }
    }
    // A dead end stays open, as the way onto the bridge.
    for (const Direction side : {north, west, east, south}) {
        const bool is_side_vertical = side == west || side == east;
        if (has_side(side) || !(is_side_vertical ? is_vertical : is_horizontal)) {
            continue;
        }
        painter.draw_beam(is_side_vertical ? Rect{side == west ? 3 : 27, y, 2, height}
                                           : Rect{x, side == north ? 3 : 24, width, 2},
                          4);
    }
    draw_bridge_posts(painter, key, is_vertical, is_horizontal);
    return painter.get_image();
}

} // namespace ecotone::generator::fixtures
