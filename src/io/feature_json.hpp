#pragma once

#include "io/document_io.hpp"

namespace ecotone {

/// Reads the members "role", "face_height", "face" and "slopes" of a terrain's `node`.
void read_features(const JsonReader& node, TerrainDefinition& terrain,
                   const SheetResolver& resolve_sheet);
/// Writes them into the currently open JSON object.
void write_features(JsonWriter& out, const TerrainDefinition& terrain, const Tileset& tileset);

} // namespace ecotone
