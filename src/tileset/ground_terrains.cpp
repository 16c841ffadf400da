#include "tileset/ground_terrains.hpp"

namespace ecotone {

std::vector<Terrain> list_ground_terrains(const Tileset& tileset) {
    std::vector<Terrain> terrains;
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        const bool is_crossing =
            definition.collision == Collision::ladder || definition.collision == Collision::passage;
        if (terrain == 0 || (definition.role == TerrainRole::plain && !is_crossing)) {
            terrains.push_back(terrain);
        }
        ++terrain;
    }
    const std::vector<std::uint8_t> elevations = compute_elevations(tileset);
    const auto is_raised = [&](Terrain terrain) { return elevations[terrain] > 0; };
    if (std::ssize(terrains) - std::ranges::count_if(terrains, is_raised) >= 2) {
        std::erase_if(terrains, is_raised);
    }
    return terrains;
}

} // namespace ecotone
