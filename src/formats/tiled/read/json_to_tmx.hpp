#pragma once

#include <pugixml.hpp>
#include <string_view>

namespace ecotone::tiled {

/// Converts a JSON map, tileset or template to the equivalent TMX tree, so that one reader handles
/// both formats.
void convert_json_to_tmx(std::string_view text, pugi::xml_document& tree);

} // namespace ecotone::tiled
