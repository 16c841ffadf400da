#pragma once

#include "editor/edits/paint_mask.hpp"
#include "editor/edits/stamp.hpp"

namespace ecotone {

/// What `apply_stamp` could not place.
struct StampResult {
    /// Some point was protected.
    bool is_blocked = false;
    /// See `assign_ids_to_copy`.
    bool has_cleared_references = false;
    /// See `assign_stamp_targets`.
    bool has_omitted_layers = false;

    /// A message for the user, or an empty string.
    std::string get_notice() const;
};

/// Applies each layer of `stamp` to its target, and adds transitions. Terrains and sheets are
/// matched by id if the map has another version of the stamp's tileset; otherwise terrains are
/// matched by name and sheets by image. If the stamp has only objects, they are selected.
StampResult apply_stamp(EditState& state, const Stamp& stamp, Point origin,
                        const PaintConstraints& constraints, const Progress& progress = {});

/// Copies `tiles` of the terrain, path or tile layer `layer` to `origin` in the layer that has its
/// id. Returns true if some point was protected.
bool paste_grid_layer(EditState& state, const Layer& layer, const PointSet& tiles, Point origin,
                      const PaintConstraints& constraints, const Progress& progress);

/// Stamps of one tile layer each, repeated on a grid whose cells fit the largest.
struct TilePattern {
    /// Each grid cell shows one of these, at random. Never empty.
    std::vector<StampPtr> stamps;
    /// The top-left tile of one grid cell.
    Point origin{};
    /// Treats each tile of `stamps` as a choice, with the weight that its tileset gives it.
    bool has_random_tiles = false;
    std::uint32_t seed = 0;

    Size get_cell_size() const;
};

/// Repeats `pattern` over `area` of a compatible tile layer, which it activates.
void fill_with_pattern(EditState& state, const TilePattern& pattern, const PointSet& area,
                       const PaintConstraints& constraints, const Progress& progress = {});

/// The subset of `points` that has each terrain, found in one pass.
std::vector<PointSet> split_by_terrain(const TerrainLayer& layer, const PointSet& points);

} // namespace ecotone
