#include "formats/tiled/read/json_to_tmx.hpp"

#include "core/text.hpp"
#include "io/json_reader.hpp"

#include <format>
#include <nlohmann/json.hpp>

namespace ecotone::tiled {
namespace {

using XmlNode = pugi::xml_node;

/// Maps a JSON array to TMX elements, with an optional wrapper element.
struct ListMapping {
    std::string_view member;
    const char* item_tag;
    const char* wrapper_tag = nullptr;
};

constexpr std::array list_mappings{ListMapping{"tilesets", "tileset"},
                                   ListMapping{"objects", "object"},
                                   ListMapping{"tiles", "tile"},
                                   ListMapping{"animation", "frame", "animation"},
                                   ListMapping{"terrains", "terrain", "terraintypes"},
                                   ListMapping{"wangsets", "wangset", "wangsets"},
                                   ListMapping{"colors", "wangcolor"},
                                   ListMapping{"cornercolors", "wangcornercolor"},
                                   ListMapping{"edgecolors", "wangedgecolor"},
                                   ListMapping{"wangtiles", "wangtile"}};

std::string to_attribute_string(const nlohmann::json& value) {
    return value.is_string()         ? value.get<std::string>()
           : value.is_boolean()      ? (value.get<bool>() ? "1" : "0")
           : value.is_number_float() ? std::format("{}", value.get<double>())
           : value.is_null()         ? ""
                                     : value.dump();
}

std::string join_list_items(const JsonReader& list) {
    std::string text;
    for (const nlohmann::json& item : list.get_raw_json()) {
        if (item.is_number_unsigned()) {
            text += std::to_string(item.get<std::uint64_t>());
        } else {
            text += to_attribute_string(item);
        }
        text += ',';
    }
    text.resize(text.size() - (text.empty() ? 0 : 1));
    return text;
}

void set_attribute(XmlNode element, const std::string& name, const std::string& value) {
    element.append_attribute(name.c_str()) = value.c_str();
}

/// Members of a class property have no declared type.
std::string infer_property_type(const JsonReader& value) {
    return value.is_object()                          ? "class"
           : value.is_bool()                          ? "bool"
           : value.get_raw_json().is_number_integer() ? "int"
           : value.is_number()                        ? "float"
                                                      : "string";
}

void add_properties(XmlNode parent, const JsonReader& properties,
                    const std::optional<JsonReader>& types = {});

void add_value(XmlNode property, const JsonReader& value) {
    if (value.is_object()) {
        add_properties(property, value);
    } else {
        set_attribute(property, "value", to_attribute_string(value.get_raw_json()));
    }
}

/// Before Tiled 1.2, and still inside a class, `properties` is an object instead of an array.
void add_properties(XmlNode parent, const JsonReader& properties,
                    const std::optional<JsonReader>& types) {
    XmlNode list = parent.append_child("properties");
    const auto add_property = [&](const std::string& name, const std::string& type) {
        const XmlNode property = list.append_child("property");
        set_attribute(property, "name", name);
        set_attribute(property, "type", type);
        return property;
    };
    if (properties.is_object()) {
        for (const auto& [name, value] : properties.get_members()) {
            const std::string inferred_type =
                value.is_array() ? "list" : infer_property_type(value);
            add_value(add_property(name, types ? types->get_string_or(name, inferred_type)
                                               : inferred_type),
                      value);
        }
        return;
    }
    for (const JsonReader& entry : properties.get_items()) {
        const XmlNode property =
            add_property(entry["name"].get_string(),
                         entry.get_string_or("type", infer_property_type(entry["value"])));
        set_attribute(property, "propertytype", entry.get_string_or("propertytype"));
        add_value(property, entry["value"]);
    }
}

void convert_json_object(const JsonReader& object, XmlNode element);

void add_layer_data(const JsonReader& layer, XmlNode element) {
    const auto add_cells = [](XmlNode container, const JsonReader& cells) {
        container.text() = (cells.is_array() ? join_list_items(cells) : cells.get_string()).c_str();
    };
    XmlNode data = element.append_child("data");
    set_attribute(data, "encoding", layer.get_string_or("encoding", "csv"));
    set_attribute(data, "compression", layer.get_string_or("compression"));
    if (const auto cells = layer.find_member("data"); cells && !cells->is_null()) {
        add_cells(data, *cells);
    }
    for (const JsonReader& chunk : layer.get_items_or_empty("chunks")) {
        const XmlNode chunk_element = data.append_child("chunk");
        convert_json_object(chunk, chunk_element);
        add_cells(chunk_element, chunk["data"]);
    }
}

void add_layers(const JsonReader& layers, XmlNode parent) {
    for (const JsonReader& layer : layers.get_items()) {
        const std::string type = fold_case(trim_whitespace(layer["type"].get_string()));
        const XmlNode element = parent.append_child(type == "tilelayer" ? "layer" : type.c_str());
        convert_json_object(layer, element);
        if (type == "tilelayer") {
            add_layer_data(layer, element);
        }
    }
}

void add_list(const JsonReader& list, const ListMapping& mapping, XmlNode parent) {
    XmlNode container =
        mapping.wrapper_tag != nullptr ? parent.append_child(mapping.wrapper_tag) : parent;
    if (list.is_array()) {
        for (const JsonReader& item : list.get_items()) {
            convert_json_object(item, container.append_child(mapping.item_tag));
        }
        return;
    }
    // Before Tiled 1.2, tiles are an object keyed by id.
    for (const auto& [id, item] : list.get_members()) {
        const XmlNode element = container.append_child(mapping.item_tag);
        set_attribute(element, "id", id);
        convert_json_object(item, element);
    }
}

void add_legacy_tile_properties(const JsonReader& tileset, XmlNode element) {
    const auto types = tileset.find_member("tilepropertytypes");
    for (const auto& [id, properties] : tileset["tileproperties"].get_members()) {
        const XmlNode tile = element.append_child("tile");
        set_attribute(tile, "id", id);
        add_properties(tile, properties, types ? types->find_member(id) : std::nullopt);
    }
}

void add_points(const JsonReader& points, XmlNode shape) {
    std::string text;
    for (const JsonReader& point : points.get_items()) {
        text += std::format("{},{} ", point["x"].get_double(), point["y"].get_double());
    }
    set_attribute(shape, "points", text);
}

void add_scalar_member(const JsonReader& object, const std::string& name, const JsonReader& value,
                       XmlNode element) {
    if (name == "image") {
        const XmlNode image = element.append_child("image");
        set_attribute(image, "source", value.get_string());
        set_attribute(image, "trans", object.get_string_or("transparentcolor"));
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
        if (value.get_bool()) {
            element.append_child(name.c_str());
        }
    } else if (name == "text") {
        element.text() = value.get_string().c_str();
    } else {
        set_attribute(element, name, to_attribute_string(value.get_raw_json()));
    }
}

void convert_json_object(const JsonReader& object, XmlNode element) {
    for (const auto& [name, value] : object.get_members()) {
        if (value.is_null() || name == "data" || name == "chunks" ||
            name.ends_with("propertytypes")) {
            continue;
        }
        if (const auto* mapping = std::ranges::find(list_mappings, name, &ListMapping::member);
            mapping != list_mappings.end()) {
            add_list(value, *mapping, element);
        } else if (name == "layers") {
            add_layers(value, element);
        } else if (name == "properties") {
            add_properties(element, value, object.find_member("propertytypes"));
        } else if (name == "tileproperties") {
            add_legacy_tile_properties(object, element);
        } else if (name == "polygon" || name == "polyline") {
            add_points(value, element.append_child(name.c_str()));
        } else if (value.is_object()) {
            convert_json_object(value, element.append_child(name.c_str()));
        } else if (value.is_array()) {
            set_attribute(element, name, join_list_items(value));
        } else {
            add_scalar_member(object, name, value, element);
        }
    }
}

/// Files from before Tiled 1.0 have no "type" member.
const char* detect_root_tag(const JsonReader& root) {
    const auto has_member = [&](std::string_view name) {
        return root.is_object() && root.find_member(name);
    };
    return has_member("layers") && has_member("tilewidth") ? "map"
           : has_member("tilewidth")                       ? "tileset"
           : has_member("object")                          ? "template"
                                                           : nullptr;
}

} // namespace

void convert_json_to_tmx(std::string_view text, pugi::xml_document& tree) {
    const JsonReader root = JsonReader::parse(text);
    if (const char* tag = detect_root_tag(root)) {
        convert_json_object(root, tree.append_child(tag));
    }
}

} // namespace ecotone::tiled
