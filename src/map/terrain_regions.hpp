#pragma once

#include "grid/point_set.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

/// The disjoint pixels of each terrain in one tile. They extend past the tile by
/// `get_surface_depth`, so that a border exactly on a tile's side is still detected.
using TerrainRegions = std::map<Terrain, PointSet>;

/// Art that is more transparent, such as a shadow, does not collide.
inline constexpr int min_collision_alpha = 128;

/// The thickness of a one-way surface, in pixels.
inline int get_surface_depth(const Tileset& tileset) {
    return tileset.tile_size.height / 4;
}

/// The tile's rectangle, shrunk on all four sides by the border inset of `terrain`.
Rect get_terrain_interior(const Tileset& tileset, Terrain terrain, int min_inset = 0);

/// Derives rectangular regions from the border insets, for a `tile` that shows `pattern`.
TerrainRegions compute_inset_regions(Atlas& atlas, TileId tile, const Pattern& pattern);

/// Moves the borders of `inset_regions` to where `tile` draws them. Transparent art is followed by
/// its alpha. In opaque art, a pixel belongs to the terrain whose fill has the nearest color.
TerrainRegions compute_drawn_regions(Atlas& atlas, TileId tile, const Pattern& pattern,
                                     const TerrainRegions& inset_regions);

} // namespace ecotone
