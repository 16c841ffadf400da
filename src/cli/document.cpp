#include "cli/document.hpp"

#include "io/map_file.hpp"
#include "io/tileset_file.hpp"

#include <format>

namespace ecotone::cli {

Document load_document(std::string_view name) {
    const Path file = path_from_utf8(name);
    if (get_extension(file) == tileset_extension ||
        std::ranges::contains(list_built_in_tilesets(), name)) {
        return load_tileset_by_name(name);
    }
    return load_map(file);
}

std::vector<std::int64_t> count_points_by_terrain(const TerrainLayer& layer) {
    const TerrainGrid& points = layer.field.points;
    std::vector<std::int64_t> counts(layer.tileset->terrains.size());
    for (int y = 0; y < points.size().height; ++y) {
        points.for_each_run(y, [&](Terrain terrain, int length) { counts[terrain] += length; });
    }
    return counts;
}

std::int64_t count_set_tiles(const TileGrid& tiles) {
    return tiles.find_points([](SheetTile tile) { return tile.is_set(); }).count_points();
}

} // namespace ecotone::cli
