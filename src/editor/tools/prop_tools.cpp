#include "core/error.hpp"
#include "core/hash.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_targets.hpp"
#include "editor/tools/apply.hpp"
#include "map/feature_painting.hpp"

namespace ecotone::tools {
namespace {

std::vector<PropArt> get_selected_props(const EditTransaction& transaction) {
    const Tileset& tileset = *transaction.state.get_active<ObjectLayer>()->tileset;
    std::vector<PropArt> props = transaction.toolbox.props;
    std::erase_if(props,
                  [&](const PropArt& art) { return tileset.find_prop(art.prop_id) == nullptr; });
    if (props.empty()) {
        throw Error(tileset.props.empty()
                        ? "This layer's tileset has no props. Add some in the tileset workshop."
                        : "Choose a prop first.");
    }
    return props;
}

Object make_prop_object(Vec position, PropArt art) {
    return {.shape = {Shape::Kind::point, position}, .art = std::move(art)};
}

/// The tiles under a prop's footprint or a tile object; at least one. Empty for other objects.
Rect get_occupied_tiles(const Object& object, const Tileset& tileset,
                        const Projection& projection) {
    if (!object.has_image()) {
        return {};
    }
    Shape frame = get_object_frame(object, tileset);
    if (std::holds_alternative<PropArt>(object.art)) {
        const Rect footprint = get_object_footprint(object, tileset);
        frame.position = object.shape.position +
                         rotate_point(Vec::from_point(footprint.get_origin()), frame.rotation);
        frame.size = Vec::from_size(footprint.size());
    }
    return projection.get_overlapping_cells(frame.compute_bounds());
}

/// What the layers of a map must have under a scattered prop.
class ScatterFilter {
public:
    /// Requires `target_terrain` or, if that is empty, the terrain at `start`.
    ScatterFilter(const EditState& state, const std::string& target_terrain, Point start) {
        const Vec parallax = state.get_active_style().parallax;
        // The bottom layer is the ground, even if it consists of stamped tiles.
        bool has_ground = false;
        for (const auto& [layer, style, depth] : state.map.flatten_layers()) {
            if (const auto* terrain = layer->as<TerrainLayer>()) {
                add_terrain_layer(*terrain, target_terrain, start);
                has_ground =
                    has_ground || (!terrain->is_path_layer() && style.parallax == parallax);
            } else if (const auto* tile_layer = layer->as<TileLayer>();
                       tile_layer != nullptr && style.parallax == parallax &&
                       std::exchange(has_ground, true)) {
                tile_grids_.push_back(&tile_layer->tiles);
            }
        }
    }

    bool has_required_terrain(Point tile) const {
        return std::ranges::all_of(requirements_, [=](const auto& requirement) {
            const auto& [field, terrain] = requirement;
            return (field->scheme == Scheme::paths ? get_path_terrain(*field, tile)
                                                   : field->at(tile)) == terrain;
        });
    }

    /// True under a stamped tile, a wall, a path or a passage such as a bridge.
    bool is_obstructed(Point tile) const {
        const auto obstructs = [&](const TerrainLayer* layer) {
            const bool is_path = layer->is_path_layer();
            const Terrain terrain =
                is_path ? get_path_terrain(layer->field, tile) : layer->field.at(tile);
            const TerrainDefinition& definition = layer->tileset->terrains[terrain];
            return bool(find_cell_features(*layer, tile).wall) ||
                   (((is_path && terrain != 0) || definition.collision == Collision::passage) &&
                    &definition != target_definition_);
        };
        return std::ranges::any_of(terrain_layers_, obstructs) ||
               std::ranges::any_of(tile_grids_,
                                   [=](const TileGrid* grid) { return grid->at(tile).is_set(); });
    }

private:
    void add_terrain_layer(const TerrainLayer& layer, const std::string& target_terrain,
                           Point start) {
        terrain_layers_.push_back(&layer);
        if (const std::optional<Terrain> terrain = layer.tileset->find_terrain(target_terrain)) {
            requirements_.emplace_back(&layer.field, *terrain);
            target_definition_ = &layer.tileset->terrains[*terrain];
        } else if (target_terrain.empty() && !layer.is_path_layer()) {
            requirements_.emplace_back(&layer.field, layer.field.at(start));
        }
    }

