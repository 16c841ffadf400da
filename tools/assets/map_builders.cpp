#include "assets/map_builders.hpp"

#include "map/ids.hpp"
#include "terrain/paths.hpp"

namespace ecotone::assets {

TerrainLayer make_layer_from_rows(Size size, const TilesetPtr& tileset, std::string_view legend,
                                  std::span<const std::string_view> rows) {
    TerrainLayer layer = TerrainLayer::make_filled(tileset, size);
    const PointSet covered_points(Rect{0, 0, int(rows.front().size()), int(rows.size())});
    for (Terrain terrain = 0; const char letter : legend.substr(0, tileset->terrains.size())) {
        layer.paint(layer.get_rules(), terrain++,
                    covered_points.filter([&](Point p) { return rows[p.y].at(p.x) == letter; }));
    }
    return layer;
}

void paint_path(TerrainLayer& paths, std::string_view terrain,
                std::initializer_list<Point> waypoints) {
    for (Point previous = *waypoints.begin(); const Point waypoint : waypoints) {
        paths.paint(paths.get_rules(), paths.tileset->resolve_terrain(terrain),
                    get_crossed_sides(std::exchange(previous, waypoint), waypoint));
    }
}

Layer& add_props(Map& map, const TilesetPtr& tileset, std::span<const PropPlacement> placements,
                 std::string layer_name) {
    ObjectStore objects;
    for (const auto& [prop, position] : placements) {
        const Vec foot = Vec::from_point(map.get_projection().to_pixels(position).round_to_point());
        objects.append({.id = allocate_object_id(map),
                        .shape = {Shape::Kind::point, foot},
                        .art = PropArt{std::string(prop)}});
    }
    return map.add_layer(std::move(layer_name), ObjectLayer{tileset, std::move(objects)});
}

void add_marker(Map& map, const std::string& name, Vec position) {
    map.layers.back().as<ObjectLayer>()->objects.append(
        {.id = allocate_object_id(map),
         .name = name,
         .class_name = name,
         .shape = {Shape::Kind::point, map.get_projection().to_pixels(position)}});
}

} // namespace ecotone::assets
