#include "detect/outline_search.hpp"

#include "detect/slope_search.hpp"
#include "detect/tile_summary.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

/// In tiles.
constexpr int max_trace_length = 8;

std::vector<Point> list_rect_cells(Rect area) {
    std::vector<Point> cells;
    for_each_point(area, [&](Point cell) { cells.push_back(cell); });
    return cells;
}

/// The first cell from `start` toward `side` that satisfies `predicate`.
template <class Predicate>
std::optional<Point> trace_cells(Point start, Direction side, Predicate predicate) {
    Point cell = start;
    for (int step = 0; step < max_trace_length; ++step, cell = cell + to_offset(side)) {
        if (predicate(cell)) {
            return cell;
        }
    }
    return std::nullopt;
}

/// The cell from `first` to `last` whose tile repeats best toward `side`.
Point find_repeatable_cell(const TileSummaries& tiles, Point first, Point last, Direction side) {
    return std::ranges::min(list_rect_cells(Rect::from_corners(first, last)), {}, [&](Point cell) {
        return tiles[cell].measure_seam(side, tiles[cell]);
    });
}

/// Traces the ground under a slope, from `backing` toward `side`, where the slope is thin.
KeyedCells trace_sloped_ground(const TileSummaries& tiles, Point backing, Direction side) {
    constexpr int min_outline_contrast = 12;
    const Point step = to_offset(side);
    const Point top = backing + step;
    const Color outline = tiles[top].get_edge_color(north);
    const Color fill = tiles[backing + Point{0, 1}].get_edge_color(south);
    const auto has_outline = [&](Point cell, Direction edge) {
        const Color color = tiles[cell].get_edge_color(edge);
        return 2 * compute_color_difference(color, outline) < compute_color_difference(color, fill);
    };
    const auto top_corner =
        trace_cells(top, side, [&](Point cell) { return has_outline(cell, side); });
    const auto bottom =
        trace_cells(top, south, [&](Point cell) { return has_outline(cell, south); });
    if (compute_color_difference(outline, fill) < min_outline_contrast || !top_corner || !bottom ||
        *top_corner == top || bottom->y < top.y + 2) {
        return {};
    }
    const Point bottom_corner{top_corner->x, bottom->y};
    if (!std::ranges::all_of(
            list_rect_cells(Rect::from_corners(top, bottom_corner)), [&](Point cell) {
                return tiles[cell].mean.a > 200 && has_outline(cell, north) == (cell.y == top.y) &&
                       has_outline(cell, south) == (cell.y == bottom->y) &&
                       has_outline(cell, side) == (cell.x == top_corner->x);
            })) {
        return {};
    }
    const Point down{0, 1};
    const Point fill_cell = std::ranges::min(
        list_rect_cells(Rect::from_corners(backing + down, bottom_corner - step - down)), {},
        [&](Point cell) { return tiles[cell].measure_nonuniformity(); });
    return {
        {*top_corner, make_border_key(north, side)},
        {bottom_corner, make_border_key(south, side)},
        {find_repeatable_cell(tiles, *top_corner - step, top, east), make_border_key(north)},
        {find_repeatable_cell(tiles, bottom_corner - step, *bottom, east), make_border_key(south)},
        {find_repeatable_cell(tiles, *top_corner + down, bottom_corner - down, south),
         make_border_key(side)},
        {fill_cell, blob_fill_key}};
}

/// The color of the region of `tile` at `corner`.
Color get_corner_region(const TileSummary& tile, Direction corner) {
    const Point offset = to_offset(corner);
    return tile.regions[offset.y < 0 ? 0 : 3][offset.x < 0 ? 0 : 3];
}

/// Traces the ring around the flat tile at one cell.
class ThickRingTracer {
public:
    ThickRingTracer(const EdgeCache& edges, const TileSummaries& tiles, Point center)
        : edges_(edges), tiles_(tiles), center_(center), fill_(tiles[center].mean) {}

    KeyedCells trace_ring() const {
        Rect ring;
        for (const Direction side : sides) {
            const auto wall =
                trace_cells(center_, side, [&](Point cell) { return !is_fill(tiles_[cell].mean); });
            if (!wall) {
                return {};
            }
            ring = ring | Rect::from_corners(*wall, *wall);
        }
        // The tiles next to a corner may hold a part of it, so only the middle column is used.
        if (center_.x != ring.x + ring.width / 2 || !is_closed_ring(ring) ||
            !has_texture(edges_.get_tile_image({ring.x, center_.y}))) {
            return {};
        }
        KeyedCells cells = label_patch(ring, center_);
        cells.insert_range(find_inner_corners(ring, cells));
        return cells;
    }

private:
    bool is_fill(Color color) const { return compute_color_difference(color, fill_) <= 12; }

