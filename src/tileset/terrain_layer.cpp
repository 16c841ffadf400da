#include "tileset/terrain_layer.hpp"

#include "core/error.hpp"
#include "terrain/paint.hpp"

#include <format>

namespace ecotone {
namespace {

PointSet find_pinned_tiles(const TileGrid& pins, const PointSet& tiles) {
    return pins.find_points(tiles, [](SheetTile pin) { return pin.is_set(); });
}

bool patterns_match_on_side(Direction side, Scheme scheme, const Pattern& a, const Pattern& b) {
    const auto [first, second] = get_adjacent_corners(side);
    return has_corner_tiles(scheme) ? a[first] == b[first] && a[second] == b[second]
                                    : a[side] == b[side];
}

void remove_invalidated_pins(TerrainLayer& layer, const TerrainRules& rules,
                             const TerrainField& previous_field, const PointSet& changed_points) {
    const Scheme scheme = previous_field.scheme;
    const Rect map_bounds = layer.pins.get_bounds();
    const PointSet affected_tiles = layer.field.get_dependent_tiles(changed_points);
    const auto get_pattern = [&](const TerrainField& field, Point tile) {
        return normalize_pattern(scheme, rules, field.get_neighborhood(tile));
    };
    const auto has_changed = [&](Point tile) {
        return map_bounds.contains(tile) &&
               get_pattern(previous_field, tile) != get_pattern(layer.field, tile);
    };
    // An imported tile may not match the terrain at its position, and then conflicts with a retiled
    // neighbor.
    const auto has_conflict = [&](Point tile) {
        const SheetTile pin = layer.pins.at(tile);
        const auto& pin_pattern = layer.tileset->get_tile_metadata(pin).pattern;
        return pin_pattern && std::ranges::any_of(sides, [&](Direction side) {
                   return has_changed(tile + to_offset(side)) &&
                          !patterns_match_on_side(side, scheme,
                                                  pin_pattern->get_flipped(pin.get_flips()),
                                                  get_pattern(layer.field, tile));
               });
    };
    const PointSet nearby_pins = find_pinned_tiles(
        layer.pins, rules.get_topology().dilate(affected_tiles).get_clipped(map_bounds));
    layer.pins.fill(
        nearby_pins.filter([&](Point tile) { return has_changed(tile) || has_conflict(tile); }),
        {});
}

} // namespace

TerrainLayer TerrainLayer::make_filled(TilesetPtr tileset, Size size_in_tiles, Terrain terrain) {
    const Scheme scheme = tileset->scheme;
    return {std::move(tileset),
            TerrainField{scheme, TerrainGrid(to_point_grid_size(scheme, size_in_tiles), terrain)},
            0, TileGrid(size_in_tiles)};
}

TerrainLayer TerrainLayer::make_path_layer(TilesetPtr tileset, Size size_in_tiles) {
    if (tileset->scheme != Scheme::sides) {
        throw Error(std::format("paths need a tileset of 16 side tiles, and \"{}\" is {}",
                                tileset->name, get_name(tileset->scheme)));
    }
    return {
        std::move(tileset),
        TerrainField{Scheme::paths, TerrainGrid(to_point_grid_size(Scheme::paths, size_in_tiles))},
        0, TileGrid(size_in_tiles)};
}

TerrainRules TerrainLayer::get_rules() const {
    return is_path_layer()
               ? TerrainRules(std::vector<Terrain>(tileset->terrains.size()), {.allow_all = true})
               : tileset->get_rules();
}

PointSet TerrainLayer::edit_points(const TerrainRules& rules,
                                   const std::function<PointSet(TerrainGrid&)>& edit_function) {
    if (pins.is_unmodified()) {
        return edit_function(field.points);
    }
    const TerrainField previous_field = field;
    PointSet changed_points = edit_function(field.points);
    remove_invalidated_pins(*this, rules, previous_field, changed_points);
    return changed_points;
}

PointSet TerrainLayer::paint(const TerrainRules& rules, Terrain terrain, const PointSet& points,
                             const Progress& progress) {
    return edit_points(rules, [&](TerrainGrid& grid) {
        return paint_terrain(grid, rules, terrain, points, progress);
    });
}

PointSet TerrainLayer::repair_borders() {
    const TerrainRules terrain_rules = get_rules();
    return edit_points(terrain_rules, [&](TerrainGrid& grid) {
        return ecotone::repair_borders(grid, terrain_rules);
    });
}

PointSet TerrainLayer::find_illegal_points() const {
    return ecotone::find_illegal_points(field.points, get_rules());
}

} // namespace ecotone
