#pragma once

// A tile's *label* is the pattern of terrains that it is drawn for, whether the tileset stores it
// as a block's slot, a fill or an exact tile.

#include "tileset/tileset.hpp"

#include <span>

namespace ecotone {

/// A set of the 3×3 zones of a tile: a bit for each direction, and `center_zone`.
using ZoneMask = unsigned;
inline constexpr ZoneMask center_zone = 1U << 8;

/// The labels of one sheet, by cell.
using TileLabels = std::map<Point, Pattern>;

/// The zones that have a terrain in a label. None for `overlay`, whose pieces are not whole tiles.
ZoneMask get_label_zones(Scheme scheme);
/// The area of each zone of `scheme` in `tile`.
std::vector<std::pair<ZoneMask, Rect>> list_zone_rects(Scheme scheme, Rect tile);
/// `zone` has one bit.
Terrain get_zone_terrain(const Pattern& label, ZoneMask zone);

/// A tile that several terrains share has the label that `preferred_terrain` gives it.
TileLabels list_tile_labels(const Tileset& tileset, int sheet_index, Terrain preferred_terrain = 0);
/// Replaces every label of `tile`. Blocks are created, enlarged and removed as needed.
void set_tile_label(Tileset& tileset, SheetTile tile, const std::optional<Pattern>& label);

/// Shrinks a block with a synthesized layout to its used slots.
void fit_gathered_block(Block& block);

/// One drag of the label brush.
struct LabelStroke {
    /// The unpainted zones of a new label hold its junior.
    Terrain terrain = 0;
    /// Restores each label's background, and removes a label that has nothing else.
    bool is_erasing = false;
    std::map<Point, ZoneMask> zones{};

    /// The label that `cell`, which must be in `zones`, has after the stroke.
    std::optional<Pattern> compute_label(const Tileset& tileset, const TileLabels& labels,
                                         Point cell) const;
    void apply_to(Tileset& tileset, int sheet_index) const;
};

/// Labels for those of `cells` that have none and resemble the tiles of `terrain`.
TileLabels classify_tiles(const Tileset& tileset, Terrain terrain, int sheet_index,
                          std::span<const Point> cells);
/// Labels for the unused tiles around those of `terrain` that resemble them closely.
TileLabels suggest_tile_labels(const Tileset& tileset, Terrain terrain, int sheet_index);

/// The cells of a sheet that `definition` uses, sorted.
std::vector<Point> list_terrain_cells(const TerrainDefinition& definition, int sheet_index);
/// The cells of a sheet that have a label or belong to any terrain, sorted.
std::vector<Point> list_used_cells(const Tileset& tileset, int sheet_index);
/// The fraction of `cells`, translated by `offset`, that is in `sorted_cells`.
double measure_cell_overlap(std::span<const Point> cells, std::span<const Point> sorted_cells,
                            Point offset = {});

} // namespace ecotone
