#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// One reading of some art as a terrain.
struct TerrainProposal {
    /// For example "Cliff or wall, 2 high".
    std::string description;
    /// Has art, a color, a junior and a collision kind, but no name. Any `slope_tiles` are for a
    /// slope terrain over it.
    TerrainDefinition terrain;
    /// Comparable with `compute_sample_score`.
    double score = 0;
    /// Differs from the tileset's only if the caller allows that.
    Scheme scheme = Scheme::blob;
    /// A fill for the background that the art is drawn on, if no terrain has that background yet.
    std::optional<SheetTile> background{};
    /// The tileset must allow horizontal flips.
    bool needs_mirroring = false;
};

/// Reads `cells` of a sheet in every way that their shape allows, and ranks the readings by the
/// seams of a painted sample and by the share of `cells` that they use. Missing tiles are added
/// from nearby. Returns the best few that fit the tileset, best first, however low their scores.
/// With `is_scheme_free`, each reading has the scheme that suits its art.
std::vector<TerrainProposal> propose_terrains(const Tileset& tileset, int sheet_index, Rect cells,
                                              bool is_scheme_free = false);

/// Makes all art of `definition` refer to `sheet_index`, translated by `offset` in tiles.
void move_terrain_art(TerrainDefinition& definition, int sheet_index, Point offset);

} // namespace ecotone
