#include "formats/tiled/tiled_format.hpp"

#include "formats/tiled/read/import.hpp"
#include "formats/tiled/write/tiled_export.hpp"

namespace ecotone::tiled {
namespace {

MapFormat make_format(std::string_view name, std::vector<std::string_view> extensions,
                      Dialect dialect) {
    MapFormat format{
        name,
        std::move(extensions),
        {.defines_tilesets = true, .writes_properties = true, .supports_extrusion = true}};
    if (dialect != Dialect::lua) {
        format.read = [](const Path& file, const ImportOptions&, const Progress& progress) {
            return import_map(file, progress);
        };
    }
    format.write = [dialect](const Map& map, const ExportContext& context) {
        BakedMap baked(map, context);
        write_map(baked, dialect, context.file);
    };
    return format;
}

} // namespace

MapFormat make_tmx_format() {
    return make_format("Tiled map", {".tmx"}, Dialect::tmx);
}

MapFormat make_tmj_format() {
    return make_format("Tiled map as JSON", {".tmj", ".json"}, Dialect::json);
}

MapFormat make_lua_format() {
    return make_format("Tiled map as Lua", {".lua"}, Dialect::lua);
}

} // namespace ecotone::tiled
