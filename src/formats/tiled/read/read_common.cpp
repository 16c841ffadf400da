#include "formats/tiled/read/read_common.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/image/image_file.hpp"
#include "formats/tiled/read/decompressor.hpp"
#include "image/png.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

std::optional<Property::Value> read_property_value(const Element& property,
                                                   Diagnostics& diagnostics) {
    using Int64Limits = std::numeric_limits<std::int64_t>;
    const std::string type = property.get_string("type", "string");
    // Multiline text is stored as element content.
    std::string text = property.get_string("value", property.get_content());
    if (type == "string" || (type == "file" && text.contains("://"))) {
        return text;
    }
    if (type == "int") {
        return text.empty()
                   ? 0
                   : property.get_required_int64("value", Int64Limits::min(), Int64Limits::max());
    }
    if (type == "float") {
        return property.get_double("value", 0, std::numeric_limits<double>::max());
    }
    if (type == "bool") {
        return property.get_bool("value");
    }
    if (type == "color") {
        return property.get_color("value").value_or(Color{});
    }
    if (type == "file") {
        return FileValue{property.get_path("value")};
    }
    if (type == "object") {
        return ObjectValue{property.get_int("value")};
    }
    if (type == "class") {
        Properties members;
        read_properties(property, members, diagnostics);
        return members;
    }
    diagnostics.add(std::format("{} is left out: there is no type \"{}\" here",
                                property.get_description(), type));
    return std::nullopt;
}

std::vector<Vec> read_points(const Element& shape) {
    std::vector<Vec> points;
    const std::string text = shape.get_string("points");
    for (const std::string_view pair : split(text, ' ')) {
        if (pair.empty()) {
            continue;
        }
        const auto parts = split(pair, ',');
        const auto x = parse_number<double>(parts.front());
        const auto y = parse_number<double>(parts.back());
        if (parts.size() != 2 || !x || !y || !(std::hypot(*x, *y) <= 1e9)) {
            shape.throw_error(std::format("\"{:.40}\" is not a point such as 16,-8.5", pair));
        }
        points.push_back({*x, *y});
    }
    return points;
}

Text read_text(const Element& element) {
    Text text{std::string(element.get_content())};
    for (const pugi::xml_attribute attribute : element.get_xml_node().attributes()) {
        text.style[attribute.name()] = attribute.value();
    }
    return text;
}

} // namespace

void read_properties(const Element& parent, Properties& properties, Diagnostics& diagnostics) {
    std::map<std::string, std::size_t> indices_by_name;
    for (const Property& property : properties) {
        indices_by_name.emplace(property.name, indices_by_name.size());
    }
    for (const Element& element : parent.get_list_items("properties", "property")) {
        if (auto value = read_property_value(element, diagnostics)) {
            const auto [it, is_new] =
                indices_by_name.emplace(element.get_string("name"), indices_by_name.size());
            properties.resize(indices_by_name.size());
            properties[it->second] = {it->first, std::move(*value),
                                      element.get_string("propertytype")};
        }
    }
}

SourceObject read_object(const Element& element, SourceObject base, Diagnostics& diagnostics) {
    Object& object = base.object;
    Shape& shape = object.shape;
    object.id = element.get_int("id", 0, 0, limits::max_id);
    object.name = element.get_string("name", object.name);
    object.class_name = element.get_string("class", element.get_string("type", object.class_name));
    object.visible = element.get_bool("visible", object.visible);
    shape.position = element.get_vec("x", "y");
    if (const Vec size = element.get_vec("width", "height"); size != Vec{}) {
        shape.size = size;
    }
    shape.rotation = element.get_double("rotation", shape.rotation);
    if (element.has_attribute("gid")) {
        base.gid = Gid(element.get_required_int64("gid", 0, std::numeric_limits<Gid>::max()));
    }
    read_properties(element, object.properties, diagnostics);

    for (const Element& child : element.get_children()) {
        if (const std::string_view tag = child.get_tag(); tag == "polygon" || tag == "polyline") {
            shape.kind = tag == "polygon" ? Shape::Kind::polygon : Shape::Kind::polyline;
            shape.points = read_points(child);
        } else if (tag == "ellipse" || tag == "point") {
            shape.kind = tag == "point" ? Shape::Kind::point : Shape::Kind::ellipse;
        } else if (tag == "text") {
            object.art = read_text(child);
        } else if (tag != "properties") {
            diagnostics.add(
                std::format("{} is a {}, and becomes a rectangle", element.get_description(), tag));
        }
    }
    if (element.get_double("opacity", 1) != 1) {
        diagnostics.add(std::format("the opacity of {} is left out", element.get_description()));
    }
    return base;
}

LazyImage read_image(const Element& image, ImageFileCache& images) {
    const std::string source = image.get_path("source");
    if (source.empty()) {
        const auto data = image.find_child("data");
        try {
            return data ? LazyImage(decode_png(decode_base64(data->get_content()))) : LazyImage{};
        } catch (const Error& error) {
            image.throw_error(error.what());
        }
    }
    return images.load(source);
}

void report_unknown_children(const Element& parent,
                             std::initializer_list<std::string_view> known_tags,
                             Diagnostics& diagnostics) {
    for (const Element& child : parent.get_children()) {
        if (child.get_tag() != "properties" &&
            std::ranges::count(known_tags, child.get_tag()) == 0) {
            diagnostics.add(std::format("the unknown {} in {} is left out", child.get_description(),
                                        parent.get_description()));
        }
    }
}

} // namespace ecotone::tiled
