#include "io/map_file.hpp"

#include "io/assets.hpp"
#include "io/map_json.hpp"
#include "io/tileset_file.hpp"

namespace ecotone {
namespace {

constexpr std::string_view map_format_name = "ecomap";

Map parse_map_document(std::string_view text, DocumentSource source) {
    ImageCache local_image_cache;
    if (source.image_cache == nullptr) {
        source.image_cache = &local_image_cache;
    }
    const JsonReader root = source.parse_document(text, map_format_name, "map");
    return read_map(root, source);
}

} // namespace

Map parse_map(std::string_view text, const Path& file, ImageCache* image_cache) {
    return run_with_file_context(
        file, [&] { return parse_map_document(text, {.file = file, .image_cache = image_cache}); });
}

Map load_map(const Path& path, ImageCache* image_cache) {
    return parse_map(read_file(path), path, image_cache);
}

void stage_map(const Map& map, const Path& path, FileTransaction& transaction) {
    run_with_file_context(path, [&] {
        DocumentDestination destination(path, transaction, get_referenced_files(map));
        JsonWriter out;
        out.write_object(JsonWriter::multiline, [&] {
            write_header(out, map_format_name);
            write_map(out, map, destination);
        });
        transaction.add_file(path, std::move(out).finish());
    });
}

void save_map(const Map& map, const Path& path) {
    FileTransaction transaction;
    stage_map(map, path, transaction);
    transaction.commit();
}

std::vector<std::string> list_example_maps() {
    return list_asset_stems(map_extension);
}

Map load_example_map(std::string_view name) {
    return parse_map_document(get_asset(std::string(name).append(map_extension)),
                              {.is_built_in = true});
}

std::vector<std::string> get_referenced_files(const Map& map) {
    std::vector<std::string> files;
    if (!map.imported_from.empty()) {
        files.push_back(map.imported_from);
    }
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        std::ranges::move(get_referenced_files(*tileset), std::back_inserter(files));
    }
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const auto* image_layer = resolved.layer->as<ImageLayer>();
        if (image_layer != nullptr &&
            image_layer->image.get_location().kind == ResourceLocation::Kind::file) {
            files.push_back(image_layer->image.get_location().name);
        }
    }
    return files;
}

} // namespace ecotone
