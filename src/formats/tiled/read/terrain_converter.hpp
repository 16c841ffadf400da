#pragma once

#include "formats/tiled/read/wang_tileset_builder.hpp"

#include <list>

namespace ecotone::tiled {

/// Decides which of a map's tile layers become terrain, and with which tilesets.
class TerrainConverter {
public:
    /// Adds an empty layer to `source` for each terrain group that no layer uses.
    TerrainConverter(SourceMap& source, Diagnostics& diagnostics);

    /// Returns nullopt if `layer` stays a tile layer.
    std::optional<TerrainLayer> convert_layer(const SourceLayer& layer, const Progress& progress);
    bool uses_tileset(const SourceTileset& tileset);

private:
    struct TilesetEntry {
        WangTilesetBuilder builder;
        /// Built lazily, after every layer has added its sheets.
        TilesetPtr tileset{};
    };

    TilesetEntry& get_or_add_entry(const TerrainSet& set, const WangColorSet& colors);
    TilesetEntry* choose_tileset(const SourceLayer& layer);
    std::vector<WangTilesetBuilder> find_unused_groups() const;
    void assign_unused_groups(SourceMap& source);

    const SourceMap& source_;
    Diagnostics& diagnostics_;
    std::vector<TerrainSet> sets_;
    std::list<TilesetEntry> entries_;
    std::map<const SourceLayer*, TilesetEntry*> entries_by_layer_;
};

} // namespace ecotone::tiled
