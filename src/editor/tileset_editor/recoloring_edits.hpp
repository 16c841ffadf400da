#pragma once

#include "editor/tileset_editor/tileset_transaction.hpp"

namespace ecotone {

/// A terrain and the offsets at which its sheet repeats its art in other colors.
struct TerrainRecolorings {
    /// The terrain, then its aliases. They have only the art that is repeated.
    std::vector<TerrainDefinition> definitions{};
    int sheet_index = 0;
    /// Further tiles of the terrain, which its recolorings use as they are.
    std::vector<Block> shared_blocks{};
    /// The cells of `definitions`.
    std::vector<Point> cells{};
    /// In cells. Omits the recolorings that are labelled already.
    std::vector<Point> offsets{};
};

TerrainRecolorings find_terrain_recolorings(const Tileset& tileset, Terrain terrain,
                                            int sheet_index);
/// Adds a terrain for each recoloring, with its face, openings and slopes.
void add_recolorings(TilesetTransaction& transaction, const TerrainRecolorings& recolorings);

} // namespace ecotone
