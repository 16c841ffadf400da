#include "editor/edits/map_transform.hpp"

#include "editor/edits/objects.hpp"
#include "editor/edits/regions.hpp"

namespace ecotone {
namespace {

/// Copies only the non-default points of `area`, so a sparse grid is fast at any size.
template <class T, class PointMapper, class ValueMapper = std::identity>
Grid<T> remap_grid(const Grid<T>& source, Rect area, Size size, PointMapper map_point,
                   ValueMapper map_value = {}) {
    const auto is_set = [](T value) { return value != T{}; };
    const PointSet set_points =
        (area & source.get_bounds()) == source.get_bounds()
            ? source.find_points(is_set)
            : source.find_points(PointSet(area & source.get_bounds()), is_set);
    Grid<T> result(size);
    set_points.for_each([&](Point point) {
        if (const Point destination = map_point(point); result.get_bounds().contains(destination)) {
            result.set(destination, map_value(source.at(point)));
        }
    });
    result.compact();
    return result;
}

template <class T>
Grid<T> crop_grid(const Grid<T>& source, Rect area) {
    return remap_grid(source, area, area.size(),
                      [=](Point point) { return point - area.get_origin(); });
}

TerrainLayer crop_terrain_layer(const TerrainLayer& layer, Rect tiles) {
    const Scheme scheme = layer.field.scheme;
    const Rect area = Rect::from_origin_size(to_point_offset(scheme, tiles.get_origin()),
                                             to_point_grid_size(scheme, tiles.size()));
    TerrainLayer result = layer;
    result.pins = crop_grid(layer.pins, tiles);
    if (layer.is_path_layer()) {
        result.field.points = crop_grid(layer.field.points, area);
        return result;
    }
    const TerrainField clamped_field{.points = layer.field.points};
    result.field.points = TerrainGrid::from_rows(area.size(), [&](int y, std::span<Terrain> row) {
        const int source_y = clamped_field.points.get_bounds().clamp_point({0, area.y + y}).y;
        clamped_field.read_area({area.x, source_y, area.width, 1}, row.data());
    });
    return result;
}

TerrainGrid flip_terrain_grid(const TerrainGrid& points, Flips flips) {
    const Size size = flips.apply(points.size());
    return TerrainGrid::from_rows(
        size, [&, inverse = flips.get_inverse()](int y, std::span<Terrain> row) {
            const Point first = inverse.apply({0, y}, size);
            const Point last = inverse.apply({size.width - 1, y}, size);
            const Rect line = Rect::from_corners(first, last);
            points.read_area(line, make_grid_view(row, line.size()));
            if (last < first) {
                std::ranges::reverse(row);
            }
        });
}

template <class Modifier>
ObjectLayer transform_each_object(ObjectLayer layer, Modifier modify) {
    layer.objects.modify_all(modify);
    return layer;
}

} // namespace

Layer::Content crop_content(const Layer::Content& content, Rect area, Projection projection) {
    using Content = Layer::Content;
    const Vec shift = projection.to_pixels(area.get_origin());
    return std::visit(
        Overloaded{
            [&](const TerrainLayer& layer) -> Content { return crop_terrain_layer(layer, area); },
            [&](const TileLayer& layer) -> Content {
                return TileLayer{layer.tileset, crop_grid(layer.tiles, area)};
            },
            [&](const ObjectLayer& layer) -> Content {
                return transform_each_object(layer, [=](Object& object) {
                    object.shape.position = object.shape.position - shift;
                });
            },
            [&](const auto&) { return content; },
        },
        content);
}

Object mirror_object(Object object, const Tileset& tileset, Flips flips, Vec extent) {
    Shape& shape = object.shape;
    // Flip the center of the box or footprint, then derive the position from it.
    const auto get_center_offset = [&] {
        const Rect footprint = get_object_footprint(object, tileset);
        return rotate_point(Vec::from_point(footprint.get_origin()) +
                                Vec::from_size(footprint.size()) / 2 +
                                shape.size * Vec{0.5, object.has_image() ? -0.5 : 0.5},
                            shape.rotation);
    };
    const Vec center = flips.apply(shape.position + get_center_offset(), extent);
    const bool is_reflection = (flips.horizontal != flips.vertical) != flips.diagonal;
    shape.rotation = is_reflection && shape.rotation != 0 ? -shape.rotation : shape.rotation;
    if (flips.diagonal) {
        shape.size = {shape.size.y, shape.size.x};
    }
    for (Vec& vertex : shape.points) {
        vertex = flips.apply(vertex, {});
    }
    if (auto* prop = std::get_if<PropArt>(&object.art)) {
        prop->mirrored = prop->mirrored != (flips.horizontal && !flips.diagonal);
    } else if (auto* tile = std::get_if<SheetTile>(&object.art)) {
        *tile = tile->get_flipped(flips);
    }
    shape.position = center - get_center_offset();
    return object;
}

Object flip_object(Object object, const Tileset& tileset, Flips flips, Vec extent) {
    if (flips == Flips{}) {
        return object;
    }
    const bool is_reflection = (flips.horizontal != flips.vertical) != flips.diagonal;
    auto* prop = std::get_if<PropArt>(&object.art);
    // Shapes and tiles store any flip in their size, vertices and flags. Text cannot be reflected.
    if (prop == nullptr && (is_reflection || !std::holds_alternative<Text>(object.art))) {
        return mirror_object(std::move(object), tileset, flips, extent);
    }
    // Every flip is an optional left-right reflection, then the turn that it gives to "up".
    const Vec up = flips.apply(Vec{0, -1}, {});
    const double turn = up.x != 0 ? 90 * up.x : up.y > 0 ? 180 : 0;
    Shape& shape = object.shape;
    shape.position = flips.apply(shape.position, extent);
    shape.rotation = normalize_angle(turn + (is_reflection ? -shape.rotation : shape.rotation));
    if (prop != nullptr) {
        prop->mirrored = prop->mirrored != is_reflection;
    }
    return object;
}

Layer::Content flip_content(const Layer::Content& content, Flips flips, Size size_in_tiles,
                            Projection projection) {
    using Content = Layer::Content;
    const auto make_point_mapper = [=](Scheme scheme) {
        return [=](Point point) { return flip_point(scheme, point, flips, size_in_tiles); };
    };
    const auto flip_tiles = [&](const TileGrid& tiles) {
        return remap_grid(tiles, tiles.get_bounds(), flips.apply(size_in_tiles),
                          make_point_mapper(cell_scheme),
                          [=](SheetTile tile) { return tile.get_flipped(flips); });
    };
    return std::visit(
        Overloaded{
            [&](TerrainLayer layer) -> Content {
                auto& [scheme, points, outside_terrain] = layer.field;
                const Size size = to_point_grid_size(scheme, flips.apply(size_in_tiles));
                points = layer.is_path_layer() ? remap_grid(points, points.get_bounds(), size,
                                                            make_point_mapper(scheme))
                                               : flip_terrain_grid(points, flips);
                layer.pins = flip_tiles(layer.pins);
                return layer;
            },
            [&](TileLayer layer) -> Content {
                layer.tiles = flip_tiles(layer.tiles);
                return layer;
            },
            [&](const ObjectLayer& layer) -> Content {
                const Vec extent = Vec::from_size(projection.get_pixel_size(size_in_tiles));
                return transform_each_object(layer, [&](Object& object) {
                    object = flip_object(object, *layer.tileset, flips, extent);
                });
            },
            [&](const ImageLayer&) { return content; },
            [&](const Group&) { return content; },
        },
        content);
}

void resize_map(Map& map, Rect area) {
    check_map_size(area.size());
    map.for_each_layer([&](Layer& layer) {
        if (layer.as<ImageLayer>() != nullptr) {
            layer.style.offset =
                layer.style.offset - map.get_projection().to_pixels(area.get_origin());
        } else if (layer.as<Group>() == nullptr) {
            layer.content = crop_content(layer.content, area, map.get_projection());
        }
    });
    map.size = area.size();
}

Rect get_resize_area(Size old_size, Size new_size, Point anchor) {
    return Rect::from_origin_size({(old_size.width - new_size.width) * anchor.x / 2,
                                   (old_size.height - new_size.height) * anchor.y / 2},
                                  new_size);
}

} // namespace ecotone
