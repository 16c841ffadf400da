#pragma once

#include "tileset/tileset.hpp"

#include <string>

namespace ecotone {

/// Names each terrain after its likely material. Further terrains of one material are qualified by
/// how they differ from the first: "grass", "dark grass", "grass with red edge". A first terrain
/// whose color is transparent is named "empty".
void name_terrains_by_material(Tileset& tileset);

/// Such a name for `terrain`, which has its art already. No other terrain has the name.
std::string suggest_terrain_name(const Tileset& tileset, Terrain terrain);

/// Makes water and lava solid if `tileset` is outdoor art seen from above, that is, if it has grass
/// or sand without collision. Otherwise a blue terrain may be a sky or a floor.
void make_liquids_solid(Tileset& tileset);

} // namespace ecotone
