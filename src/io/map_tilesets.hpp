#pragma once

// The "tilesets" member of a map file.

#include "io/document_io.hpp"
#include "map/map.hpp"

#include <unordered_map>

namespace ecotone {

/// Writes the member, and returns the id by which layers refer to each tileset.
std::map<TilesetPtr, std::string> write_map_tilesets(JsonWriter& out, const Map& map,
                                                     DocumentDestination& destination);

/// An entry of "tilesets" while the map's layers are being read.
class StoredTileset {
public:
    /// `current_version` is the content of the tileset's file; it is null if the tileset is
    /// embedded or has a `load_error`.
    StoredTileset(Tileset stored_version, TilesetPtr current_version);

    /// The tileset for the layers. It grows until `bind_layers`.
    TilesetPtr get_tileset() const { return tileset_; }
    /// Return the index of `id`. An unknown id is added as an orphan, so that saving keeps it.
    Terrain resolve_terrain(const std::string& id);
    int resolve_sheet(const std::string& id);

    /// Binds the layers of `map` to the current version, or records why that is impossible.
    void bind_layers(Map& map);

private:
    std::shared_ptr<Tileset> tileset_;
    TilesetPtr current_version_;
    std::unordered_map<std::string, Terrain> terrain_indices_;
    std::unordered_map<std::string, int> sheet_indices_;
};

/// By id.
using StoredTilesets = std::map<std::string, StoredTileset>;

/// Loads each external tileset once. Adds the unknown members of their entries to `map`.
StoredTilesets read_map_tilesets(const JsonReader& root, const DocumentSource& source, Map& map);

/// Loads the external tileset that `id` names, for a layer whose entry a merge has removed. Throws
/// if `id` names none, or if it fails to load.
StoredTileset load_unlisted_tileset(const std::string& id, const DocumentSource& source,
                                    const Map& map);

} // namespace ecotone
