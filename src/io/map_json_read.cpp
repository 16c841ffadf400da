#include "io/map_json.hpp"

#include "core/limits.hpp"
#include "io/rows.hpp"
#include "io/version_1.hpp"
#include "map/ids.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

using limits::max_id;

Object read_object(const JsonReader& node, const DocumentSource& source, StoredTileset& tileset) {
    Object object{.id = node.get_int_or("id", 0, 1, max_id),
                  .name = node.get_string_or("name"),
                  .class_name = node.get_string_or("class"),
                  .visible = node.get_bool_or("visible", true),
                  .shape = read_shape(node),
                  .properties = read_properties(node, source),
                  .z_index = node.get_int_or("z_index", 0, -max_id, max_id),
                  .unknown_members = read_unknown_members(
                      node, {"id", "layer", "shape", "at", "prop", "size", "name", "class",
                             "visible", "z_index", "points", "rotation", "mirrored", "tile", "text",
                             "style", "properties"})};
    if (const auto prop = node.find_member("prop")) {
        object.art = PropArt{prop->get_string(), node.get_bool_or("mirrored", false)};
    } else if (const auto tile = node.find_member("tile")) {
        object.art = read_sheet_tile(
            *tile, [&](const JsonReader& sheet) { return tileset.resolve_sheet(read_id(sheet)); });
    } else if (const auto content = node.find_member("text")) {
        Text text{content->get_string()};
        for (const auto& [name, value] : node["style"].get_members()) {
            text.style[name] = value.get_string();
        }
        object.art = std::move(text);
    }
    return object;
}

LayerStyle read_layer_style(const JsonReader& node) {
    return {node.get_bool_or("visible", true),
            node.get_bool_or("locked", false),
            node.get_double_or("opacity", 1, 0, 1),
            node.find_color("tint").value_or(white),
            node.get_vec_or("offset"),
            node.get_vec_or("parallax", {1, 1})};
}

UnknownMembers read_unknown_layer_members(const JsonReader& node) {
    UnknownMembers members =
        read_unknown_members(node, {"id",         "name",      "kind",   "class",      "visible",
                                    "locked",     "opacity",   "tint",   "offset",     "parallax",
                                    "properties", "tileset",   "seed",   "outside",    "rows",
                                    "pins",       "palette",   "image",  "colour_key", "repeat_x",
                                    "repeat_y",   "sort_by_y", "colour", "objects",    "layers"});
    if (const auto image = node.find_member("image"); image && image->is_object()) {
        add_nested_members(members, "image", read_unknown_members(*image, {"file", "built_in"}));
    }
    return members;
}

void collect_object_references(const Properties& properties, std::set<ObjectId>& ids) {
    for (const Property& property : properties) {
        if (const auto* reference = std::get_if<ObjectValue>(&property.value)) {
            ids.insert(reference->id);
        } else if (const auto* members = std::get_if<Properties>(&property.value)) {
            collect_object_references(*members, ids);
        }
    }
}

/// Reads layers using the tilesets as they are stored in the map file.
class LayerReader {
public:
    LayerReader(Map& map, StoredTilesets& tilesets, const DocumentSource& source)
        : map_(map), tilesets_(tilesets), source_(source) {}

    void read(const JsonReader& root) {
        map_.layers = read_layers(root);
        std::vector<int*> layer_ids;
        std::vector<EncodedGrids> grids;
        map_.for_each_layer([&](Layer& layer) {
            const JsonReader& node = nodes_[layer_ids.size()];
            layer_ids.push_back(&layer.id);
            grids.push_back(read_grids(node, layer));
            read_objects(node, layer);
        });
        store_objects();
        make_ids_unique(layer_ids, map_.next_layer_id);
        decode_grids(map_, grids);
    }

private:
    struct PendingObject {
        Layer* layer;
        Object object;
    };

    std::vector<Layer> read_layers(const JsonReader& parent) {
        std::vector<Layer> layers;
        for (const JsonReader& node :
             parent.get_items_or_empty("layers", limits::max_layer_count)) {
            if (nodes_.size() == limits::max_layer_count) {
                node.throw_error(
                    std::format("a map has at most {} layers", limits::max_layer_count));
            }
            nodes_.push_back(node);
            layers.push_back({node.get_int_or("id", 0, 1, max_id), node.get_string_or("name"),
                              read_content(node), read_layer_style(node),
                              node.get_string_or("class"), read_properties(node, source_),
                              read_unknown_layer_members(node)});
        }
        return layers;
    }

    StoredTileset& get_stored_tileset(const JsonReader& layer_node) const {
        const JsonReader node = layer_node["tileset"];
        const std::string id = read_id(node);
        if (!tilesets_.contains(id)) {
            try {
                tilesets_.emplace(id, load_unlisted_tileset(id, source_, map_));
            } catch (const Error& error) {
                node.throw_error(std::format(R"(no entry of "tilesets" has the id "{}", and {})",
                                             id, error.what()));
            }
        }
        return tilesets_.at(id);
    }