    bool is_closed_ring(Rect ring) const {
        // In color levels. Rock is coarse.
        constexpr double max_wall_seam = 48;
        constexpr double max_asymmetry = 24;
        const Rect inside = ring.get_expanded(-1);
        const auto is_wall = [&](Point cell) {
            return ring.contains(cell) && !inside.contains(cell);
        };
        const auto fits_ring = [&](Point cell) {
            const TileSummary& tile = tiles_[cell];
            const Point mirrored_cell{ring.x + ring.get_right() - 1 - cell.x, cell.y};
            if (!is_wall(cell)) {
                return is_fill(tile.regions[1][1]) && is_fill(tile.regions[2][2]);
            }
            // The west and east walls end in transparency, and reach the fill.
            const bool is_side_wall = cell.y >= inside.y && cell.y < inside.get_bottom();
            const bool is_end_column = cell.x < inside.x || cell.x >= inside.get_right();
            return !is_fill(tile.mean) &&
                   (!is_end_column ||
                    tile.measure_asymmetry(tiles_[mirrored_cell]) < max_asymmetry) &&
                   (!is_side_wall || (tile.mean.a > 200 && tile.mean.a < 255 &&
                                      tile.measure_seam(south, tile) < max_wall_seam));
        };
        return std::min(inside.width, inside.height) >= 2 &&
               std::ranges::all_of(list_rect_cells(ring), fits_ring);
    }

    /// The fraction of the seam at `side` of `tile` where only one of the two tiles shows the fill.
    double measure_fill_mismatch(const TileSummary& tile, Direction side, Point neighbor) const {
        const auto& colors = tile.edges[side].get_colors();
        const auto& neighbor_colors = tiles_[neighbor].edges[get_opposite(side)].get_colors();
        int mismatch_count = 0;
        for (std::size_t i = 0; i < colors.size(); ++i) {
            mismatch_count += is_fill(colors[i]) != is_fill(neighbor_colors[i]) ? 1 : 0;
        }
        return mismatch_count / double(colors.size());
    }

    /// The mismatch of `cell`, as the inner corner at `notch`, with the edge tiles among `cells`.
    double measure_notch_cost(Point cell, Direction notch, const KeyedCells& cells) const {
        const TileSummary& tile = tiles_[cell];
        if (!is_fill(get_corner_region(tile, get_opposite(notch))) ||
            is_fill(get_corner_region(tile, notch))) {
            return HUGE_VAL;
        }
        const auto [first, second] = get_adjacent_sides(notch);
        return (measure_fill_mismatch(tile, first, *find_cell(cells, make_border_key(second))) +
                measure_fill_mismatch(tile, second, *find_cell(cells, make_border_key(first)))) /
               2;
    }

    /// The best square of four inner corners that adjoins `ring`, in any order.
    KeyedCells find_inner_corners(Rect ring, const KeyedCells& cells) const {
        constexpr double max_mismatch = 0.2;
        double best_cost = max_mismatch;
        KeyedCells best_group;
        for_each_point(ring.get_expanded(2), [&](Point origin) {
            const Rect square = Rect::from_origin_size(origin, {2, 2});
            if (!(square & ring).empty()) {
                return;
            }
            std::vector<Point> order = list_rect_cells(square);
            do {
                double cost = 0;
                KeyedCells group;
                for (const auto [notch, cell] : std::views::zip(corners, order)) {
                    cost += measure_notch_cost(cell, notch, cells) / 4;
                    group[cell] = make_border_key(notch);
                }
                if (cost < best_cost) {
                    best_cost = cost;
                    best_group = std::move(group);
                }
            } while (std::ranges::next_permutation(order).found);
        });
        return best_group;
    }

    const EdgeCache& edges_;
    const TileSummaries& tiles_;
    Point center_;
    Color fill_;
};

} // namespace

std::vector<KeyedCells> find_sloped_grounds(const EdgeCache& edges) {
    const TileSummaries tiles(edges);
    std::vector<KeyedCells> grounds;
    for_each_point(edges.get_cell_bounds(), [&](Point cell) {
        const Point backing = cell + Point{0, 1};
        if (tiles[backing].mean.a < 250) {
            return;
        }
        const std::optional<SlopeShape> shape = detect_slope_shape(edges.get_tile_image(cell));
        if (!shape || shape->part != SlopeShape::Part::steep || shape->is_ceiling) {
            return;
        }
        KeyedCells cells = trace_sloped_ground(tiles, backing, shape->is_mirrored ? east : west);
        if (!cells.empty()) {
            grounds.push_back(std::move(cells));
        }
    });
    return grounds;
}

std::vector<KeyedCells> find_thick_rings(const EdgeCache& edges) {
    constexpr int max_fill_nonuniformity = 2;
    const TileSummaries tiles(edges);
    std::vector<KeyedCells> rings;
    for_each_point(edges.get_cell_bounds(), [&](Point cell) {
        if (tiles[cell].measure_nonuniformity() > max_fill_nonuniformity) {
            return;
        }
        KeyedCells cells = ThickRingTracer(edges, tiles, cell).trace_ring();
        // Every flat tile inside a ring leads to the same first corner.
        if (!cells.empty() && std::ranges::none_of(rings, [&](const KeyedCells& ring) {
                return ring.contains(*find_cell(cells, make_border_key(north, west)));
            })) {
            rings.push_back(std::move(cells));
        }
    });
    return rings;
}

} // namespace ecotone
