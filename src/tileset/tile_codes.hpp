#pragma once

#include "terrain/pattern.hpp"

namespace ecotone {

/// An index into an atlas's selector table: a terrain in the high byte and a neighbor mask in the
/// low byte. Positions with the same code have the same pattern.
using TileCode = std::uint16_t;

/// Sentinel terrain for patterns that the table cannot represent. It is never a valid terrain
/// index.
inline constexpr Terrain irregular_terrain = 255;

/// The kernels read and write whole SIMD vectors, so both buffers need this many extra elements.
inline constexpr int code_buffer_padding = 64;

/// Computes `codes` for `count` consecutive points of `window`, whose row length is `stride`,
/// starting at (1, 1). `juniors` is a scratch buffer of the same size as `window`.
void compute_codes(Scheme scheme, const TerrainRules& rules, const Terrain* window,
                   Terrain* juniors, int stride, int count, TileCode* codes);

/// The path-layer equivalent: `window` contains only the sides of the tiles. The row stride of
/// `codes` is `size_in_tiles.width + 2`, as above.
void compute_path_codes(const Terrain* window, Size size_in_tiles, TileCode* codes);

} // namespace ecotone
