#include "editor/edits/stamp.hpp"

#include "core/error.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"

#include <ranges>

namespace ecotone {
namespace {

constexpr std::string_view stamp_mask_class = "stamp-mask";

bool is_grid_layer(const Layer& layer) {
    return layer.as<TerrainLayer>() != nullptr || layer.as<TileLayer>() != nullptr;
}

bool is_blank_in(const Layer& layer, const PointSet& tiles) {
    if (const auto* tile_layer = layer.as<TileLayer>()) {
        return tile_layer->tiles.find_points(tiles, [](SheetTile tile) { return tile.is_set(); })
            .empty();
    }
    const TerrainLayer& terrain = *layer.as<TerrainLayer>();
    return (terrain.is_path_layer() || terrain.tileset->has_empty_terrain()) &&
           terrain.field.points
               .find_points(tiles_to_points(terrain.field.scheme, tiles),
                            [](Terrain value) { return value != 0; })
               .empty();
}

/// A copy of `layer` with only those of its objects that are among `object_ids`.
ObjectLayer copy_listed_objects(const ObjectLayer& layer, std::span<const ObjectId> object_ids) {
    ObjectLayer copy{layer.tileset, {}, layer.sort_by_y, layer.color};
    for (const ObjectId id : object_ids) {
        if (const Object* object = layer.objects.find(id)) {
            copy.objects.set(*object);
        }
    }
    return copy;
}

} // namespace

Stamp Stamp::get_flipped(Flips flips) const {
    Stamp result = *this;
    for (Layer& layer : result.map.layers) {
        layer.content = flip_content(layer.content, flips, map.size, map.get_projection());
    }
    result.map.size = flips.apply(map.size);
    result.tiles = flip_points(cell_scheme, tiles, flips, map.size);
    return result;
}

std::optional<Stamp> capture_stamp(const EditState& state, std::span<const LayerId> layer_ids,
                                   const PointSet& tiles, std::span<const ObjectId> object_ids) {
    const PointSet clipped_tiles = tiles.get_clipped(Rect::from_size(state.map.size));
    const Projection projection = state.map.get_projection();
    std::vector<Layer> layers;
    const Layer* blank_layer = nullptr;
    Rect object_bounds;
    for (const auto& [layer, style, depth] : state.map.flatten_layers()) {
        if (const auto* object_layer = layer->as<ObjectLayer>()) {
            const ObjectLayer copy = copy_listed_objects(*object_layer, object_ids);
            for (const Object& object : copy.objects.get_all()) {
                object_bounds = object_bounds | get_object_bounds(object, *copy.tileset);
            }
            if (!copy.objects.empty()) {
                layers.push_back({layer->id, layer->name, copy});
            }
        } else if (clipped_tiles.empty() || !is_grid_layer(*layer) ||
                   !std::ranges::contains(layer_ids, layer->id)) {
            continue;
        } else if (!is_blank_in(*layer, clipped_tiles)) {
            layers.push_back({layer->id, layer->name, layer->content});
        } else if (blank_layer == nullptr || layer->id == state.active_layer_id) {
            blank_layer = layer;
        }
    }
    if (layers.empty() && blank_layer != nullptr) {
        layers.push_back({blank_layer->id, blank_layer->name, blank_layer->content});
    }
    if (layers.empty()) {
        return std::nullopt;
    }
    const Rect area = clipped_tiles.empty() ? projection.get_overlapping_cells(object_bounds)
                                            : clipped_tiles.get_bounds();
    for (Layer& layer : layers) {
        layer.content = crop_content(layer.content, area, projection);
    }
    return Stamp{{area.size(), state.map.tile_size, std::move(layers), state.map.next_layer_id},
                 clipped_tiles.get_translated(Point{} - area.get_origin()),
                 state.map_key,
                 state.active_layer_id,
                 area.get_origin()};
}

std::optional<Stamp> capture_tiles(const EditState& state, const PointSet& tiles) {
    return capture_stamp(state, std::array{state.active_layer_id}, tiles, {});
}

Stamp make_tile_stamp(const TileLayer& layer) {
    Stamp stamp{{layer.tiles.size(), layer.tileset->tile_size},
                layer.tiles.find_points([](SheetTile tile) { return tile.is_set(); })};
    stamp.map.add_layer("Tiles", layer);
    return stamp;
}

Stamp make_stamp_from_sheet(const TilesetPtr& tileset, int sheet_index, Rect cells) {
    const Rect area = Rect::from_size(cells.size());
    TileLayer layer{tileset, TileGrid(area.size())};
    for_each_point(area, [&](Point cell) {
        layer.tiles.set(cell, SheetTile::from_cell(sheet_index, cells.get_origin() + cell));
    });
    return make_tile_stamp(layer);
}

Map convert_stamp_to_map(const Stamp& stamp) {
    check_map_size(stamp.map.size);
    Map map = stamp.map;
    if (stamp.tiles.empty() || stamp.tiles.count_points() == map.size.get_area()) {
        return map;
    }
    ObjectLayer mask{map.get_tilesets().front()};
    for (const Strip& strip : stamp.tiles.get_strips()) {
        for_each_bit_run(strip.bits, [&](int first_bit, int bit_count) {
            const Rect run = map.get_projection().get_pixel_bounds(
                {strip.get_left() + first_bit, strip.y, bit_count, 1});
            mask.objects.append({.id = allocate_object_id(map),
                                 .shape = {.position = Vec::from_point(run.get_origin()),
                                           .size = Vec::from_size(run.size())}});
        });
    }
    Layer& layer = map.add_layer("Mask", std::move(mask));
    layer.class_name = stamp_mask_class;
    layer.style.visible = false;
    return map;
}

Stamp convert_map_to_stamp(const Map& map) {
    const Rect bounds = Rect::from_size(map.size);
    Stamp stamp{{map.size, map.tile_size, {}, map.next_layer_id}, PointSet(bounds)};
    for (const auto& [layer, style, depth] : map.flatten_layers()) {
        const auto* object_layer = layer->as<ObjectLayer>();
        if (object_layer != nullptr && layer->class_name == stamp_mask_class) {
            PointSet::Builder mask;
            for (const Object& object : object_layer->objects.get_all()) {
                const Rect cells =
                    bounds & map.get_projection().get_overlapping_cells(Rect::from_extremes(
                                 object.shape.position, object.shape.position + object.shape.size));
                for (int y = cells.y; y < cells.get_bottom(); ++y) {
                    mask.add_run(y, cells.x, cells.get_right());
                }
            }
            stamp.tiles = std::move(mask).build();
        } else if (object_layer != nullptr || is_grid_layer(*layer)) {
            stamp.map.layers.push_back({layer->id, layer->name, layer->content});
        }
    }
    if (stamp.map.layers.empty()) {
        throw Error("has no terrain, path, tile or object layer to use as a stamp");
    }
    return stamp;
}

} // namespace ecotone
