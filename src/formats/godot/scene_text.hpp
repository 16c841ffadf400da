#pragma once

// Serialization of values and sections in Godot 4's text scene format.

#include "io/paths.hpp"
#include "tileset/properties.hpp"
#include "tileset/shape.hpp"

#include <span>

namespace ecotone::godot {

std::string serialize(std::string_view text);
std::string serialize(double number);
std::string serialize(Vec vec);
std::string serialize(Size size);
std::string serialize(Color color);
std::string serialize(std::span<const Vec> points);
/// File paths are written relative to the directory of `scene_path`, and object references as ids.
std::string serialize(const Property::Value& value, const Path& scene_path);

/// Returns the `Variant::Type` number that `value` is serialized as.
int get_variant_type(const Property::Value& value);

/// A bracketed heading followed by its properties.
class Section {
public:
    explicit Section(std::string_view heading);

    /// `value` must already be serialized.
    Section& set(std::string_view key, std::string_view value);
    const std::string& get_text() const { return text_; }

private:
    std::string text_;
};

/// Returns the outline of `shape` if it is closed and has an interior, as Godot requires for
/// collision.
std::optional<std::vector<Vec>> to_collision_polygon(const Shape& shape);

/// Textures are indexed with the baked sheets first, then the image layers.
std::string format_texture_reference(std::size_t texture_index);

} // namespace ecotone::godot
