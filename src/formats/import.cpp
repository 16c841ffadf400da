#include "formats/import.hpp"

#include "core/text.hpp"
#include "formats/map_format.hpp"
#include "io/tileset_file.hpp"

#include <format>

namespace ecotone {

MapImportResult import_points(TerrainGrid points, const TilesetPtr& tileset,
                              std::vector<std::string> messages) {
    const Size size = points.size();
    if (tileset->scheme == Scheme::corners && std::min(size.width, size.height) < 2) {
        throw Error(std::format("has {}x{} points, and a corner tileset needs 2x2 for one tile",
                                size.width, size.height));
    }
    Map map = create_map(to_tile_grid_size(tileset->scheme, size), tileset);
    TerrainLayer& layer = *map.layers.front().as<TerrainLayer>();
    layer.field.points = std::move(points);
    const std::int64_t changed_point_count = layer.repair_borders().count_points();
    messages.push_back(
        std::format("Settling changed {}.", format_count(changed_point_count, "point")));
    return {std::move(map), std::move(messages)};
}

MapImportResult import_map(const Path& file, const ImportOptions& options,
                           const Progress& progress) {
    const MapFormat* format = find_import_format(file);
    if (format == nullptr) {
        throw FileError(file, std::format("cannot be imported; the name must end in one of {}",
                                          join(get_import_extensions(), " ")));
    }
    return run_with_file_context(file, [&] {
        ImportOptions resolved_options = options;
        if (!options.tileset && !format->capabilities.defines_tilesets) {
            resolved_options.tileset = load_tileset_by_name(default_tileset);
        }
        MapImportResult result = format->read(file, resolved_options, progress);
        if (options.tileset && format->capabilities.defines_tilesets) {
            result.messages.emplace_back("The map brings its own tilesets, so no other is used.");
        }
        result.map.imported_from = to_absolute_utf8(file);
        return result;
    });
}

} // namespace ecotone
