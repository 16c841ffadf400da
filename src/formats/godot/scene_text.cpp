#include "formats/godot/scene_text.hpp"

#include "core/text.hpp"
#include "formats/quoting.hpp"
#include "map/layer.hpp"

#include <format>

namespace ecotone::godot {

std::string serialize(std::string_view text) {
    return quote_string(text, "\\u{:04x}");
}

std::string serialize(double number) {
    // Without a decimal point or exponent, Godot would parse an integer.
    const std::string text = format_number(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string serialize(Vec vec) {
    return std::format("Vector2({}, {})", vec.x + 0.0, vec.y + 0.0);
}

std::string serialize(Size size) {
    return std::format("Vector2i({}, {})", size.width, size.height);
}

std::string serialize(Color color) {
    return std::format("Color({:g}, {:g}, {:g}, {:g})", color.r / 255.0, color.g / 255.0,
                       color.b / 255.0, color.a / 255.0);
}

std::string serialize(std::span<const Vec> points) {
    std::vector<double> numbers;
    for (const Vec point : points) {
        numbers.insert(numbers.end(), {point.x + 0.0, point.y + 0.0});
    }
    return std::format("PackedVector2Array({:n:.9g})", numbers);
}

std::string serialize(const Property::Value& value, const Path& scene_path) {
    const Overloaded serializer{
        [](const auto& scalar) { return serialize(scalar); },
        [](std::int64_t number) { return std::to_string(number); },
        [](bool flag) { return std::string(flag ? "true" : "false"); },
        [](ObjectValue object) { return std::to_string(object.id); },
        [&](const FileValue& file) {
            return serialize(file.path.empty() ? "" : make_stored_path(file.path, scene_path));
        },
        [&](const Properties& members) {
            std::vector<std::string> entries;
            for (const Property& member : members) {
                entries.push_back(serialize(member.name) + ": " +
                                  serialize(member.value, scene_path));
            }
            return std::format("{{{}}}", join(entries, ", "));
        }};
    return std::visit(serializer, value);
}

int get_variant_type(const Property::Value& value) {
    enum Type { boolean = 1, integer = 2, real = 3, string = 4, color = 20, dictionary = 27 };
    constexpr std::array types{string, integer, real, boolean, color, string, integer, dictionary};
    static_assert(types.size() == std::variant_size_v<Property::Value>);
    return types[value.index()];
}

Section::Section(std::string_view heading) : text_(std::format("\n[{}]\n", heading)) {}

Section& Section::set(std::string_view key, std::string_view value) {
    text_.append(key).append(" = ").append(value).append("\n");
    return *this;
}

std::optional<std::vector<Vec>> to_collision_polygon(const Shape& shape) {
    const bool has_interior = shape.kind == Shape::Kind::polygon ? shape.points.size() >= 3
                                                                 : shape.size.x * shape.size.y != 0;
    return shape.is_closed() && has_interior ? std::optional(shape.compute_outline())
                                             : std::nullopt;
}

std::string format_texture_reference(std::size_t texture_index) {
    return std::format("ExtResource(\"{}\")", texture_index + 1);
}

} // namespace ecotone::godot
