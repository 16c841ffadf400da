#pragma once

#include "map/terrain_inference.hpp"

#include <map>
#include <span>

namespace ecotone {

/// The tiles around one cell of a level.
struct TileContext {
    /// By direction. As in a terrain layer, the outermost cells continue beyond the map.
    std::array<PaletteIndex, 8> neighbors{};
    /// By side, the tiles two cells away.
    std::array<PaletteIndex, 4> far_neighbors{};

    friend auto operator<=>(const TileContext&, const TileContext&) = default;
};

/// How a level uses one tile.
struct TileUsage {
    SheetTile tile{};
    Image image{};
    /// The number of cells with each context.
    std::map<TileContext, int> contexts{};
    int cell_count = 0;
};

/// What the tile layers of one tileset show about how its tiles adjoin.
struct LevelExamples {
    /// Indexed by `PaletteIndex`. Entry 0 stands for no tile, and has no contexts.
    std::vector<TileUsage> palette{1};
    /// One for each layer.
    std::vector<Grid<PaletteIndex>> layers{};
};

/// Of a very large layer, only evenly spaced rows give contexts.
LevelExamples collect_level_examples(const Tileset& tileset, std::span<const TileGrid> layers);

} // namespace ecotone
