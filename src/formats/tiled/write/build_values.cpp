// DocumentBuilder: properties, colors and file references.

#include "formats/tiled/write/document_builder.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

std::string to_argb_hex(Color color) {
    return std::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b);
}

/// Tiled would parse the text before a colon as a URL scheme.
std::string to_file_reference(const std::string& path) {
    const bool looks_like_url = path.find(':') < path.find('/');
    return looks_like_url && path_from_utf8(path).is_relative() ? "./" + path : path;
}

} // namespace

void DocumentBuilder::add_properties(Record& parent, const Properties& properties) const {
    if (dialect_ == Dialect::lua) {
        parent.fields.push_back(build_untyped_property({"properties", properties}));
        return;
    }
    List list;
    for (const Property& property : properties) {
        list.add("property", build_typed_property(property));
    }
    if (!properties.empty()) {
        add_wrapped_list(parent, "properties", std::move(list));
    }
}

Record DocumentBuilder::build_typed_property(const Property& property) const {
    constexpr std::array types{"string", "int",  "float",  "bool",
                               "color",  "file", "object", "class"};
    static_assert(types.size() == std::variant_size_v<Property::Value>);
    Record record;
    record.add("name", property.name).add("type", types[property.value.index()]);
    if (!property.custom_type.empty()) {
        record.add("propertytype", property.custom_type);
    }
    const auto* members = std::get_if<Properties>(&property.value);
    const auto* flag = std::get_if<bool>(&property.value);
    if (dialect_ == Dialect::tmx && members != nullptr) {
        add_properties(record, *members);
    } else if (dialect_ == Dialect::tmx && flag != nullptr) {
        record.add("value", *flag ? "true" : "false");
    } else {
        record.add("value", build_untyped_property(property).value);
    }
    return record;
}

Node DocumentBuilder::build_untyped_property(const Property& property) const {
    using Value = decltype(Node::value);
    const Overloaded to_node_value{
        [](const auto& value) -> Value { return value; },
        // Tiled writes an unset color as an empty string.
        [](Color color) -> Value { return color == Color{} ? "" : to_argb_hex(color); },
        [&](const FileValue& file) -> Value {
            return file.path.empty()
                       ? ""
                       : to_file_reference(make_stored_path(file.path, baked_.get_output_path()));
        },
        [&](ObjectValue object) -> Value {
            return dialect_ == Dialect::lua ? Value(Record().add("id", object.id)) : object.id;
        },
        [&](const Properties& members) -> Value {
            Record record;
            for (const Property& member : members) {
                record.fields.push_back(build_untyped_property(member));
            }
            return record;
        }};
    return {property.name, std::visit(to_node_value, property.value)};
}

void DocumentBuilder::add_color(Record& parent, std::string key, Color color) const {
    if (dialect_ != Dialect::lua) {
        parent.add(std::move(key), color.a == 255 ? to_hex(color) : to_argb_hex(color));
        return;
    }
    List channels;
    channels.add("", color.r).add("", color.g).add("", color.b);
    parent.add(std::move(key), color.a == 255 ? channels : channels.add("", color.a));
}

void DocumentBuilder::add_image(Record& parent, const std::string& file, Size size) const {
    if (dialect_ != Dialect::tmx) {
        parent.add("image", to_file_reference(file))
            .add("imagewidth", size.width)
            .add("imageheight", size.height);
    } else if (!file.empty()) {
        parent.add("image", Record()
                                .add("source", to_file_reference(file))
                                .add("width", size.width)
                                .add("height", size.height));
    }
}

void DocumentBuilder::add_wrapped_list(Record& parent, std::string key, List list) const {
    if (dialect_ != Dialect::tmx) {
        parent.add(std::move(key), std::move(list));
    } else if (!list.items.empty()) {
        parent.add(std::move(key), Record{std::move(list.items)});
    }
}

} // namespace ecotone::tiled
