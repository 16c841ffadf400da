#pragma once

#include "image/image.hpp"

namespace ecotone {

/// Tiles of every size are compared at this resolution.
inline constexpr int profile_size = 16;
/// In profile pixels: the outermost line, a thin rim, and half of the tile.
inline constexpr std::array band_depths{1, 3, profile_size / 2};

/// The mean premultiplied color across a band at each position along it, left or top first.
using Band = std::array<Color, profile_size>;
/// A weight or a color difference for each position along a band.
using BandValues = std::array<float, profile_size>;

/// Beyond this sum over the channels, two colors are simply different.
inline constexpr int max_color_distance = 200;

/// The sum of the channel differences, up to `max_color_distance`.
inline int compute_color_distance(Color a, Color b) {
    return std::min(std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) +
                        std::abs(a.a - b.a),
                    max_color_distance);
}

BandValues compute_band_differences(const Band& a, const Band& b);

/// The mean color distance of two runs of equal length, a multiple of 4. Detail finer than 4
/// positions counts half, so that two samples of one texture are close.
float compute_run_distance(std::span<const Color> a, std::span<const Color> b);

/// What the searches for drawn examples know of one tile.
struct TileProfile {
    /// Premultiplied, `profile_size` square.
    Image pixels;
    /// By index into `band_depths`, then by side.
    std::array<std::array<Band, 4>, band_depths.size()> bands{};
    /// The mean distance between parallel pixel lines, by `side % 2` of the side that they follow.
    std::array<float, 2> roughness{};
    /// The fraction of pixels that are not transparent.
    float coverage = 0;

    static TileProfile from_image(const Image& image, Rect area);
    static TileProfile from_pixels(Image pixels);

    bool is_blank() const { return coverage == 0; }
    const Band& get_line(Direction side) const { return bands[0][side]; }
};

} // namespace ecotone
