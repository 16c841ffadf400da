#include "convert/scheme_warnings.hpp"

#include <algorithm>

namespace ecotone {

std::vector<std::string> list_scheme_warnings(const Tileset& source, Scheme target_scheme) {
    std::vector<std::string> warnings;
    const Scheme source_scheme = source.scheme;

    if (target_scheme == Scheme::sides) {
        warnings.emplace_back("The inner corners are lost: sides tiles have none.");
    } else if (source_scheme == Scheme::sides) {
        warnings.emplace_back("Inner corners show plain terrain: sides tiles have none to give.");
    }
    if (has_corner_tiles(source_scheme) != has_corner_tiles(target_scheme)) {
        warnings.emplace_back(
            "Tiles are cut from quarters, so variants, tiles' own collision and properties, "
            "and details that cross the middle of a tile are lost.");
        warnings.emplace_back(
            has_corner_tiles(target_scheme)
                ? "Terrain now lies on the tiles' corners, so maps move by half a tile."
                : "The diagonal tiles are lost, and so is any part of a border that is wider "
                  "than half a tile.");
    }
    if (const ExtraBorders& borders = source.extra_borders;
        borders.allow_all || !borders.pairs.empty()) {
        warnings.emplace_back(
            "Single tiles drawn for further borders are lost, and get assembled.");
    }
    if (has_corner_tiles(source_scheme) != has_corner_tiles(target_scheme) &&
        std::ranges::any_of(source.terrains, [](const TerrainDefinition& definition) {
            return !definition.face.tiles.empty();
        })) {
        warnings.emplace_back("Face tiles are not cut, so the ends of a face no longer line "
                              "up with the border above them.");
    }
    return warnings;
}

} // namespace ecotone
