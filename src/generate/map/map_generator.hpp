#pragma once

#include "core/progress.hpp"
#include "generate/map/map_recipe.hpp"
#include "map/map.hpp"

namespace ecotone {

/// Generates a map with one terrain layer, whose seed is `recipe.seed`.
Map generate_map(Size size, const TilesetPtr& tileset, const MapRecipe& recipe,
                 const Progress& progress = {});

/// Replaces all terrain in `layer` with a legal result. Throws for a path layer.
void generate_terrain(TerrainLayer& layer, const MapRecipe& recipe, const Progress& progress = {});
/// Generates terrain fitted to `selection`. Points outside `selection` do not change.
void generate_terrain(TerrainLayer& layer, const PointSet& selection, const MapRecipe& recipe,
                      const Progress& progress = {});

/// Generates a downscaled preview of a grid of `grid_size` points, at a cost bounded by `max_side`.
/// If no side exceeds `max_side`, it equals the full result.
TerrainGrid generate_preview(Size grid_size, int max_side, const Tileset& tileset,
                             const MapRecipe& recipe);

} // namespace ecotone
