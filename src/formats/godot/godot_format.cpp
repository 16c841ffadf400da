#include "formats/godot/godot_format.hpp"

#include "formats/godot/scene_nodes.hpp"
#include "formats/godot/tile_set.hpp"
#include "formats/text_table.hpp"

#include <format>

namespace ecotone::godot {
namespace {

/// Formats each number as two little-endian bytes, each preceded by a comma.
std::string format_uint16_bytes(std::initializer_list<int> numbers) {
    std::string text;
    for (const int number : numbers) {
        text += std::format(",{},{}", number & 0xFF, number >> 8);
    }
    return text;
}

/// Layout: a version, then per cell x, y, source id, atlas coordinates and flips.
void write_tile_data(BakedMap& baked, const Layer& layer, StagedFile& file) {
    constexpr int first_flip_bit = 12;
    TextTable<40> tiles;
    for (const std::optional<BakedTileRef>& tile : baked.get_tile_refs(layer)) {
        const Point cell =
            tile ? get_atlas_cell(baked.get_sheets()[tile->sheet_index], tile->tile_index)
                 : Point{};
        tiles.add(tile ? format_uint16_bytes({tile->sheet_index, cell.x, cell.y,
                                              int(tile->flips.to_bits()) << first_flip_bit})
                       : "");
    }
    const auto [width, height] = baked.get_map().size;
    TextTable<16> coordinates;
    for (int number = 0; number < std::max(width, height); ++number) {
        coordinates.add(format_uint16_bytes({number}));
    }

    file.write("tile_map_data = PackedByteArray(0,0");
    std::string line(width * (2 * coordinates.stride + tiles.stride), '\0');
    baked.for_each_row(layer, [&](int y, std::span<const TileId> row) {
        char* end = line.data();
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (!tiles.is_empty(row[x])) {
                end = tiles.write(row[x], coordinates.write(y, coordinates.write(x, end)));
            }
        }
        file.write({line.data(), end});
    });
    file.write(")\n");
}

void write_scene(const Map& map, const ExportContext& context) {
    BakedMap baked(map, context);
    StagedFile& file = context.file;
    const PackedScene scene = build_scene(baked);
    file.write(std::format("[gd_scene load_steps={} format=3]\n",
                           scene.textures.size() + scene.resources.size() + 1));
    for (int id = 1; const std::string& texture : scene.textures) {
        file.write(Section(std::format(R"(ext_resource type="Texture2D" path={} id="{}")",
                                       serialize(texture), id++))
                       .get_text());
    }
    for (const Section& resource : scene.resources) {
        file.write(resource.get_text());
    }
    for (const SceneNode& node : scene.nodes) {
        file.write(node.section.get_text());
        if (node.tile_layer != nullptr) {
            write_tile_data(baked, *node.tile_layer, file);
        }
    }
}

} // namespace

MapFormat make_scene_format() {
    return {.name = "Godot scene",
            .extensions = {".tscn"},
            .capabilities = {.defines_tilesets = true,
                             .writes_properties = true,
                             .supports_extrusion = true},
            .write = write_scene};
}

} // namespace ecotone::godot
