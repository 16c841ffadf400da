#pragma once

#include "tileset/properties.hpp"
#include "tileset/shape.hpp"

namespace ecotone {

// Other editors have no kinds of collision shapes, so a Boolean property marks each kind but solid.

/// Indexed by `ColliderKind`.
inline constexpr std::array<std::string_view, 4> collider_property_names{"", "one_way", "ladder",
                                                                         "passage"};

inline Properties make_kind_properties(ColliderKind kind) {
    return kind == ColliderKind::solid
               ? Properties{}
               : Properties{{std::string(collider_property_names[std::size_t(kind)]), true}};
}

/// Returns the kind that a shape's `properties` mark, and removes the marks.
inline ColliderKind extract_collider_kind(Properties& properties) {
    ColliderKind kind = ColliderKind::solid;
    std::erase_if(properties, [&](const Property& property) {
        const auto name = std::ranges::find(collider_property_names, property.name);
        const bool* is_set = std::get_if<bool>(&property.value);
        if (name == collider_property_names.end() || is_set == nullptr) {
            return false;
        }
        kind = *is_set ? ColliderKind(name - collider_property_names.begin()) : kind;
        return true;
    });
    return kind;
}

} // namespace ecotone
