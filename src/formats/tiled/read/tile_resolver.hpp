#pragma once

#include "formats/tiled/read/source.hpp"

namespace ecotone::tiled {

/// A tile of one of a Tiled map's tilesets.
struct ResolvedTile {
    /// Null for no tile.
    const SourceTileset* tileset = nullptr;
    int id = 0;
    /// Includes the gid's flips. The sheet index refers to `tileset`.
    SheetTile tile{};

    explicit operator bool() const { return tileset != nullptr; }
    const Sheet& get_sheet() const { return tileset->sheets[tile.sheet]; }
};

/// Throws if the tile's tileset could not be read.
ResolvedTile resolve_gid(std::span<const SourceTileset> tilesets, Gid gid,
                         Diagnostics& diagnostics);
/// Returns one tile per palette entry.
std::vector<ResolvedTile> resolve_palette(std::span<const SourceTileset> tilesets,
                                          const LayerCells& cells, Diagnostics& diagnostics);

/// The sheets of an Ecotone tileset, collected on demand from Tiled tilesets.
class SheetList {
public:
    /// Returns the tile with its sheet index remapped to this list; unset for no tile.
    SheetTile add_tile(const ResolvedTile& resolved_tile);
    void add_tileset(const SourceTileset& tileset);

    const std::vector<Sheet>& get_sheets() const { return sheets_; }
    bool uses_tileset(const SourceTileset& tileset) const;

private:
    std::vector<Sheet> sheets_;
    std::map<const Sheet*, int> sheet_indices_;
};

} // namespace ecotone::tiled
