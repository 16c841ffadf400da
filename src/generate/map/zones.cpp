#include "generate/map/zones.hpp"

namespace ecotone::landscape {

std::vector<Zone> build_zones(Terrain surround, const Tileset& tileset) {
    const TerrainRules rules = tileset.get_rules();
    std::vector<Zone> zones{{surround, surround}};
    for (std::size_t i = 0; i < zones.size(); ++i) {
        const Zone outer = zones[i];
        int sibling_index = 0;
        for (int index = 0; index < rules.get_terrain_count(); ++index) {
            const auto terrain = Terrain(index);
            const bool is_adjacent = rules.is_direct_senior(terrain, outer.terrain) ||
                                     rules.is_direct_senior(outer.terrain, terrain);
            if (is_adjacent && terrain != outer.outer && !tileset.terrains[terrain].is_orphaned) {
                zones.push_back({terrain, outer.terrain, outer.depth + 1, sibling_index++});
            }
        }
    }
    return zones;
}

bool has_shore(std::span<const Zone> zones) {
    return zones.back().depth >= 3;
}

} // namespace ecotone::landscape
