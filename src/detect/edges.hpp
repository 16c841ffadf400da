#pragma once

// Tile edge utilities shared by the seam check and detection.

#include "image/image.hpp"
#include "tileset/layout.hpp"

namespace ecotone {

/// The terrains along one side of a tile. Edges of the same kind should match visually.
struct EdgeKind {
    Terrain inside = 0;
    Terrain outside = 0;
    /// Left or top first.
    std::array<Terrain, 2> ends{};

    /// True if the art continues into the adjacent tile. Otherwise the edge is a rim, which need
    /// not match its neighbor.
    constexpr bool is_continuous() const { return inside == outside; }

    friend constexpr auto operator<=>(const EdgeKind&, const EdgeKind&) = default;
};

EdgeKind get_edge_kind(Scheme scheme, const Pattern& pattern, Direction side);

/// One quarter in a layout's table, equivalent to a half-size `blob` tile.
struct QuarterSlot {
    Point cell;
    Direction corner = north_west;
    Key key = 0;
};

std::vector<QuarterSlot> get_quarter_slots(const Quarters& quarters);
Rect get_quarter_rect(Rect tile, Direction corner);

/// Fills `segments` with the mean colors of equal parts of a band along one `side` of `area`, left
/// or top first. Colors are premultiplied, so all transparent pixels compare equal.
void sample_edge(const Image& image, Rect area, Direction side, std::span<Color> segments,
                 int depth = 1);

/// Premultiplies alpha with less precision than the renderer.
constexpr Color premultiply_fast(Color color) {
    const auto scale_channel = [=](int channel) {
        return std::uint8_t(channel * (color.a + 1) >> 8);
    };
    return {scale_channel(color.r), scale_channel(color.g), scale_channel(color.b), color.a};
}

/// The largest difference in any channel.
inline int compute_color_difference(Color a, Color b) {
    return std::max(
        {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// Per-channel running mean.
class ColorAccumulator {
public:
    void add(Color color) {
        sums_[0] += color.r;
        sums_[1] += color.g;
        sums_[2] += color.b;
        sums_[3] += color.a;
        ++count_;
    }
    Color get_mean() const {
        // One division and four multiplications are faster than four divisions.
        const float reciprocal = 1.0F / float(std::max(count_, 1));
        const int half_count = count_ / 2;
        const auto divide_rounded = [&](int sum) {
            return std::uint8_t(float(sum + half_count) * reciprocal + 0.01F);
        };
        return {divide_rounded(sums_[0]), divide_rounded(sums_[1]), divide_rounded(sums_[2]),
                divide_rounded(sums_[3])};
    }

private:
    std::array<int, 4> sums_{};
    int count_ = 0;
};

/// Per-channel median, which is robust to outliers.
Color compute_median_color(std::span<const Color> colors);

} // namespace ecotone
