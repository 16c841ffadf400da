#include "io/document_io.hpp"

#include "core/limits.hpp"
#include "image/png.hpp"
#include "io/png_references.hpp"

#include <algorithm>
#include <format>

namespace ecotone {
namespace {

/// In the order of Property::Value's alternatives.
constexpr std::array<std::string_view, 8> property_types{"text",   "integer", "number", "flag",
                                                         "colour", "file",    "object", "class"};
constexpr std::array<std::string_view, 5> shape_names{"point", "rectangle", "ellipse", "polyline",
                                                      "polygon"};

Property::Value read_property_value(const JsonReader& node, const DocumentSource& source) {
    using IntegerLimits = std::numeric_limits<std::int64_t>;
    using DoubleLimits = std::numeric_limits<double>;
    const std::string_view type = property_types[node["type"].get_enum_index(property_types)];
    if (type == "class") {
        return read_properties(node, source);
    }
    const JsonReader value = node["value"];
    return type == "integer"
               ? Property::Value(value.get_int64(IntegerLimits::min(), IntegerLimits::max()))
           : type == "number"
               ? Property::Value(value.get_double(DoubleLimits::lowest(), DoubleLimits::max()))
           : type == "flag"   ? Property::Value(value.get_bool())
           : type == "colour" ? Property::Value(value.get_color())
           : type == "file"   ? FileValue{source.resolve_path(value.get_string())}
           : type == "object" ? ObjectValue{value.get_int(0, std::numeric_limits<int>::max())}
                              : Property::Value(value.get_string());
}

template <class Value>
void write_property_value(JsonWriter& out, const Value& value,
                          const DocumentDestination& destination) {
    if constexpr (std::same_as<Value, Properties>) {
        write_properties(out, value, destination);
    } else if constexpr (std::same_as<Value, FileValue>) {
        out.write_member("value", destination.to_stored_path(value.path));
    } else if constexpr (std::same_as<Value, ObjectValue>) {
        out.write_member("value", value.id);
    } else {
        out.write_member("value", value);
    }
}

} // namespace

std::string DocumentSource::resolve_path(std::string_view stored_path) const {
    return resolve_stored_path(stored_path, file,
                               version == 1 ? ParentDirectory::physical : ParentDirectory::lexical);
}

ResourceLocation DocumentSource::read_location(const JsonReader& node) const {
    if (const auto name = node.find_member("built_in")) {
        return {ResourceLocation::Kind::built_in, name->get_string()};
    }
    const std::string stored_path = node["file"].get_string();
    return is_built_in ? ResourceLocation{ResourceLocation::Kind::built_in, stored_path}
                       : ResourceLocation{ResourceLocation::Kind::file, resolve_path(stored_path)};
}

LazyImage DocumentSource::read_image(const JsonReader& node) const {
    return image_cache->get_image(read_location(node));
}

void DocumentDestination::write_location(JsonWriter& out, const ResourceLocation& location) const {
    if (location.kind == ResourceLocation::Kind::built_in) {
        out.write_member("built_in", location.name);
    } else {
        out.write_member("file", to_stored_path(location.name));
    }
}

void DocumentDestination::write_image(JsonWriter& out, const LazyImage& image) {
    if (image.get_location().kind != ResourceLocation::Kind::embedded) {
        write_location(out, image.get_location());
        return;
    }
    std::string& sidecar = sidecars_[&image.get_image()];
    const std::string png_bytes = sidecar.empty() ? encode_png(image.get_image()) : "";
    while (sidecar.empty()) {
        const Path sidecar_path = follow_file_symlink(file_).replace_extension(
            ++last_suffix_number_ == 1 ? ".sheet.png"
                                       : std::format(".sheet{}.png", last_suffix_number_));
        const FileStamp stamp = FileStamp::from_file(sidecar_path);
        if (can_write_sidecar(sidecar_path, png_bytes)) {
            // A parallel command may choose the same name.
            transaction_.require_unchanged(sidecar_path, stamp);
            sidecar = to_absolute_utf8(sidecar_path);
            transaction_.add_file(sidecar_path, png_bytes);
        }
    }
    write_location(out, {ResourceLocation::Kind::file, sidecar});
}

bool DocumentDestination::can_write_sidecar(const Path& sidecar_path,
                                            std::string_view png_bytes) const {
    std::error_code ignored_error;
    const auto is_sidecar = [&](const std::string& file) {
        return is_same_file(path_from_utf8(file), sidecar_path);
    };
    if (std::ranges::any_of(referenced_files_, is_sidecar) ||
        std::ranges::contains(transaction_.get_targets(), sidecar_path)) {
        return false;
    }
    if (!is_regular_file(sidecar_path, ignored_error)) {
        return !exists(symlink_status(sidecar_path, ignored_error));
    }
    return read_file(sidecar_path) == png_bytes ||
           (std::ranges::any_of(replaceable_files_, is_sidecar) &&
            !PngReferences::from_siblings(file_).find_document(sidecar_path));
}

void write_header(JsonWriter& out, std::string_view format) {
    out.write_member("format", format);
    out.write_member("version", format_version);
}

JsonReader DocumentSource::parse_document(std::string_view text, std::string_view format,
                                          std::string_view document_type) {
    JsonReader root = JsonReader::parse(text);
    if (!root.is_object() || root.get_string_or("format") != format) {
        throw Error(std::format(R"(is not an Ecotone {}: it has no "format": "{}")", document_type,
                                format));
    }
    version = root["version"].get_int(1, std::numeric_limits<int>::max());
    if (version > format_version) {
        throw Error(
            std::format("was saved by a newer Ecotone, in format version {}; this one reads "
                        "up to version {}, so update it",
                        version, format_version));
    }
    if (version > 1) {
        JsonReader::check_no_duplicate_members(text);
    }
    return root;
}

std::string read_id(const JsonReader& node) {
    return node.is_number() ? std::to_string(node.get_int(0, limits::max_id)) : node.get_string();
}

void write_properties(JsonWriter& out, const Properties& properties,
                      const DocumentDestination& destination) {
    out.write_array_member(
        "properties", properties, JsonWriter::multiline, [&](const Property& property) {
            out.write_object(JsonWriter::single_line, [&] {
                out.write_member("name", property.name);
                out.write_member("type", property_types[property.value.index()]);
                out.write_non_default("custom_type", property.custom_type, "");
                std::visit(
                    [&](const auto& value) { write_property_value(out, value, destination); },
                    property.value);
                write_unknown_members(out, property.unknown_members);
            });
        });
}

Properties read_properties(const JsonReader& parent, const DocumentSource& source) {
    Properties properties;
    for (const JsonReader& node : parent.get_items_or_empty("properties")) {
        properties.push_back(
            {node["name"].get_string(), read_property_value(node, source),
             node.get_string_or("custom_type"),
             read_unknown_members(node, {"name", "type", "custom_type", "value", "properties"})});
    }
    return properties;
}

void write_shape(JsonWriter& out, const Shape& shape) {
    out.write_member("shape", shape_names[std::size_t(shape.kind)]);
    out.write_member("at", shape.position);
    out.write_non_default("size", shape.size, {});
    out.write_array_member("points", shape.points, JsonWriter::single_line,
                           [&](Vec point) { out.write_value(point); });
    out.write_non_default("rotation", shape.rotation, 0);
}

Shape read_shape(const JsonReader& node) {
    Shape shape{Shape::Kind(node["shape"].get_enum_index(shape_names)), node["at"].get_vec(),
                node.get_vec_or("size")};
    for (const JsonReader& point : node.get_items_or_empty("points")) {
        shape.points.push_back(point.get_vec());
    }
    shape.rotation = node.get_double_or("rotation", 0);
    return shape;
}

std::string get_sheet_id(const Tileset& tileset, int sheet_index) {
    return sheet_index < std::ssize(tileset.sheets) ? tileset.sheets[sheet_index].id
                                                    : std::format("missing-{}", sheet_index);
}

void write_sheet_tile(JsonWriter& out, SheetTile tile, const Tileset& tileset) {
    if (!tile.has_art()) {
        out.write_raw("null");
    } else if (tile.flip_bits == 0) {
        out.write_tuple(get_sheet_id(tileset, tile.sheet), tile.column, tile.row);
    } else {
        out.write_tuple(get_sheet_id(tileset, tile.sheet), tile.column, tile.row,
                        flip_names[tile.flip_bits]);
    }
}

SheetTile read_sheet_tile(const JsonReader& node, const SheetResolver& resolve_sheet) {
    if (node.is_null()) {
        return SheetTile::make_hole();
    }
    const auto parts = node.get_items(4);
    if (parts.size() < 3) {
        node.throw_error("must be [sheet, column, row]");
    }
    return SheetTile::from_cell(
        resolve_sheet(parts[0]),
        {parts[1].get_int(0, limits::max_sheet_side), parts[2].get_int(0, limits::max_sheet_side)},
        Flips::from_bits(parts.size() == 4 ? unsigned(parts[3].get_enum_index(flip_names)) : 0));
}

} // namespace ecotone
