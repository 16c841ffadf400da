#pragma once

#include "formats/tiled/read/seniority.hpp"

namespace ecotone::tiled {

/// Builds an Ecotone tileset from a subset of a Wang set's colors. The Wang tiles become exact
/// tiles.
class WangTilesetBuilder {
public:
    WangTilesetBuilder(const TerrainSet& set, const WangColorSet& colors);

    const TerrainSet& get_terrain_set() const { return *set_; }
    const WangColorSet& get_colors() const { return colors_; }
    Terrain get_ground() const { return seniority_.ground; }
    /// Initially the Wang set's sheets. Add the sheets of a layer's other tiles before `build`.
    SheetList& get_sheets() { return sheets_; }

    /// The set's name, with a terrain's name appended for every group but the largest.
    std::string get_name() const;
    /// Returns the tile's terrain pattern after flips, or nullopt unless it is a tile of the
    /// selected colors.
    std::optional<Pattern> find_pattern(const ResolvedTile& resolved_tile) const;

    Tileset build(Size tile_size) const;

private:
    const TerrainSet* set_;
    WangColorSet colors_;
    Seniority seniority_;
    std::array<Terrain, 256> terrain_by_color_{};
    SheetList sheets_;
    std::map<int, SheetTile> sheet_tiles_by_id_;
};

/// Returns every Wang set that has usable tiles, and reports colors that have none.
std::vector<TerrainSet> build_terrain_sets(std::span<const SourceTileset> tilesets, Size cell_size,
                                           Diagnostics& diagnostics);

} // namespace ecotone::tiled
