#pragma once

#include "core/progress.hpp"
#include "terrain/field.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

using TileGrid = Grid<SheetTile>;

/// The data of a terrain or path layer. Its tiles are a pure function of this data.
struct TerrainLayer {
    TilesetPtr tileset;
    TerrainField field{};
    std::uint32_t seed = 0;
    /// One per tile; most are unset.
    TileGrid pins{};

    static TerrainLayer make_filled(TilesetPtr tileset, Size size_in_tiles, Terrain terrain = 0);
    /// An empty path layer. Throws unless the tileset's scheme is `sides`.
    static TerrainLayer make_path_layer(TilesetPtr tileset, Size size_in_tiles);

    bool is_path_layer() const { return field.scheme == Scheme::paths; }
    /// The rules for painting. Path layers have no transition rings, so any two terrains can touch.
    TerrainRules get_rules() const;

    /// Calls `edit_function`, which returns the changed points, then removes the pins that it
    /// invalidated. All terrain changes must use this method.
    PointSet edit_points(const TerrainRules& rules,
                         const std::function<PointSet(TerrainGrid&)>& edit_function);
    PointSet paint(const TerrainRules& rules, Terrain terrain, const PointSet& points,
                   const Progress& progress = {});
    PointSet repair_borders();
    PointSet find_illegal_points() const;

    friend bool operator==(const TerrainLayer&, const TerrainLayer&) = default;
};

} // namespace ecotone
