#include "editor/edits/stamp_placement.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/edits/object_copies.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_targets.hpp"
#include "map/retarget.hpp"

#include <ranges>

namespace ecotone {
namespace {

void copy_pins(TerrainLayer& target, const TerrainLayer& source, const PointSet& tiles,
               Point offset) {
    const TerrainRules rules = target.get_rules();
    const auto get_pattern = [&](const TerrainField& field, Point tile) {
        return normalize_pattern(field.scheme, rules, field.get_neighborhood(tile));
    };
    source.pins.find_points(tiles, [](SheetTile pin) { return pin.is_set(); })
        .for_each([&](Point tile) {
            if (target.pins.get_bounds().contains(tile + offset) &&
                get_pattern(source.field, tile) == get_pattern(target.field, tile + offset)) {
                target.pins.set(tile + offset, source.pins.at(tile));
            }
        });
}

/// With tree rules, only the boundary of a legal stamp produces transition rings. Sets all points
/// directly, and reduces each set in `terrain_points` to its `boundary` points, which still need
/// painting.
void fill_interiors(TerrainLayer& target, std::span<PointSet> terrain_points,
                    const PointSet& boundary, const Progress& progress) {
    const TerrainRules rules = target.get_rules();
    for (std::size_t terrain = 0; terrain < terrain_points.size() && rules.is_tree(); ++terrain) {
        progress.throw_if_cancelled();
        target.edit_points(rules, [&](TerrainGrid& grid) {
            return grid.fill(terrain_points[terrain].get_clipped(grid.get_bounds()),
                             Terrain(terrain));
        });
        terrain_points[terrain] = boundary & terrain_points[terrain];
    }
}

/// Returns true if some point was protected.
bool paste_terrain(EditState& state, const Layer& layer, const PointSet& tiles, Point origin,
                   const PaintConstraints& constraints, const Progress& progress) {
    const TerrainLayer& source = *layer.as<TerrainLayer>();
    TerrainLayer& target = *state.map.find_layer(layer.id)->as<TerrainLayer>();
    const Scheme scheme = target.field.scheme;
    const PointSet points = scheme == source.field.scheme ? tiles_to_points(scheme, tiles) : tiles;
    const TerrainMapping matches = match_terrains_by_name(*source.tileset, *target.tileset);
    PaintMask mask(target, constraints, *state.selection);
    std::vector<PointSet> terrain_points = split_by_terrain(source, points);
    if (source.is_path_layer()) {
        // As with tiles, the empty part of a path stamp erases nothing.
        terrain_points.front() = {};
    }
    for (PointSet& group : terrain_points) {
        progress.throw_if_cancelled();
        group = group.get_translated(to_point_offset(scheme, origin));
    }
    if (target.tileset == source.tileset && mask.is_unconstrained() &&
        source.find_illegal_points().empty()) {
        fill_interiors(target, terrain_points,
                       (points - state.map.get_topology().erode(points))
                           .get_translated(to_point_offset(scheme, origin)),
                       progress);
    }
    for (std::size_t terrain = 0; terrain < terrain_points.size(); ++terrain) {
        if (matches[terrain]) {
            mask.paint(target, *matches[terrain], terrain_points[terrain], progress);
        }
    }
    if (target.tileset == source.tileset && !mask.was_blocked()) {
        copy_pins(target, source, tiles, origin);
    }
    return mask.was_blocked();
}

/// Sets each tile of `area` to `get_tile(position)`, unless that is unset. `get_tile` may instead
/// be one tile for all of `area`. Applies the mirror and the selection.
void paste_tiles(EditState& state, LayerId layer_id, const PointSet& area, Mirror mirror,
                 const auto& get_tile, const Progress& progress) {
    TileGrid& target = state.map.find_layer(layer_id)->as<TileLayer>()->tiles;
    std::vector<Flips> transforms = get_reflections(mirror);
    transforms.emplace_back();
    for (const Flips flips : transforms) {
        PointSet tiles = flip_points(cell_scheme, area, flips, state.map.size);
        tiles = state.selection->empty() ? tiles.get_clipped(target.get_bounds())
                                         : tiles & *state.selection;
        if constexpr (std::same_as<decltype(get_tile), const SheetTile&>) {
            target.fill(tiles, get_tile.get_flipped(flips));
        } else {
            tiles.for_each([&](Point position) {
                progress.throw_if_cancelled();
                if (const SheetTile tile = get_tile(flips.apply(position, state.map.size));
                    tile.is_set()) {
                    target.set(position, tile.get_flipped(flips));
                }
            });
        }
    }
}

bool paste_mirrored_objects(EditState& state, const Stamp& stamp, std::span<const Layer> layers,
                            Point origin, Mirror mirror) {
    const Vec scale = Vec::from_size(state.map.tile_size) / Vec::from_size(stamp.map.tile_size);
    const Vec offset = state.map.get_projection().to_pixels(origin);
    const Vec map_extent = Vec::from_size(state.map.get_pixel_size());
    std::vector<Flips> transforms = get_reflections(mirror);
    transforms.emplace(transforms.begin());
    bool has_cleared_references = false;
    for (const Flips flips : transforms) {
        has_cleared_references |=
            paste_objects(state, layers, stamp.source_map_key == state.map_key,
                          [&](Object& object, const Tileset& tileset) {
                              Shape& shape = object.shape;
                              shape.position = shape.position * scale + offset;
                              shape.size = shape.size * scale;
                              for (Vec& vertex : shape.points) {
                                  vertex = vertex * scale;
                              }
                              if (flips != Flips{}) {
                                  object =
                                      mirror_object(std::move(object), tileset, flips, map_extent);
                              }
                          });
    }
    return has_cleared_references;
}

/// The tile of a `TilePattern` at each position.
class PatternSampler {
public:
    PatternSampler(const EditState& state, const TilePattern& pattern, const TileLayer& first_layer)
        : pattern_(pattern), cell_size_(pattern.get_cell_size()) {
        for (const StampPtr& stamp : pattern.stamps) {
            const std::optional<Layer::Content> content =
                grids_.empty() ? first_layer
                               : convert_stamp_layer(state, *stamp, 0, first_layer.tileset);
            if (!content) {
                throw Error("The chosen tiles must all come from one tileset.");
            }
            grids_.push_back(std::get<TileLayer>(*content).tiles);
            if (pattern.has_random_tiles) {
                stamp->tiles.for_each([&](Point position) {
                    add_choice(grids_.back().at(position), *first_layer.tileset);
                });
            }
        }
    }

