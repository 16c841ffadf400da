#pragma once

#include "image/image.hpp"

namespace ecotone {

/// Color statistics of a terrain, for matching it elsewhere on a sheet.
struct TerrainSample {
    /// Premultiplied.
    Color color{};
    /// Mean deviation of the texture from `color`.
    int deviation = 0;

    static TerrainSample from_colors(std::span<const Color> colors);
    /// Samples only the edge pixels, which are all that adjacent tiles must match.
    static TerrainSample from_tile_edges(const Image& tile);

    bool is_transparent() const { return color.a < 128; }
    bool matches(const TerrainSample& other) const;
};

/// Samples the middle half of one edge of `tile`.
std::vector<Color> sample_edge_middle(const Image& tile, Direction side);

/// Counts the pixel lines, from `side` to the middle of `tile`, in which most pixels are
/// transparent or match `background` or, if `is_inverted`, are neither.
int measure_border_depth(const Image& tile, Direction side, const TerrainSample& background,
                         bool is_inverted = false);

/// Largest difference between a region's mean color and the tile's: low for a fill, high for a
/// decoration.
int measure_nonuniformity(const Image& tile);
/// True if `tile` is opaque and uniform enough to be a terrain fill.
bool is_uniform_tile(const Image& tile);

} // namespace ecotone
