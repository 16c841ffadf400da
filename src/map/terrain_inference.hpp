#pragma once

#include "core/progress.hpp"
#include "tileset/terrain_layer.hpp"

#include <span>

namespace ecotone {

/// Identifies one of the distinct tiles of a layer. Index 0 is the empty cell.
using PaletteIndex = std::uint32_t;

/// The terrain implied by one entry of a layer's palette.
struct TerrainConstraint {
    /// In the terrain layer's tileset; a hole for no tile.
    SheetTile tile = SheetTile::make_hole();
    /// Nullopt for a tile that has no terrain label.
    std::optional<Pattern> pattern{};
};

/// Infers the legal terrain that best matches the tiles in `cells`, then pins every position where
/// autotiling would pick a different tile, so that the layer renders unchanged.
TerrainLayer infer_terrain(const Grid<PaletteIndex>& cells,
                           std::span<const TerrainConstraint> constraints,
                           const TilesetPtr& tileset, Scheme scheme, Terrain ground,
                           const Progress& progress = {});

} // namespace ecotone
