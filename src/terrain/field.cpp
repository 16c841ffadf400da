#include "terrain/field.hpp"

namespace ecotone {

Size to_point_grid_size(Scheme scheme, Size size_in_tiles) {
    switch (scheme) {
    case Scheme::corners: return {size_in_tiles.width + 1, size_in_tiles.height + 1};
    case Scheme::paths: return {2 * (size_in_tiles.width + 1), size_in_tiles.height + 1};
    default: return size_in_tiles;
    }
}

Size to_tile_grid_size(Scheme scheme, Size size_in_points) {
    switch (scheme) {
    case Scheme::corners: return {size_in_points.width - 1, size_in_points.height - 1};
    case Scheme::paths: return {size_in_points.width / 2 - 1, size_in_points.height - 1};
    default: return size_in_points;
    }
}

Terrain TerrainField::at(Point point) const {
    const Point clamped_point = points.get_bounds().clamp_point(point);
    return outside_terrain && clamped_point != point ? *outside_terrain : points.at(clamped_point);
}

void TerrainField::read_area(Rect area, Terrain* output) const {
    const Rect clipped_area = area & points.get_bounds();
    const GridView<Terrain> view = make_grid_view(output, area.size(), area.width);
    const auto get_output_cell = [&](Point p) { return &view[p.y - area.y, p.x - area.x]; };
    points.read_area(clipped_area,
                     get_subview(view, clipped_area.get_translated(Point{} - area.get_origin())));
    if (clipped_area == area) {
        return;
    }
    for (int y = area.y; y < area.get_bottom(); ++y) {
        for (Point p{area.x, y}; p.x < area.get_right(); ++p.x) {
            if (clipped_area.contains(p)) {
                p.x = clipped_area.get_right() - 1;
            } else {
                *get_output_cell(p) =
                    outside_terrain.value_or(*get_output_cell(clipped_area.clamp_point(p)));
            }
        }
    }
}

Pattern TerrainField::get_neighborhood(Point tile) const {
    return read_neighborhood(scheme, tile, [this](Point p) { return at(p); });
}

Rect TerrainField::get_dependent_area(Rect area) const {
    if (scheme == Scheme::paths) {
        area = Rect::from_corners({area.x / 2, area.y}, {area.get_right() / 2, area.get_bottom()});
    }
    return area.get_expanded(1) & Rect::from_size(get_size_in_tiles());
}

PointSet TerrainField::get_dependent_tiles(const PointSet& changed_points) const {
    const Rect map_bounds = Rect::from_size(get_size_in_tiles());
    if (scheme == Scheme::corners) {
        const PointSet row_dilated =
            changed_points | changed_points.get_translated(to_offset(west));
        return (row_dilated | row_dilated.get_translated(to_offset(north))).get_clipped(map_bounds);
    }
    if (scheme == Scheme::paths) {
        PointSet::Builder result;
        changed_points.for_each([&](Point side) {
            const Point tile{side.x / 2, side.y};
            result.add(tile + to_offset(side.x % 2 == 0 ? west : north));
            result.add(tile);
        });
        return std::move(result).build().get_clipped(map_bounds);
    }
    return changed_points.get_dilated().get_clipped(map_bounds);
}

} // namespace ecotone