    std::vector<const TerrainLayer*> terrain_layers_;
    std::vector<const TileGrid*> tile_grids_;
    std::vector<std::pair<const TerrainField*, Terrain>> requirements_;
    /// The terrain that the user has named, which is no obstacle.
    const TerrainDefinition* target_definition_ = nullptr;
};

/// 1 for each tile of `area` that is under an image object of any layer with the active parallax.
Grid<std::uint8_t> find_occupied_tiles(const EditState& state, Rect area) {
    const Projection projection = state.map.get_projection();
    const LayerStyle active_style = state.get_active_style();
    Grid<std::uint8_t> occupied(state.map.size);
    for (const auto& [layer, style, depth] : state.map.flatten_layers()) {
        const auto* object_layer = layer->as<ObjectLayer>();
        if (object_layer == nullptr || style.parallax != active_style.parallax) {
            continue;
        }
        const Point shift =
            projection.to_cells(style.offset - active_style.offset).round_to_point();
        for (const Object& object : object_layer->find_objects_near(
                 projection.get_pixel_bounds(area.get_translated(Point{} - shift)))) {
            occupied.fill(PointSet(get_occupied_tiles(object, *object_layer->tileset, projection)
                                       .get_translated(shift) &
                                   area),
                          1);
        }
    }
    return occupied;
}

} // namespace

void apply_prop(EditTransaction& transaction, const DragState& drag) {
    Object object = flip_object(make_prop_object({}, get_selected_props(transaction).front()),
                                *transaction.state.get_active<ObjectLayer>()->tileset,
                                transaction.toolbox.prop_flips, {});
    object.shape.position = transaction.snap_position(drag.current);
    transaction.state.selected_object_ids = {transaction.place_object(object)};
}

void apply_tile_object(EditTransaction& transaction, const DragState& drag) {
    if (!transaction.toolbox.has_tile_stamps()) {
        throw Error("Choose some tiles from the sheet first.");
    }
    const Stamp& source = transaction.choose_stamp();
    const TileLayer& source_layer = *source.get_only_layer<TileLayer>();
    std::vector<Point> cells;
    source_layer.tiles.find_points(source.tiles, [](SheetTile tile) { return tile.has_art(); })
        .for_each([&](Point cell) { cells.push_back(cell); });
    if (transaction.toolbox.has_random_tiles && !cells.empty()) {
        cells = {cells[std::size_t(hash_position(transaction.seed, 0, 1) / 0x1p32 *
                                   double(cells.size()))]};
    }
    ObjectLayer layer{source_layer.tileset};
    Rect bounds;
    for (const Point cell : cells) {
        const SheetTile tile = source_layer.tiles.at(cell);
        const Size size =
            tile.get_flips().apply(tile.sheet < std::ssize(layer.tileset->sheets)
                                       ? layer.tileset->sheets[tile.sheet].grid.tile_size
                                       : layer.tileset->tile_size);
        const Rect frame = Projection(size).get_pixel_bounds(Rect::from_origin_size(cell, {1, 1}));
        bounds = bounds | frame;
        layer.objects.append({.id = ObjectId(layer.objects.size() + 1),
                              .shape = {.position = Vec::from_point({frame.x, frame.get_bottom()}),
                                        .size = Vec::from_size(size)},
                              .art = tile});
    }
    Stamp stamp{.map = {.size = source.map.size}, .source_map_key = source.source_map_key};
    stamp.map.add_layer("Objects", std::move(layer));
    const Layer target = assign_stamp_targets(transaction.state, stamp).front();
    // The bottom-left corner snaps, so that tiles of any size stand on the grid.
    const Vec size = Vec::from_size(bounds.size());
    const Vec offset = transaction.snap_position(drag.current + size * Vec{-0.5, 0.5}) -
                       Vec::from_point({bounds.x, bounds.get_bottom()});
    transaction.state.selected_object_ids.clear();
    for (Object object : target.as<ObjectLayer>()->objects.get_all()) {
        object.shape.position = object.shape.position + offset;
        transaction.state.selected_object_ids.push_back(transaction.place_object(object));
    }
    transaction.no_change_message = "The chosen tiles are empty.";
}

void apply_scatter(EditTransaction& transaction, const DragState& drag) {
    const std::vector<PropArt> props = get_selected_props(transaction);
    const Map& map = transaction.base_state.map;
    const Rect map_bounds = Rect::from_size(map.size);
    transaction.footprint = transaction.get_swept_points(drag);
    transaction.no_change_message = "No prop found room there.";

    const Tileset& tileset = *transaction.state.get_active<ObjectLayer>()->tileset;
    const Projection projection = map.get_projection();
    Grid<std::uint8_t> occupied = find_occupied_tiles(
        transaction.state,
        transaction.footprint.get_bounds().get_expanded(chunk_side) & map_bounds);
    const ScatterFilter filter(transaction.base_state,
                               transaction.toolbox.constraints.target_terrain,
                               map_bounds.clamp_point(transaction.get_tile_at(drag.start)));
    const std::vector<Flips> reflections = get_reflections(transaction.toolbox.constraints.mirror);
    const auto is_free = [&](Point tile) {
        const auto is_reflection_obstructed = [&](Flips flips) {
            return filter.is_obstructed(flips.apply(tile, map.size));
        };
        return map_bounds.contains(tile) && occupied.at(tile) == 0 &&
               (transaction.base_state.selection->empty() ||
                transaction.base_state.selection->contains(tile)) &&
               filter.has_required_terrain(tile) && !filter.is_obstructed(tile) &&
               std::ranges::none_of(reflections, is_reflection_obstructed);
    };
    transaction.footprint.get_clipped(map_bounds).for_each([&](Point tile) {
        const auto get_random = [&](std::uint32_t channel) {
            return hash_position(transaction.seed * 8 + channel, tile.x, tile.y) / 0x1p32;
        };
        if (get_random(0) >= transaction.toolbox.density) {
            return;
        }
        const Vec position = map.get_projection().to_pixels(Vec::from_point(tile) +
                                                            Vec{get_random(1), get_random(2)});
        const Object object = make_prop_object(
            transaction.snap_position(position),
            {props[std::size_t(get_random(3) * props.size())].prop_id, get_random(4) < 0.5});
        const PointSet footprint(get_occupied_tiles(object, tileset, projection));
        if (footprint.filter(is_free) == footprint) {
            occupied.fill(footprint, 1);
            transaction.place_object(object);
        }
    });
}

} // namespace ecotone::tools
