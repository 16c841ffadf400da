#include "io/map_json.hpp"

#include "core/limits.hpp"
#include "io/map_tilesets.hpp"
#include "io/rows.hpp"

#include <format>

namespace ecotone {
namespace {

/// Separators divide a layer's objects into this many ranges of ids. git reports two insertions at
/// one line as a conflict, and ids from two random starts are usually in different ranges.
constexpr int id_range_count = 16;
constexpr ObjectId id_range_size = limits::max_id / 2 / id_range_count;

void write_art(JsonWriter& out, const Object& object, const Tileset& tileset) {
    if (const auto* prop = std::get_if<PropArt>(&object.art)) {
        out.write_member("prop", prop->prop_id);
        out.write_non_default("mirrored", prop->mirrored, false);
    } else if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
        write_sheet_tile(out.write_key("tile"), *tile, tileset);
    } else if (const auto* text = std::get_if<Text>(&object.art)) {
        out.write_member("text", text->content);
        out.write_key("style").write_object(JsonWriter::single_line, [&] {
            for (const auto& [name, value] : text->style) {
                out.write_member(name, value);
            }
        });
    }
}

class MapWriter {
public:
    MapWriter(JsonWriter& out, const Map& map, DocumentDestination& destination)
        : out_(out), map_size_(map.size), destination_(destination),
          tileset_ids_(write_map_tilesets(out, map, destination)) {}

    void write_layers(const std::vector<Layer>& layers) {
        out_.write_array_member("layers", layers, JsonWriter::multiline, [&](const Layer& layer) {
            out_.write_object(JsonWriter::single_line, [&] { write_layer(layer); });
        });
    }

private:
    /// Enforces the load-time memory limit on save, while the map can still be edited.
    void add_grid_bytes(const auto& grid) {
        byte_count_ += std::int64_t(grid.count_unshared_bytes({}));
        check_map_bytes(byte_count_);
    }

    /// The attributes share a line with the id, so a merge cannot give them to another layer.
    void write_layer(const Layer& layer) {
        const LayerStyle default_style;
        out_.write_member("id", layer.id);
        out_.write_member("name", layer.name);
        out_.write_member("kind", layer.get_kind_name());
        out_.write_non_default("class", layer.class_name, "");
        out_.write_non_default("visible", layer.style.visible, default_style.visible);
        out_.write_non_default("locked", layer.style.locked, default_style.locked);
        out_.write_non_default("opacity", layer.style.opacity, default_style.opacity);
        out_.write_non_default("tint", layer.style.tint, default_style.tint);
        out_.write_non_default("offset", layer.style.offset, default_style.offset);
        out_.write_non_default("parallax", layer.style.parallax, default_style.parallax);
        write_properties(out_, layer.properties, destination_);
        write_unknown_members(out_, layer.unknown_members);
        if (const TilesetPtr* tileset = layer.get_tileset()) {
            out_.write_member("tileset", tileset_ids_.at(*tileset));
        }
        std::visit([&](const auto& content) { write_content(layer, content); }, layer.content);
    }

    void write_content(const Layer& layer, const TerrainLayer& content) {
        out_.write_member("seed", content.seed);
        if (content.field.outside_terrain) {
            out_.write_member("outside",
                              content.tileset->terrains[*content.field.outside_terrain].id);
        }
        add_grid_bytes(content.field.points);
        add_grid_bytes(content.pins);
        out_.switch_to_multiline();
        write_rows(out_, {layer.id, map_size_}, content);
    }

    void write_content(const Layer& layer, const TileLayer& content) {
        add_grid_bytes(content.tiles);
        out_.switch_to_multiline();
        write_rows(out_, {layer.id, map_size_}, content);
    }

    void write_content(const Layer& /*layer*/, const Group& group) {
        out_.switch_to_multiline();
        write_layers(group.layers);
    }

    void write_content(const Layer& layer, const ImageLayer& content) {
        if (content.image.get_location().kind != ResourceLocation::Kind::embedded ||
            !content.image.get_image().get_bounds().empty()) {
            out_.write_key("image").write_object(JsonWriter::single_line, [&] {
                destination_.write_image(out_, content.image);
                write_unknown_members(out_, get_nested_members(layer.unknown_members, "image"));
            });
        }
        out_.write_member("colour_key", content.color_key);
        out_.write_non_default("repeat_x", content.repeat_x, false);
        out_.write_non_default("repeat_y", content.repeat_y, false);
        out_.switch_to_multiline();
    }

    void write_content(const Layer& layer, const ObjectLayer& content) {
        out_.write_non_default("sort_by_y", content.sort_by_y, true);
        out_.write_member("colour", content.color);
        out_.switch_to_multiline();
        ObjectRefs objects = content.objects.get_all();
        std::ranges::sort(objects, {}, &Object::id);
        out_.write_key("objects").write_array(JsonWriter::multiline, [&] {
            auto next = objects.begin();
            for (int range = 0; range < id_range_count; ++range) {
                const bool is_last = range == id_range_count - 1;
                for (;
                     next != objects.end() && (is_last || next->get().id / id_range_size == range);
                     ++next) {
                    out_.write_object(JsonWriter::single_line,
                                      [&] { write_object(*next, layer.id, *content.tileset); });
                }
                out_.write_value(LineLabel{layer.id, map_size_}.format(range));
            }
        });
    }

    void write_object(const Object& object, LayerId layer_id, const Tileset& tileset) {
        out_.write_member("id", object.id);
        out_.write_member("layer", layer_id);
        out_.write_non_default("z_index", object.z_index, 0);
        out_.write_non_default("name", object.name, "");
        out_.write_non_default("class", object.class_name, "");
        out_.write_non_default("visible", object.visible, true);
        write_shape(out_, object.shape);
        write_art(out_, object, tileset);
        write_properties(out_, object.properties, destination_);
        write_unknown_members(out_, object.unknown_members);
    }

    JsonWriter& out_;
    Size map_size_;
    DocumentDestination& destination_;
    std::map<TilesetPtr, std::string> tileset_ids_;
    std::int64_t byte_count_ = 0;
};

} // namespace

void write_map(JsonWriter& out, const Map& map, DocumentDestination& destination) {
    out.write_member("size", map.size);
    out.write_member("tile_size", map.tile_size);
    out.write_member("next_layer_id", map.next_layer_id);
    out.write_member("next_object_id", map.next_object_id);
    out.write_member("background", map.background);
    out.write_non_default("class", map.class_name, "");
    out.write_non_default("imported_from", destination.to_stored_path(map.imported_from), "");
    write_properties(out, map.properties, destination);
    write_unknown_members(out, map.unknown_members);
    MapWriter(out, map, destination).write_layers(map.layers);
}

} // namespace ecotone
