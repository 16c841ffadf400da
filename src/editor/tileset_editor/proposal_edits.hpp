#pragma once

#include "detect/terrain_proposals.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"

namespace ecotone {

/// One use for a rectangle of a sheet: a new terrain, or more art for an existing one.
struct SelectionReading {
    std::string description;
    double score = 0;
    TilesetEdit edit{};
    /// The terrain that `edit` adds or changes.
    std::string terrain_name{};
    /// The cells of the sheet that this terrain uses afterwards.
    std::vector<Point> cells{};
    /// Shows this terrain, with the edited tileset.
    Map sample{};
};

/// The best readings of `cells`, best first. Walls, openings, slopes and further tiles are for
/// `selected_terrain`, which also receives a new terrain's art if it has none.
std::vector<SelectionReading> list_selection_readings(const Tileset& tileset, int sheet_index,
                                                      Rect cells, Terrain selected_terrain);

/// Adds the terrain of `proposal`, with its background and slopes, and returns its index. If
/// `target` is set, that terrain's art is replaced instead.
Terrain apply_proposal(TilesetTransaction& transaction, const TerrainProposal& proposal,
                       std::optional<Terrain> target = {});

} // namespace ecotone
