#pragma once

#include "map/map.hpp"

/// Helpers for defining maps in code.
namespace ecotone::assets {

/// Each character's index in `legend` is its terrain. Points outside `rows` are terrain 0. Juniors
/// are painted first.
TerrainLayer make_layer_from_rows(Size size, const TilesetPtr& tileset, std::string_view legend,
                                  std::span<const std::string_view> rows);

/// Paints a path through `waypoints`, which are tile positions, in order.
void paint_path(TerrainLayer& paths, std::string_view terrain,
                std::initializer_list<Point> waypoints);

struct PropPlacement {
    std::string_view prop;
    /// Position of the prop's foot, in tiles.
    Vec position;
};

Layer& add_props(Map& map, const TilesetPtr& tileset, std::span<const PropPlacement> placements,
                 std::string layer_name = "Props");

/// Adds a point with `name` as its name and class to the top layer, which must hold objects.
/// `position` is in tiles.
void add_marker(Map& map, const std::string& name, Vec position);

} // namespace ecotone::assets