    Layer::Content read_content(const JsonReader& node) {
        const auto kind = LayerKind(node["kind"].get_enum_index(layer_kind_names));
        if (kind == LayerKind::group) {
            return Group{read_layers(node)};
        }
        if (kind == LayerKind::image) {
            const auto image = node.find_member("image");
            return ImageLayer{image ? source_.read_image(*image) : LazyImage{},
                              node.find_color("colour_key"), node.get_bool_or("repeat_x", false),
                              node.get_bool_or("repeat_y", false)};
        }
        StoredTileset& stored_tileset = get_stored_tileset(node);
        const TilesetPtr tileset = stored_tileset.get_tileset();
        if (kind == LayerKind::tile) {
            return TileLayer{tileset, TileGrid(map_.size)};
        }
        if (kind == LayerKind::object) {
            return ObjectLayer{
                tileset, {}, node.get_bool_or("sort_by_y", true), node.find_color("colour")};
        }
        TerrainLayer layer = kind == LayerKind::path
                                 ? TerrainLayer::make_path_layer(tileset, map_.size)
                                 : TerrainLayer::make_filled(tileset, map_.size);
        layer.seed =
            std::uint32_t(node["seed"].get_int64(0, std::numeric_limits<std::uint32_t>::max()));
        if (const auto outside = node.find_member("outside")) {
            layer.field.outside_terrain = stored_tileset.resolve_terrain(read_id(*outside));
        }
        return layer;
    }

    EncodedGrids read_grids(const JsonReader& node, const Layer& layer) const {
        if (layer.as<TerrainLayer>() == nullptr && layer.as<TileLayer>() == nullptr) {
            return {};
        }
        const auto read_layer_rows = source_.version == 1 ? version_1::read_rows : read_rows;
        return read_layer_rows(node, layer, map_.size, get_stored_tileset(node));
    }

    void read_objects(const JsonReader& layer_node, Layer& layer) {
        if (layer.as<ObjectLayer>() == nullptr) {
            return;
        }
        StoredTileset& tileset = get_stored_tileset(layer_node);
        for (const JsonReader& node : layer_node.get_items_or_empty("objects")) {
            if (node.is_string()) {
                LineLabel{layer.id, map_.size}.parse(node);
                continue;
            }
            if (const LayerId id =
                    source_.version == 1 ? layer.id : node.get_int_or("layer", layer.id, 1, max_id);
                id != layer.id) {
                node.throw_error(
                    std::format("belongs to layer {}, but is listed in layer {}", id, layer.id));
            }
            objects_.push_back({&layer, read_object(node, source_, tileset)});
        }
    }

    /// A repeated id can be replaced only if no property refers to it.
    void check_references_are_unambiguous() const {
        std::set<ObjectId> referenced_ids;
        collect_object_references(map_.properties, referenced_ids);
        map_.for_each_layer([&](const Layer& layer) {
            collect_object_references(layer.properties, referenced_ids);
        });
        for (const PendingObject& pending : objects_) {
            collect_object_references(pending.object.properties, referenced_ids);
        }
        referenced_ids.erase(0);
        std::map<ObjectId, const Layer*> first_layers;
        for (const auto& [layer, object] : objects_) {
            if (referenced_ids.contains(object.id) &&
                !first_layers.emplace(object.id, layer).second) {
                throw Error(std::format(
                    R"(objects in the layers "{}" and "{}" both have the id {}, to which a )"
                    "property refers; change the id of one, and the references to it",
                    first_layers[object.id]->name, layer->name, object.id));
            }
        }
    }

    void store_objects() {
        if (source_.version > 1) {
            check_references_are_unambiguous();
        }
        std::vector<int*> ids;
        ids.reserve(objects_.size());
        for (PendingObject& pending : objects_) {
            ids.push_back(&pending.object.id);
        }
        ObjectId next_id = map_.next_object_id;
        make_ids_unique(ids, next_id);
        for (auto& [layer, object] : objects_) {
            ObjectStore& store = layer->as<ObjectLayer>()->objects;
            if (source_.version == 1) {
                version_1::add_object(store, std::move(object));
            } else {
                store.set(std::move(object));
            }
        }
    }

    Map& map_;
    StoredTilesets& tilesets_;
    const DocumentSource& source_;
    /// In the order of `Map::flatten_layers`.
    std::vector<JsonReader> nodes_;
    std::vector<PendingObject> objects_;
};

} // namespace

Map read_map(const JsonReader& root, const DocumentSource& source) {
    Map map{.size = root["size"].get_size(1, limits::max_map_side),
            .tile_size = root["tile_size"].get_size(limits::min_tile_size, limits::max_tile_size),
            .next_layer_id = root.get_int_or("next_layer_id", 1, 1, max_id),
            .next_object_id = root.get_int_or("next_object_id", 1, 1, max_id),
            .background = root.find_color("background"),
            .class_name = root.get_string_or("class"),
            .properties = read_properties(root, source),
            .imported_from = source.resolve_path(root.get_string_or("imported_from")),
            .unknown_members = read_unknown_members(root, {"format", "version", "size", "tile_size",
                                                           "next_layer_id", "next_object_id",
                                                           "background", "class", "properties",
                                                           "imported_from", "tilesets", "layers"})};
    StoredTilesets tilesets = read_map_tilesets(root, source, map);
    LayerReader(map, tilesets, source).read(root);
    for (StoredTileset& tileset : std::views::values(tilesets)) {
        tileset.bind_layers(map);
    }
    return map;
}

} // namespace ecotone
