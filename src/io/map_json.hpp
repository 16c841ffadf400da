#pragma once

#include "io/document_io.hpp"
#include "map/map.hpp"

namespace ecotone {

/// Writes the map's members into the currently open JSON object.
void write_map(JsonWriter& out, const Map& map, DocumentDestination& destination);
Map read_map(const JsonReader& root, const DocumentSource& source);

} // namespace ecotone
