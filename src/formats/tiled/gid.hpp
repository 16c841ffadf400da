#pragma once

// Constants of Tiled's formats, shared by the reader and the writer.

#include "core/flips.hpp"

#include <cstdint>

namespace ecotone::tiled {

/// Global tile id across a map's tilesets, with flip flags in the top bits. 0 is no tile.
using Gid = std::uint32_t;

inline constexpr Gid flipped_horizontally = 0x8000'0000;
inline constexpr Gid flipped_vertically = 0x4000'0000;
inline constexpr Gid flipped_diagonally = 0x2000'0000;
/// Also masks out the fourth flag, which rotates hexagonal tiles.
inline constexpr Gid gid_number_mask = 0x0FFF'FFFF;

constexpr Gid clear_gid_flags(Gid gid) {
    return gid & gid_number_mask;
}

constexpr Flips get_gid_flips(Gid gid) {
    return {(gid & flipped_horizontally) != 0, (gid & flipped_vertically) != 0,
            (gid & flipped_diagonally) != 0};
}

constexpr Gid make_gid(Gid number, Flips flips) {
    return number | (flips.horizontal ? flipped_horizontally : 0) |
           (flips.vertical ? flipped_vertically : 0) | (flips.diagonal ? flipped_diagonally : 0);
}

/// Tiled stores a Wang color index in one byte, with 0 for none.
inline constexpr std::size_t max_wang_color_count = 254;

/// The order of directions in a `wangid`.
inline constexpr std::array wang_id_order{north, north_east, east, south_east,
                                          south, south_west, west, north_west};

} // namespace ecotone::tiled
