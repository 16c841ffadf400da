#include "tileset/properties.hpp"

namespace ecotone {

std::size_t count_bytes(const Properties& properties) {
    std::size_t byte_count = properties.capacity() * sizeof(Property);
    for (const Property& property : properties) {
        byte_count += property.name.size() + property.custom_type.size();
        if (const auto* text = std::get_if<std::string>(&property.value)) {
            byte_count += text->size();
        } else if (const auto* members = std::get_if<Properties>(&property.value)) {
            byte_count += count_bytes(*members);
        }
    }
    return byte_count;
}

} // namespace ecotone