    SheetTile operator()(Point position) const {
        const Point offset = position - pattern_.origin;
        if (pattern_.has_random_tiles) {
            return choose_tile(hash_position(pattern_.seed, position.x, position.y) / 0x1p32);
        }
        const Point cell = (Vec::from_point(offset) / Vec::from_size(cell_size_)).floor_to_point();
        const Point source = offset - Point{cell.x * cell_size_.width, cell.y * cell_size_.height};
        const auto index = std::size_t(hash_position(pattern_.seed, cell.x, cell.y) / 0x1p32 *
                                       double(grids_.size()));
        return pattern_.stamps[index]->tiles.contains(source) ? grids_[index].at(source)
                                                              : SheetTile{};
    }

private:
    void add_choice(SheetTile tile, const Tileset& tileset) {
        if (tile.has_art()) {
            choices_.push_back(tile);
            weight_sums_.push_back((weight_sums_.empty() ? 0 : weight_sums_.back()) +
                                   tileset.get_tile_metadata(tile).weight);
        }
    }

    /// `fraction` is in [0, 1). If all weights are 0, the choice is uniform.
    SheetTile choose_tile(double fraction) const {
        if (choices_.empty()) {
            return {};
        }
        const auto sum = std::ranges::upper_bound(weight_sums_, fraction * weight_sums_.back());
        return choices_[sum != weight_sums_.end()
                            ? std::size_t(sum - weight_sums_.begin())
                            : std::size_t(fraction * double(choices_.size()))];
    }

