#include "formats/map_format.hpp"

#include "formats/csv/csv_format.hpp"
#include "formats/godot/godot_format.hpp"
#include "formats/image/image_format.hpp"
#include "formats/tiled/tiled_format.hpp"
#include "map/validation.hpp"

namespace ecotone {

std::span<const MapFormat> get_map_formats() {
    static const std::array formats{
        make_image_format(),      make_csv_format(),        tiled::make_tmx_format(),
        tiled::make_tmj_format(), tiled::make_lua_format(), godot::make_scene_format(),
    };
    return formats;
}

ExportOptions MapFormat::filter_options(ExportOptions options) const {
    options.keys = capabilities.supports_keys && options.keys;
    options.scale = capabilities.supports_scale ? options.scale : 1;
    options.extrusion = capabilities.supports_extrusion ? options.extrusion : 0;
    return options;
}

void require_existing_art(const Map& map,
                          const std::function<bool(const ResolvedLayer&)>& is_exported) {
    // Only the exported layers are validated, since validation decodes their sheets.
    Map exported_map{.size = map.size, .tile_size = map.tile_size};
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const TilesetPtr* tileset = resolved.layer->get_tileset();
        if (tileset == nullptr || !is_exported(resolved)) {
            continue;
        }
        if (!(*tileset)->load_error.empty()) {
            throw Error("cannot be made without the map's tileset: " + (*tileset)->load_error);
        }
        exported_map.layers.push_back(*resolved.layer);
    }
    for (const DanglingReference& reference : find_dangling_references(exported_map)) {
        if (reference.kind != DanglingReference::Kind::object) {
            throw Error("cannot be exported: " + reference.message);
        }
    }
}

std::vector<const MapFormat*> get_export_formats() {
    std::vector<const MapFormat*> formats;
    for (const MapFormat& format : get_map_formats()) {
        if (format.write) {
            formats.push_back(&format);
        }
    }
    return formats;
}

std::vector<std::string_view> get_import_extensions() {
    std::vector<std::string_view> extensions;
    for (const MapFormat& format : get_map_formats()) {
        if (format.read) {
            extensions.append_range(format.extensions);
        }
    }
    return extensions;
}

const MapFormat* find_export_format(const Path& file) {
    const auto formats = get_export_formats();
    const auto it =
        std::ranges::find(formats, get_extension(file), &MapFormat::get_export_extension);
    return it != formats.end() ? *it : nullptr;
}

const MapFormat* find_import_format(const Path& file) {
    for (const MapFormat& format : get_map_formats()) {
        if (format.read && std::ranges::contains(format.extensions, get_extension(file))) {
            return &format;
        }
    }
    return nullptr;
}

} // namespace ecotone
