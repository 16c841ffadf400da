#pragma once

#include "io/document_io.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

/// Where a tileset's JSON object is stored.
enum class TilesetRole {
    file,
    /// In a map, which has no other copy of it.
    embedded,
    /// In a map, as a record of an external tileset's scheme and terrains. Inconsistencies that a
    /// merge has left are repaired, since the external tileset supersedes it.
    snapshot,
};

/// Writes the tileset's members into the currently open JSON object.
void write_tileset(JsonWriter& out, Tileset tileset, DocumentDestination& destination);
Tileset read_tileset(const JsonReader& node, const DocumentSource& source, TilesetRole role);

} // namespace ecotone
