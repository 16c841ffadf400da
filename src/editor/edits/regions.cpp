#include "editor/edits/regions.hpp"

#include "terrain/paths.hpp"

#include <map>

namespace ecotone {
namespace {

/// Swaps x and y. Processing whole chunks means that strips are sorted instead of points.
PointSet transpose_points(const PointSet& points) {
    std::map<Point, std::array<Bits, chunk_side>> chunks;
    for (const Strip& strip : points.get_strips()) {
        auto& columns = chunks[{to_chunk_index(strip.y), strip.column}];
        for_each_bit(strip.bits, [&](int x) { columns[x] |= Bits{1} << to_chunk_offset(strip.y); });
    }
    PointSet::Builder result;
    for (const auto& [chunk, rows] : chunks) {
        for (int y = 0; y < chunk_side; ++y) {
            result.add({chunk.y * chunk_side + y, chunk.x, rows[y]});
        }
    }
    return std::move(result).build();
}

} // namespace

PointSet tiles_to_points(Scheme scheme, const PointSet& tiles) {
    if (scheme == Scheme::corners) {
        const PointSet widened = tiles | tiles.get_translated(to_offset(east));
        return widened | widened.get_translated(to_offset(south));
    }
    return scheme == Scheme::paths ? get_all_sides(tiles) : tiles;
}

Point to_point_offset(Scheme scheme, Point tile_offset) {
    return scheme == Scheme::paths ? get_side_point(tile_offset, west) : tile_offset;
}

Point flip_point(Scheme scheme, Point point, Flips flips, Size size_in_tiles) {
    if (scheme != Scheme::paths) {
        return flips.apply(point, to_point_grid_size(scheme, size_in_tiles));
    }
    const Point tile{point.x >> 1, point.y};
    const Direction side = point == get_side_point(tile, west) ? west : north;
    return get_side_point(flips.apply(tile, size_in_tiles), flips.apply(side));
}

PointSet flip_points(Scheme scheme, const PointSet& points, Flips flips, Size size_in_tiles) {
    if (flips.diagonal && scheme != Scheme::paths) {
        return flip_points(scheme, transpose_points(points), {flips.horizontal, flips.vertical},
                           flips.apply(size_in_tiles));
    }
    const auto flip = [&](Point point) { return flip_point(scheme, point, flips, size_in_tiles); };
    PointSet::Builder result;
    if (scheme == Scheme::paths) {
        points.for_each([&](Point point) { result.add(flip(point)); });
        return std::move(result).build();
    }
    for (const Strip& strip : points.get_strips()) {
        for_each_bit_run(strip.bits, [&](int first, int count) {
            const Point start{strip.get_left() + first, strip.y};
            const Rect run = Rect::from_corners(flip(start), flip(start + Point{count - 1, 0}));
            result.add_run(run.y, run.x, run.get_right());
        });
    }
    return std::move(result).build();
}

} // namespace ecotone
