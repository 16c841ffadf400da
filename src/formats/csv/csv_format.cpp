#include "formats/csv/csv_format.hpp"

#include "formats/csv/csv_export.hpp"
#include "formats/csv/csv_import.hpp"
#include "map/layer_cast.hpp"
#include "map/validation.hpp"

namespace ecotone {
namespace {

MapImportResult read_csv_map(const Path& file, const ImportOptions& options,
                             const Progress& progress) {
    CsvTerrain parsed =
        parse_terrain_csv(read_file(file), *options.tileset, progress.make_subrange(0, 0.8));
    return import_points(std::move(parsed.points), options.tileset, std::move(parsed.messages));
}

void write_csv_map(const Map& map, const ExportContext& context) {
    const std::optional<LayerId> layer_id = context.options.layer;
    const Layer& layer = layer_id ? *map.find_layer(*layer_id) : map.get_layer_by_name({});
    const TerrainLayer& terrain = get_terrain_layer(layer);
    // A CSV needs no art, and the map records its terrains' order in case the tileset is
    // unreadable.
    if (terrain.tileset->load_error.empty()) {
        for (const DanglingReference& reference :
             find_dangling_references(Map{.size = map.size, .layers = {layer}})) {
            if (reference.kind == DanglingReference::Kind::terrain) {
                throw Error("cannot be exported: " + reference.message);
            }
        }
    }
    const auto write = context.options.keys ? write_keys_csv : write_terrain_csv;
    write(terrain, context.file, context.progress);
}

} // namespace

MapFormat make_csv_format() {
    return {"Terrain or keys as CSV",
            {".csv", ".tsv"},
            {.supports_keys = true},
            read_csv_map,
            write_csv_map};
}

} // namespace ecotone
