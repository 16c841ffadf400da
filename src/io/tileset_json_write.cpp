#include "io/tileset_json.hpp"

#include "io/feature_json.hpp"
#include "io/layout_file.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

void write_collision(JsonWriter& out, const Colliders& colliders,
                     const UnknownMembers& owner_members) {
    out.write_array_member(
        "collision", colliders, JsonWriter::single_line, [&](const Collider& collider) {
            out.write_object(JsonWriter::single_line, [&] {
                write_shape(out, collider.shape);
                out.write_non_default("kind", collider_kind_names[std::size_t(collider.kind)],
                                      collider_kind_names[0]);
                write_unknown_members(
                    out,
                    get_nested_members(owner_members,
                                       std::format("collision/{}", &collider - colliders.data())));
            });
        });
}

void write_pattern(JsonWriter& out, const Pattern& pattern, const Tileset& tileset) {
    out.write_member("terrain", tileset.terrains[pattern.center].id);
    for (const Direction direction : directions) {
        if (pattern[direction] != pattern.center) {
            out.write_member(direction_names[direction], tileset.terrains[pattern[direction]].id);
        }
    }
}

void write_tile_metadata(JsonWriter& out, const TileMetadata& metadata, const Tileset& tileset,
                         const DocumentDestination& destination) {
    out.write_non_default("weight", metadata.weight, 1);
    if (metadata.pattern) {
        out.write_key("shows").write_object(JsonWriter::single_line, [&] {
            write_pattern(out, *metadata.pattern, tileset);
            write_unknown_members(out, get_nested_members(metadata.unknown_members, "shows"));
        });
    }
    out.write_array_member(
        "animation", metadata.animation, JsonWriter::single_line,
        [&](SheetFrame frame) { out.write_tuple(frame.cell.x, frame.cell.y, frame.duration_ms); });
    write_collision(out, metadata.collision, metadata.unknown_members);
    out.write_non_default("class", metadata.class_name, "");
    write_properties(out, metadata.properties, destination);
    write_unknown_members(out, metadata.unknown_members);
}

void write_sheet_source(JsonWriter& out, const Sheet& sheet,
                        const DocumentDestination& destination) {
    const SheetSource& source = sheet.source;
    out.write_key("source").write_object(JsonWriter::multiline, [&] {
        out.write_member("path", destination.to_stored_path(source.path));
        out.write_member("checksum", source.checksum);
        out.write_member("tag", source.tag);
        out.write_non_default("tile_size", source.tile_size, {});
        out.write_non_default("columns", source.column_count, 0);
        write_unknown_members(out, get_nested_members(sheet.unknown_members, "source"));
        out.write_array_member("files", source.file_names, JsonWriter::multiline,
                               [&](const std::string& name) { out.write_value(name); });
    });
}

void write_sheet(JsonWriter& out, const Sheet& sheet, const Tileset& tileset,
                 DocumentDestination& destination) {
    out.write_member("id", sheet.id);
    destination.write_image(out, sheet.image);
    out.write_non_default("tile_size", sheet.grid.tile_size, tileset.tile_size);
    out.write_non_default("margin", sheet.grid.margin, {});
    out.write_non_default("spacing", sheet.grid.spacing, 0);
    out.write_member("colour_key", sheet.color_key);
    write_properties(out, sheet.properties, destination);
    write_unknown_members(out, sheet.unknown_members);
    out.switch_to_multiline();
    if (!sheet.source.path.empty()) {
        write_sheet_source(out, sheet, destination);
    }
    out.write_array_member("tiles", sheet.tile_metadata, JsonWriter::multiline,
                           [&](const std::pair<const Point, TileMetadata>& entry) {
                               out.write_object(JsonWriter::single_line, [&] {
                                   out.write_member("sheet", sheet.id);
                                   out.write_member("at", entry.first);
                                   write_tile_metadata(out, entry.second, tileset, destination);
                               });
                           });
}

