#pragma once

#include "image/color.hpp"

#include <string>
#include <variant>
#include <vector>

namespace ecotone {

using ObjectId = int;

/// JSON members that this version does not know, as (name, JSON text). They are saved unchanged.
using UnknownMembers = std::vector<std::pair<std::string, std::string>>;

struct FileValue {
    /// Absolute, in UTF-8; empty for no file.
    std::string path;
    friend bool operator==(const FileValue&, const FileValue&) = default;
};

struct ObjectValue {
    /// 0 for no object.
    ObjectId id = 0;
    friend bool operator==(ObjectValue, ObjectValue) = default;
};

struct Property;
using Properties = std::vector<Property>;

/// A custom property of a map, layer, object, terrain or tile, for use by the game.
struct Property {
    /// Nested properties are the members of a Tiled class.
    using Value = std::variant<std::string, std::int64_t, double, bool, Color, FileValue,
                               ObjectValue, Properties>;

    std::string name;
    Value value{};
    /// The name of the Tiled custom enum or class, or empty.
    std::string custom_type{};
    UnknownMembers unknown_members{};

    friend bool operator==(const Property&, const Property&) = default;
};

/// An estimate of the memory that `properties` own.
std::size_t count_bytes(const Properties& properties);

} // namespace ecotone
