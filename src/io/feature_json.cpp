#include "io/feature_json.hpp"

#include "core/limits.hpp"

namespace ecotone {
namespace {

/// Indexed by 2 × `is_ceiling` + `is_backing`.
constexpr std::array<std::string_view, 4> slope_surface_names{"floor", "floor-backing", "ceiling",
                                                              "ceiling-backing"};
/// Indexed by `is_mirrored`.
constexpr std::array<std::string_view, 2> solid_side_names{"east", "west"};

} // namespace

void read_features(const JsonReader& node, TerrainDefinition& terrain,
                   const SheetResolver& resolve_sheet) {
    if (const auto role = node.find_member("role")) {
        terrain.role = TerrainRole(role->get_enum_index(terrain_role_names));
    }
    terrain.face.height = node.get_int_or("face_height", 0, 0, limits::max_elevation);
    for (const JsonReader& entry : node.get_items_or_empty("face")) {
        const std::vector<JsonReader> items = entry.get_exact_items(3);
        terrain.face.tiles.push_back({FaceRow(items[0].get_enum_index(face_row_names)),
                                      FaceColumn(items[1].get_enum_index(face_column_names)),
                                      read_sheet_tile(items[2], resolve_sheet)});
    }
    for (const JsonReader& entry : node.get_items_or_empty("slopes")) {
        const std::vector<JsonReader> items = entry.get_exact_items(4);
        const std::size_t surface = items[1].get_enum_index(slope_surface_names);
        terrain.slope_tiles.push_back(
            {{.part = SlopeShape::Part(items[0].get_enum_index(slope_part_names)),
              .is_mirrored = items[2].get_enum_index(solid_side_names) == 1,
              .is_ceiling = surface / 2 == 1,
              .is_backing = surface % 2 == 1},
             read_sheet_tile(items[3], resolve_sheet)});
    }
}

void write_features(JsonWriter& out, const TerrainDefinition& terrain, const Tileset& tileset) {
    out.write_non_default("role", terrain_role_names[std::size_t(terrain.role)],
                          terrain_role_names[0]);
    out.write_non_default("face_height", terrain.face.height, 0);
    out.write_array_member("face", terrain.face.tiles, JsonWriter::single_line,
                           [&](FaceTile entry) {
                               out.write_array(JsonWriter::single_line, [&] {
                                   out.write_value(face_row_names[std::size_t(entry.row)]);
                                   out.write_value(face_column_names[std::size_t(entry.column)]);
                                   write_sheet_tile(out, entry.tile, tileset);
                               });
                           });
    out.write_array_member(
        "slopes", terrain.slope_tiles, JsonWriter::single_line, [&](SlopeTile entry) {
            const auto [part, is_mirrored, is_ceiling, is_backing] = entry.shape;
            out.write_array(JsonWriter::single_line, [&] {
                out.write_value(slope_part_names[std::size_t(part)]);
                out.write_value(slope_surface_names[(is_ceiling ? 2 : 0) + (is_backing ? 1 : 0)]);
                out.write_value(solid_side_names[is_mirrored ? 1 : 0]);
                write_sheet_tile(out, entry.tile, tileset);
            });
        });
}

} // namespace ecotone