void write_terrain(JsonWriter& out, const TerrainDefinition& terrain, const Tileset& tileset,
                   const DocumentDestination& destination) {
    out.write_member("id", terrain.id);
    out.write_member("name", terrain.name);
    out.write_non_default("orphaned", terrain.is_orphaned, false);
    out.write_member("colour", terrain.color);
    if (&terrain != &tileset.terrains.front()) {
        out.write_member("over", tileset.terrains[terrain.junior].id);
    }
    out.write_array_member(
        "blocks", terrain.blocks, JsonWriter::single_line, [&](const Block& block) {
            out.write_object(JsonWriter::single_line, [&] {
                out.write_member("sheet", get_sheet_id(tileset, block.sheet));
                out.write_member("origin", block.origin);
                if (block.against) {
                    out.write_member("against", tileset.terrains[*block.against].id);
                }
                write_layout(out.write_key("layout"), block.layout,
                             get_nested_members(block.unknown_members, "layout"));
                write_unknown_members(out, block.unknown_members);
            });
        });
    out.write_array_member("fills", terrain.fills, JsonWriter::single_line,
                           [&](SheetTile tile) { write_sheet_tile(out, tile, tileset); });
    out.write_non_default("collision", collision_names[std::size_t(terrain.collision)],
                          collision_names[0]);
    out.write_non_default("collision_outline", terrain.has_outline_collision, false);
    out.write_member("border_inset", terrain.border_inset);
    write_features(out, terrain, tileset);
    write_properties(out, terrain.properties, destination);
    write_unknown_members(out, terrain.unknown_members);
    if (!terrain.blocks.empty()) {
        // git reports changes to adjacent lines as a conflict, so the brace separates two terrains.
        out.switch_to_multiline();
    }
}

void write_prop(JsonWriter& out, const Prop& prop, const Tileset& tileset) {
    out.write_member("id", prop.id);
    out.write_member("name", prop.name);
    out.write_member("sheet", get_sheet_id(tileset, prop.sheet));
    out.write_member("region", prop.region);
    out.write_member("foot", prop.anchor);
    out.write_member("footprint", prop.footprint);
    write_collision(out, prop.collision, prop.unknown_members);
    write_unknown_members(out, prop.unknown_members);
}

} // namespace

void write_tileset(JsonWriter& out, Tileset tileset, DocumentDestination& destination) {
    assign_missing_ids(tileset);
    out.write_member("name", tileset.name);
    out.write_member("scheme", get_name(tileset.scheme));
    out.write_member("tile_size", tileset.tile_size);
    out.write_non_default("imported_from", destination.to_stored_path(tileset.import_source_path),
                          "");
    out.write_non_default("any_borders", tileset.extra_borders.allow_all, false);
    write_unknown_members(out, tileset.unknown_members);
    out.switch_to_multiline();
    out.write_array_member(
        "terrains", tileset.terrains, JsonWriter::multiline, [&](const TerrainDefinition& terrain) {
            out.write_object(JsonWriter::single_line,
                             [&] { write_terrain(out, terrain, tileset, destination); });
        });

    const auto write_pair = [&](std::pair<Terrain, Terrain> pair) {
        out.write_tuple(tileset.terrains[pair.first].id, tileset.terrains[pair.second].id);
    };
    out.write_array_member("further_borders", tileset.extra_borders.pairs, JsonWriter::multiline,
                           write_pair);
    out.write_array_member("joins", tileset.extra_borders.joins, JsonWriter::multiline, write_pair);
    const UnknownMembers transform_members =
        get_nested_members(tileset.unknown_members, "transforms");
    if (const Transforms& transforms = tileset.transforms;
        transforms != Transforms{} || !transform_members.empty()) {
        out.write_key("transforms").write_object(JsonWriter::single_line, [&] {
            out.write_member("flip_horizontally", transforms.flip_horizontally);
            out.write_member("flip_vertically", transforms.flip_vertically);
            out.write_member("rotate", transforms.rotate);
            out.write_member("prefer_plain", transforms.prefer_untransformed);
            write_unknown_members(out, transform_members);
        });
    }
    out.write_array_member("props", tileset.props, JsonWriter::multiline, [&](const Prop& prop) {
        out.write_object(JsonWriter::single_line, [&] { write_prop(out, prop, tileset); });
    });
    write_properties(out, tileset.properties, destination);
    const auto sheets = tileset.sheets | std::views::filter(std::not_fn(&Sheet::is_orphaned)) |
                        std::ranges::to<std::vector<std::reference_wrapper<const Sheet>>>();
    out.write_array_member("sheets", sheets, JsonWriter::multiline, [&](const Sheet& sheet) {
        out.write_object(JsonWriter::single_line,
                         [&] { write_sheet(out, sheet, tileset, destination); });
    });
}

} // namespace ecotone
