#include "detect/edges.hpp"

namespace ecotone {

EdgeKind get_edge_kind(Scheme scheme, const Pattern& pattern, Direction side) {
    auto [first, second] = get_adjacent_corners(side);
    if (side == south || side == west) {
        std::swap(first, second);
    }
    if (has_corner_tiles(scheme)) {
        const Terrain senior = std::max(pattern[first], pattern[second]);
        return {senior, senior, {pattern[first], pattern[second]}};
    }
    if (ignores_corners(scheme) || pattern[side] != pattern.center) {
        return {pattern.center, pattern[side], {pattern[side], pattern[side]}};
    }
    return {pattern.center, pattern.center, {pattern[first], pattern[second]}};
}

std::vector<QuarterSlot> get_quarter_slots(const Quarters& quarters) {
    std::vector<QuarterSlot> slots;
    for (const Direction corner : corners) {
        for (std::size_t case_index = 0; case_index < quarter_case_count; ++case_index) {
            const auto quarter_case = QuarterCase(case_index);
            slots.push_back(
                {quarters.at(corner, quarter_case), corner, get_quarter_key(corner, quarter_case)});
        }
    }
    return slots;
}

Rect get_quarter_rect(Rect tile, Direction corner) {
    const Point direction = to_offset(corner);
    const Point middle{tile.x + tile.width / 2, tile.y + tile.height / 2};
    return Rect::from_edges(direction.x < 0 ? tile.x : middle.x,
                            direction.y < 0 ? tile.y : middle.y,
                            direction.x < 0 ? middle.x : tile.get_right(),
                            direction.y < 0 ? middle.y : tile.get_bottom());
}

void sample_edge(const Image& image, Rect area, Direction side, std::span<Color> segments,
                 int depth) {
    // At most about 4x4 pixels are sampled per segment, regardless of its size.
    constexpr int samples_per_axis = 4;
    const bool is_horizontal = side == north || side == south;
    const int length = is_horizontal ? area.width : area.height;
    const std::ptrdiff_t column_step = is_horizontal ? 1 : image.get_width();
    const std::ptrdiff_t line_step =
        -(to_offset(side).x + std::ptrdiff_t{to_offset(side).y} * image.get_width());
    const Point start{side == east ? area.get_right() - 1 : area.x,
                      side == south ? area.get_bottom() - 1 : area.y};
    const Color* first_pixel = &image.get_row(start.y)[start.x];
    const int segment_count = int(segments.size());
    const int stride = std::max(length / segment_count / samples_per_axis, 1);
    const int depth_stride = (depth + samples_per_axis - 1) / samples_per_axis;
    for (int i = 0, segment_begin = 0; i < segment_count; ++i) {
        const int segment_end = (i + 1) * length / segment_count;
        ColorAccumulator sum;
        for (int offset = segment_begin; offset < std::max(segment_end, segment_begin + 1);
             offset += stride) {
            for (int line = 0; line < depth; line += depth_stride) {
                sum.add(premultiply_fast(first_pixel[offset * column_step + line * line_step]));
            }
        }
        segments[i] = sum.get_mean();
        segment_begin = segment_end;
    }
}

Color compute_median_color(std::span<const Color> colors) {
    Color median;
    std::vector<std::uint8_t> values(colors.size());
    for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        std::ranges::transform(colors, values.begin(), channel);
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        median.*channel = values.empty() ? 0 : *middle;
    }
    return median;
}

} // namespace ecotone
