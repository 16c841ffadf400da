#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// An edge of a drawn tile that does not match the tiles that can adjoin it.
struct Seam {
    /// In sheet orientation, without flips.
    SheetTile tile;
    Direction side = north;
    /// In a quarter layout, the quarter that contains the edge.
    std::optional<Direction> quarter{};

    friend auto operator<=>(const Seam&, const Seam&) = default;
};

/// Checks drawn tiles only, not assembled ones. Each edge is compared with all others that have the
/// same terrains, so the outlier is reported rather than its neighbors. Sorted by sheet tile.
/// Throws if a sheet cannot be read.
std::vector<Seam> find_seams(const TilesetPtr& tileset);

/// Example: "tile 6,3 of cave.png: its north edge does not meet its neighbours".
std::string describe_seam(const Seam& seam, const Tileset& tileset);

} // namespace ecotone
