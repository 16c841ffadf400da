#include "cli/commands.hpp"
#include "cli/document.hpp"
#include "core/text.hpp"
#include "io/json_writer.hpp"

namespace ecotone::cli {
namespace {

std::string_view get_tileset_source(const Tileset& tileset) {
    return tileset.location.kind == ResourceLocation::Kind::embedded ? tileset.name
                                                                     : tileset.location.name;
}

std::string format_layer_summary(const ResolvedLayer& resolved) {
    const Layer& layer = *resolved.layer;
    std::string text = std::format("{}: {} layer", layer.name, layer.get_kind_name());
    if (const TilesetPtr* tileset = layer.get_tileset()) {
        text += std::format(", tileset {}{}", get_tileset_source(**tileset),
                            (*tileset)->load_error.empty() ? "" : " (missing)");
    }
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        text += std::format(", {}, seed {}, {}", get_name(terrain->field.scheme), terrain->seed,
                            format_count(count_set_tiles(terrain->pins), "pin"));
    } else if (const auto* tile_layer = layer.as<TileLayer>()) {
        text += ", " + format_count(count_set_tiles(tile_layer->tiles), "tile");
    } else if (const auto* objects = layer.as<ObjectLayer>()) {
        text += ", " + format_count(std::ssize(objects->objects), "object");
    }
    return text + (resolved.style.visible ? "" : ", hidden") +
           (resolved.style.locked ? ", locked" : "");
}

void print_description(const Map& map, std::ostream& out) {
    std::println(out, "Map of {}x{} tiles, each {}x{} pixels", map.size.width, map.size.height,
                 map.tile_size.width, map.tile_size.height);
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const std::string indent(2 * std::size_t(resolved.depth), ' ');
        std::println(out, "{}{}", indent, format_layer_summary(resolved));
        if (const auto* layer = resolved.layer->as<TerrainLayer>()) {
            const auto point_count = double(layer->field.points.size().get_area());
            for (int terrain_index = 0;
                 const std::int64_t count : count_points_by_terrain(*layer)) {
                std::println(out, "{}{:>4} {:<16}{:>10}{:>7.1f}%", indent, terrain_index,
                             layer->tileset->terrains[terrain_index].name, count,
                             100 * double(count) / point_count);
                ++terrain_index;
            }
        }
    }
}

void print_description(const TilesetPtr& tileset, std::ostream& out) {
    std::println(out, "Tileset {}: {}, tiles of {}x{} pixels, {}, {}", tileset->name,
                 get_name(tileset->scheme), tileset->tile_size.width, tileset->tile_size.height,
                 format_count(std::ssize(tileset->sheets), "sheet"),
                 format_count(std::ssize(tileset->props), "prop"));
    for (int terrain_index = 0; const TerrainDefinition& definition : tileset->terrains) {
        const std::string junior_suffix =
            terrain_index == 0 ? "" : " over " + tileset->terrains[definition.junior].name;
        std::println(out, "{:>4} {:<15} {}{}", terrain_index++, definition.name,
                     to_hex(definition.color), junior_suffix);
    }
}

void write_layer(JsonWriter& out, const ResolvedLayer& resolved) {
    const Layer& layer = *resolved.layer;
    out.write_member("name", layer.name);
    out.write_member("kind", layer.get_kind_name());
    out.write_member("depth", resolved.depth);
    out.write_member("visible", resolved.style.visible);
    out.write_member("locked", resolved.style.locked);
    if (const TilesetPtr* tileset = layer.get_tileset()) {
        out.write_member("tileset", get_tileset_source(**tileset));
        out.write_non_default("tileset_missing", (*tileset)->load_error, "");
    }
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        out.write_member("scheme", get_name(terrain->field.scheme));
        out.write_member("seed", terrain->seed);
        out.write_member("pins", count_set_tiles(terrain->pins));
        out.write_key("points").write_object(JsonWriter::multiline, [&] {
            for (int terrain_index = 0;
                 const std::int64_t count : count_points_by_terrain(*terrain)) {
                out.write_member(terrain->tileset->terrains[terrain_index++].name, count);
            }
        });
    } else if (const auto* tile_layer = layer.as<TileLayer>()) {
        out.write_member("tiles", count_set_tiles(tile_layer->tiles));
    } else if (const auto* objects = layer.as<ObjectLayer>()) {
        out.write_member("objects", objects->objects.size());
    }
}

void write_info(JsonWriter& out, const Map& map) {
    out.write_member("kind", "map");
    out.write_member("size", map.size);
    out.write_member("tile_size", map.tile_size);
    out.write_key("layers").write_array(JsonWriter::multiline, [&] {
        for (const ResolvedLayer& resolved : map.flatten_layers()) {
            out.write_object(JsonWriter::multiline, [&] { write_layer(out, resolved); });
        }
    });
}

void write_info(JsonWriter& out, const TilesetPtr& tileset) {
    out.write_member("kind", "tileset");
    out.write_member("name", tileset->name);
    out.write_member("scheme", get_name(tileset->scheme));
    out.write_member("tile_size", tileset->tile_size);
    out.write_member("sheets", tileset->sheets.size());
    out.write_member("props", tileset->props.size());
    out.write_array_member("terrains", tileset->terrains, JsonWriter::multiline,
                           [&](const TerrainDefinition& definition) {
                               out.write_object(JsonWriter::single_line, [&] {
                                   out.write_member("name", definition.name);
                                   out.write_member("colour", definition.color);
                                   out.write_non_default("over",
                                                         tileset->terrains[definition.junior].name,
                                                         definition.name);
                               });
                           });
}

} // namespace

void run_info_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    std::string name;
    bool use_json = false;
    add_argument(app, "FILE", name, "A map, a tileset or the name of a built-in tileset");
    app.add_flag("--json", use_json, "Print JSON, for scripts");
    app.parse(arguments);

    const auto print_info = [&](const auto& document) {
        if (use_json) {
            JsonWriter writer;
            writer.write_object(JsonWriter::multiline, [&] { write_info(writer, document); });
            out << std::move(writer).finish();
        } else {
            print_description(document, out);
        }
    };
    std::visit(print_info, load_document(name));
}

} // namespace ecotone::cli
