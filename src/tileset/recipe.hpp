#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// A vertical shift of a tile's columns, which varies linearly from its west side to its east side.
struct Shear {
    /// In half tiles, downward.
    int west_shift = 0;
    int east_shift = 0;
    /// If false, the pixels stay and are only clipped to the shifted outline.
    bool moves_pixels = true;

    friend auto operator<=>(Shear, Shear) = default;
};

/// One layer of a composed tile: all or part of a sheet tile or of a solid color.
struct Piece {
    SheetTile tile{};
    /// A side selects the triangle on that side; a corner selects that quarter. Unset for the whole
    /// tile.
    std::optional<Direction> region{};
    /// Used when `tile` has no art.
    Color color{};
    /// Applied after `region`.
    Shear shear{};

    friend auto operator<=>(const Piece&, const Piece&) = default;
};

/// The pieces of a tile, bottom first.
using Recipe = std::vector<Piece>;

/// The quarters of `recipe` at `quarter_corners`. Its pieces must be whole tiles or quarters.
Recipe crop_to_quarters(const Recipe& recipe, std::span<const Direction> quarter_corners);

/// Renders the tile at `time_ms` after the start of its animation.
Image render_recipe(const Tileset& tileset, const Recipe& recipe, int time_ms = 0);

/// Frame durations in milliseconds of the pieces' combined animation; empty for a static tile.
std::vector<int> compute_frame_durations(const Tileset& tileset, const Recipe& recipe);

/// The animation frame of `tile` at `time_ms`, or `tile` if it is not animated.
SheetTile get_frame_at(const Tileset& tileset, SheetTile tile, std::int64_t time_ms);

} // namespace ecotone