    const TilePattern& pattern_;
    Size cell_size_;
    std::vector<TileGrid> grids_;
    std::vector<SheetTile> choices_;
    std::vector<double> weight_sums_;
};

} // namespace

std::vector<PointSet> split_by_terrain(const TerrainLayer& layer, const PointSet& points) {
    std::vector<PointSet::Builder> groups(layer.tileset->terrains.size());
    for (const Strip& strip : points.get_strips()) {
        const Chunk<Terrain>& chunk = layer.field.points.get_chunk(strip.get_chunk_index());
        const int y = to_chunk_offset(strip.y);
        for (Bits remaining_bits = strip.bits; remaining_bits != 0;) {
            const Terrain terrain = chunk.at(std::countr_zero(remaining_bits), y);
            const Bits bits =
                remaining_bits & chunk.match_row(y, [=](Terrain cell) { return cell == terrain; });
            groups[terrain].add({strip.y, strip.column, bits});
            remaining_bits &= ~bits;
        }
    }
    return {std::from_range,
            groups | std::views::as_rvalue | std::views::transform(&PointSet::Builder::build)};
}

std::string StampResult::get_notice() const {
    return has_omitted_layers
               ? "Part of it was left out: its layer is locked, or this map lacks its terrain."
           : has_cleared_references
               ? "References to objects that stayed in the other map are now empty."
               : "";
}

bool paste_grid_layer(EditState& state, const Layer& layer, const PointSet& tiles, Point origin,
                      const PaintConstraints& constraints, const Progress& progress) {
    const auto* source = layer.as<TileLayer>();
    if (source == nullptr) {
        return paste_terrain(state, layer, tiles, origin, constraints, progress);
    }
    paste_tiles(
        state, layer.id, tiles.get_translated(origin), constraints.mirror,
        [&](Point position) { return source->tiles.at(position - origin); }, progress);
    return false;
}

StampResult apply_stamp(EditState& state, const Stamp& stamp, Point origin,
                        const PaintConstraints& constraints, const Progress& progress) {
    const std::vector<Layer> layers = assign_stamp_targets(state, stamp);
    StampResult result{.has_omitted_layers = layers.size() != stamp.map.layers.size()};
    std::vector<Layer> object_layers;
    for (const Layer& layer : layers) {
        if (layer.as<ObjectLayer>() != nullptr) {
            object_layers.push_back(layer);
        } else {
            result.is_blocked |=
                paste_grid_layer(state, layer, stamp.tiles, origin, constraints, progress);
        }
    }
    state.selected_object_ids.clear();
    result.has_cleared_references =
        paste_mirrored_objects(state, stamp, object_layers, origin, constraints.mirror);
    if (object_layers.size() != layers.size()) {
        state.selected_object_ids.clear();
    }
    return result;
}

Size TilePattern::get_cell_size() const {
    Rect bounds{0, 0, 1, 1};
    for (const StampPtr& stamp : stamps) {
        bounds = has_random_tiles ? bounds : bounds | Rect::from_size(stamp->map.size);
    }
    return bounds.size();
}

void fill_with_pattern(EditState& state, const TilePattern& pattern, const PointSet& area,
                       const PaintConstraints& constraints, const Progress& progress) {
    // The paint tools work on the active layer, wherever the stamp was copied from.
    Stamp first_stamp = *pattern.stamps.front();
    first_stamp.source_layer_id = 0;
    const Layer layer = assign_stamp_targets(state, first_stamp).front();
    const TileLayer& source = *layer.as<TileLayer>();
    if (pattern.stamps.size() == 1 && source.tiles.size().get_area() == 1) {
        paste_tiles(state, layer.id, area, constraints.mirror, source.tiles.at({}), progress);
    } else {
        paste_tiles(state, layer.id, area, constraints.mirror,
                    PatternSampler(state, pattern, source), progress);
    }
}

} // namespace ecotone
