#include "terrain/paths.hpp"

#include "grid/rasterize.hpp"

namespace ecotone {
namespace {

/// Moves bit i to bit 2i, for the low 32 bits.
constexpr Bits interleave_with_zeros(Bits bits) {
    bits &= 0xFFFFFFFFU;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/// `side` must be north or west, the two that are stored in a tile's own points.
PointSet get_side_points(const PointSet& tiles, Direction side) {
    const int bit_offset = get_side_point({}, side).x;
    PointSet::Builder points;
    for (const Strip& strip : tiles.get_strips()) {
        points.add({strip.y, 2 * strip.column, interleave_with_zeros(strip.bits) << bit_offset});
        points.add(
            {strip.y, 2 * strip.column + 1, interleave_with_zeros(strip.bits >> 32) << bit_offset});
    }
    return std::move(points).build();
}

} // namespace

PointSet get_crossed_sides(Point start, Point end) {
    const std::vector<Point> tiles = trace_4_connected_line(start, end);
    PointSet::Builder points;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        points.add(get_side_point(tiles[i - 1],
                                  *std::ranges::find(sides, tiles[i] - tiles[i - 1], to_offset)));
    }
    return std::move(points).build();
}

PointSet get_shared_sides(const PointSet& tiles) {
    return get_side_points(tiles & tiles.get_translated(to_offset(south)), north) |
           get_side_points(tiles & tiles.get_translated(to_offset(east)), west);
}

PointSet get_all_sides(const PointSet& tiles) {
    return get_side_points(tiles | tiles.get_translated(to_offset(south)), north) |
           get_side_points(tiles | tiles.get_translated(to_offset(east)), west);
}

} // namespace ecotone
