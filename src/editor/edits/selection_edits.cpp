#include "editor/edits/selection_edits.hpp"

#include "editor/edits/map_transform.hpp"
#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_placement.hpp"

#include <ranges>
#include <unordered_set>

namespace ecotone {

/// The moves and flips of one selection so far. Each further one starts again from `source`, so
/// the selection neither erases nor picks up what it passes over.
struct FloatingSelection {
    EditState source;
    /// Valid only while the edited state equals this one, and the constraints are the same.
    EditState result;
    PaintConstraints constraints;
    Point offset;
    Flips flips;
};

namespace {

Terrain find_surrounding_terrain(const TerrainLayer& layer, const PointSet& points) {
    std::array<std::int64_t, 256> counts{};
    layer.get_rules()
        .get_topology()
        .get_ring(points)
        .get_clipped(layer.field.points.get_bounds())
        .for_each([&](Point point) { ++counts[layer.field.points.at(point)]; });
    return Terrain(std::ranges::max_element(counts) - counts.begin());
}

/// Replaces the terrain of `tiles`, which include their reflections. Transitions grow inward.
void clear_terrain(TerrainLayer& layer, const PointSet& tiles, PaintConstraints constraints,
                   const Progress& progress) {
    const PointSet points = tiles_to_points(layer.field.scheme, tiles);
    constraints.mirror = Mirror::none;
    PaintMask mask(layer, constraints, {});
    if (layer.is_path_layer()) {
        mask.paint(layer, 0, points, progress);
        return;
    }
    const Terrain terrain = find_surrounding_terrain(layer, points);
    const TerrainRules rules = layer.get_rules();
    if (!mask.is_unconstrained() || !rules.is_tree()) {
        PaintMask(layer, constraints, tiles).paint(layer, terrain, points, progress);
        return;
    }
    // With tree rules, painting the outer ring with its own terrains restores every transition.
    layer.edit_points(rules, [&](TerrainGrid& grid) { return grid.fill(points, terrain); });
    const std::vector<PointSet> ring = split_by_terrain(
        layer, rules.get_topology().get_ring(points).get_clipped(layer.field.points.get_bounds()));
    for (const auto& [ring_terrain, ring_points] : std::views::enumerate(ring)) {
        mask.paint(layer, Terrain(ring_terrain), ring_points, progress);
    }
}

void clear_grid_layers(EditState& state, std::span<const LayerId> layer_ids,
                       const PaintConstraints& constraints, const Progress& progress) {
    const PointSet tiles =
        add_reflections(*state.selection, constraints.mirror, cell_scheme, state.map.size);
    for (const LayerId id : layer_ids) {
        Layer& layer = *state.map.find_layer(id);
        if (auto* terrain = layer.as<TerrainLayer>()) {
            clear_terrain(*terrain, tiles, constraints, progress);
        } else if (auto* tile_layer = layer.as<TileLayer>()) {
            tile_layer->tiles.fill(tiles, {});
        }
    }
}

std::vector<ObjectId> find_region_object_ids(const Map& map, std::span<const LayerId> layer_ids,
                                             const PointSet& tiles) {
    std::vector<ObjectId> ids;
    for (const LayerId id : layer_ids) {
        if (const auto* layer = map.find_layer(id)->as<ObjectLayer>()) {
            ids.append_range(find_objects_in(*layer, map.get_projection(), tiles) |
                             std::views::transform(&Object::id));
        }
    }
    return ids;
}

/// Like `get_selection_layer_ids`, but throws if that finds none because the active one is locked.
std::vector<LayerId> require_selection_layer_ids(const EditState& state,
                                                 const PaintConstraints& constraints) {
    std::vector<LayerId> layer_ids = get_selection_layer_ids(state, constraints);
    if (layer_ids.empty() || !constraints.selects_all_layers) {
        state.check_editable();
    }
    return layer_ids;
}

/// Flips `object` within the pixel rectangle `area`, and puts that rectangle at `destination`.
void transform_within(Object& object, const Tileset& tileset, Flips flips, Box area,
                      Vec destination) {
    object.shape.position = object.shape.position - area.minimum;
    object = flip_object(std::move(object), tileset, flips, get_box_size(area));
    object.shape.position = object.shape.position + destination;
}

void transform_selected_objects(EditState& state, Point offset, Flips flips) {
    state.check_editable();
    const Box area = compute_box(locate_objects(state.map, state.selected_object_ids));
    const Vec size = get_box_size(area);
    // Whole pixels keep pixel art aligned when a turn exchanges the width and the height.
    const Vec centering = Vec::from_point(
        ((size - (flips.diagonal ? Vec{size.y, size.x} : size)) / 2).floor_to_point());
    const Vec destination = area.minimum + centering + state.map.get_projection().to_pixels(offset);
    modify_objects(state.map, state.selected_object_ids,
                   [&](Object& object, const LocatedObject& located) {
                       object.shape.position = object.shape.position + located.style.offset;
                       transform_within(object, located.get_tileset(), flips, area, destination);
                       object.shape.position = object.shape.position - located.style.offset;
                   });
}

/// Moves the objects in the selected tiles, and with a mirror their counterparts likewise.
void transform_region_objects(EditState& state, std::span<const LayerId> layer_ids, Point origin,
                              Flips flips, Mirror mirror) {
    const Map source = state.map;
    const Projection projection = source.get_projection();
    const Box area = to_box(projection.get_pixel_bounds(state.selection->get_bounds()));
    const Vec map_extent = Vec::from_size(source.get_pixel_size());
    std::vector<Flips> reflections = get_reflections(mirror);
    reflections.emplace(reflections.begin());
    std::unordered_set<ObjectId> moved_ids;
    for (const Flips reflection : reflections) {
        std::vector<ObjectId> ids = find_region_object_ids(
            source, layer_ids, flip_points(cell_scheme, *state.selection, reflection, source.size));
        std::erase_if(ids, [&](ObjectId id) { return !moved_ids.insert(id).second; });
        modify_objects(state.map, ids, [&](Object& object, const LocatedObject& located) {
            const Tileset& tileset = located.get_tileset();
            object = flip_object(std::move(object), tileset, reflection, map_extent);
            transform_within(object, tileset, flips, area, projection.to_pixels(origin));
            object = flip_object(std::move(object), tileset, reflection, map_extent);
        });
    }
}

void transform_region(EditState& state, Point offset, Flips flips,
                      const PaintConstraints& constraints, const Progress& progress) {
    const std::vector<LayerId> layer_ids = require_selection_layer_ids(state, constraints);
    const Rect area = state.selection->get_bounds();
    const Point origin =
        area.get_origin() + offset +
        get_resize_area(area.size(), flips.apply(area.size()), {1, 1}).get_origin();
    const PointSet tiles =
        flip_points(cell_scheme, state.selection->get_translated(Point{} - area.get_origin()),
                    flips, area.size());
    transform_region_objects(state, layer_ids, origin, flips, constraints.mirror);
    if (const std::optional<Stamp> stamp = capture_stamp(state, layer_ids, *state.selection, {})) {
        clear_grid_layers(state, layer_ids, constraints, progress);
        state.select_tiles({});
        const Stamp flipped_stamp = flips == Flips{} ? *stamp : stamp->get_flipped(flips);
        for (const Layer& layer : flipped_stamp.map.layers) {
            paste_grid_layer(state, layer, tiles, origin, constraints, progress);
        }
    }
    state.select_tiles(tiles.get_translated(origin));
}

bool is_still_floating(const EditState& state, const PaintConstraints& constraints) {
    const FloatingSelection* floating = state.floating_selection.get();
    return floating != nullptr && floating->constraints == constraints &&
           floating->result.active_layer_id == state.active_layer_id &&
           floating->result.selected_object_ids == state.selected_object_ids &&
           floating->result.selection == state.selection && floating->result.map == state.map;
}

} // namespace

std::vector<LayerId> get_selection_layer_ids(const EditState& state,
                                             const PaintConstraints& constraints) {
    const Vec parallax = state.get_active_style().parallax;
    std::vector<LayerId> layer_ids;
    for (const auto& [layer, style, depth] : state.map.flatten_layers()) {
        if (layer->get_tileset() != nullptr &&
            (constraints.selects_all_layers ? !style.locked && style.parallax == parallax
                                            : layer->id == state.active_layer_id)) {
            layer_ids.push_back(layer->id);
        }
    }
    return layer_ids;
}

std::vector<ObjectId> find_selection_object_ids(const EditState& state,
                                                const PaintConstraints& constraints) {
    return !state.selected_object_ids.empty()
               ? state.selected_object_ids
               : find_region_object_ids(state.map, get_selection_layer_ids(state, constraints),
                                        *state.selection);
}

std::optional<Stamp> capture_selection(const EditState& state,
                                       const PaintConstraints& constraints) {
    return capture_stamp(state, get_selection_layer_ids(state, constraints),
                         state.selected_object_ids.empty() ? *state.selection : PointSet(),
                         find_selection_object_ids(state, constraints));
}

void clear_selected(EditState& state, const PaintConstraints& constraints,
                    const Progress& progress) {
    if (!state.selected_object_ids.empty()) {
        state.check_editable();
        remove_objects(state.map, std::exchange(state.selected_object_ids, {}));
        return;
    }
    const std::vector<LayerId> layer_ids = require_selection_layer_ids(state, constraints);
    clear_grid_layers(state, layer_ids, constraints, progress);
    remove_objects(state.map,
                   find_region_object_ids(state.map, layer_ids,
                                          add_reflections(*state.selection, constraints.mirror,
                                                          cell_scheme, state.map.size)));
}

void transform_selected(EditState& state, Point offset, Flips flips, PaintConstraints constraints,
                        const Progress& progress) {
    constraints.target_terrain.clear();
    if (is_still_floating(state, constraints)) {
        const std::shared_ptr<const FloatingSelection> floating = state.floating_selection;
        offset = offset + floating->offset;
        flips = floating->flips.compose_with(flips);
        state.map = floating->source.map;
        state.selection = floating->source.selection;
    }
    state.floating_selection.reset();
    const EditState source = state;
    if (offset == Point{} && flips == Flips{}) {
        return;
    }
    if (!state.selected_object_ids.empty()) {
        transform_selected_objects(state, offset, flips);
    } else if (!state.selection->empty()) {
        transform_region(state, offset, flips, constraints, progress);
    }
    state.map.compact();
    state.floating_selection =
        std::make_shared<FloatingSelection>(source, state, std::move(constraints), offset, flips);
}

} // namespace ecotone
