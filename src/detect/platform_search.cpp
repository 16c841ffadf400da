#include "detect/platform_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/tile_summary.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// The fraction of the solid pixels along the seam that differ across it.
double measure_seam_mismatch(const Image& tile, Direction side, const Image& neighbor) {
    constexpr int tolerance = 32;
    const Rect line = get_side_rect(tile, side);
    const Point offset =
        get_side_rect(neighbor, get_opposite(side)).get_origin() - line.get_origin();
    int solid_count = 0;
    int mismatch_count = 0;
    for_each_point(line, [&](Point p) {
        solid_count += is_solid_pixel(tile[p]) || is_solid_pixel(neighbor[p + offset]);
        mismatch_count +=
            compute_color_difference(premultiply_fast(tile[p]),
                                     premultiply_fast(neighbor[p + offset])) > tolerance;
    });
    return solid_count == 0 ? 1 : mismatch_count / double(solid_count);
}

PlacedBlock make_platform_block(Point left, Point right, std::array<Point, 2> middles) {
    const Rect bounds =
        Rect::from_corners(left, right) | Rect::from_corners(middles[0], middles[1]);
    Layout layout{std::string(gathered_layout_name), Scheme::blob, bounds.size(),
                  std::vector<Slot>(bounds.size().get_area()), Quarters{}};
    for (const Direction corner : corners) {
        const bool is_east = to_offset(corner).x > 0;
        using enum QuarterCase;
        for (const QuarterCase quarter_case :
             {outer, horizontal_edge, vertical_edge, inner, fill}) {
            const bool is_end = quarter_case == outer || quarter_case == vertical_edge;
            layout.quarters->at(corner, quarter_case) =
                (is_end ? (is_east ? right : left) : middles[is_east]) - bounds.get_origin();
        }
    }
    return {std::move(layout), bounds.get_origin()};
}

using BeamTiles = std::map<Point, Image>;

/// The platform tiles that do not hang from the tile above them.
BeamTiles find_beam_tiles(const EdgeCache& edges, const std::set<Point>& used_cells) {
    BeamTiles beams;
    for_each_point(edges.get_cell_bounds(), [&](Point cell) {
        Image tile = edges.get_tile_image(cell);
        if (!used_cells.contains(cell) && is_platform_tile(tile) &&
            (cell.y == 0 || used_cells.contains(cell - Point{0, 1}) ||
             measure_seam_mismatch(tile, north, edges.get_tile_image(cell - Point{0, 1})) > 0.5)) {
            beams.emplace(cell, std::move(tile));
        }
    });
    return beams;
}

/// The nearby beam that continues `middle` at `side` and ends there.
std::optional<Point> find_beam_end(const BeamTiles& beams, Point middle, Direction side) {
    constexpr double cost_per_tile_distance = 0.02;
    const Image& middle_tile = beams.at(middle);
    std::pair<double, std::optional<Point>> best{0.2, std::nullopt};
    for (const auto& [cell, tile] : beams) {
        const Point offset = cell - middle - to_offset(side);
        const double distance = std::hypot(offset.x, offset.y);
        if (cell == middle || distance > 8) {
            continue;
        }
        const double inner_mismatch = measure_seam_mismatch(middle_tile, side, tile);
        const double outer_mismatch = measure_seam_mismatch(tile, side, middle_tile);
        if (distance == 0 ? inner_mismatch < 0.7 : inner_mismatch < std::min(outer_mismatch, 0.5)) {
            best = std::min(
                best, {inner_mismatch - outer_mismatch + cost_per_tile_distance * distance, cell});
        }
    }
    return best.second;
}

} // namespace

bool is_platform_tile(const Image& tile) {
    const auto [width, height] = tile.size();
    const int beam_height = std::max(height / 8, 1);
    return measure_coverage(tile, {0, beam_height, width, beam_height}) > 0.8 &&
           measure_coverage(tile, Rect::from_edges(0, height * 5 / 8, width, height)) == 0;
}

bool is_ladder_tile(const Image& tile) {
    const auto [width, height] = tile.size();
    const auto has_rail = [&](int begin, int end) {
        return std::ranges::any_of(std::views::iota(begin, end), [&](int x) {
            return measure_coverage(tile, {x, 0, 1, height}) == 1;
        });
    };
    const Rect middle = Rect::from_edges(width * 3 / 8, 0, width * 5 / 8, height);
    const auto is_rung = [&](int y) {
        return measure_coverage(tile, {middle.x, y % height, middle.width, 1}) == 1;
    };
    const auto is_gap = [&](int y) {
        return measure_coverage(tile, {middle.x, y, middle.width, 1}) == 0;
    };
    const auto rows = std::views::iota(0, height);
    return has_rail(0, middle.x) && has_rail(middle.get_right(), width) &&
           std::ranges::count_if(rows, [&](int y) { return is_gap(y) && is_rung(y + 1); }) >= 2;
}

PlacedBlock make_platform_block(Point origin, int width) {
    const Point right = origin + Point{width - 1, 0};
    const Point middle = origin + Point{1, 0};
    // Of two tiles, each has a middle half, toward the other.
    return make_platform_block(origin, right,
                               width > 2 ? std::array{middle, middle} : std::array{right, origin});
}

std::vector<PlacedBlock> find_platforms(const EdgeCache& edges, const std::set<Point>& used_cells) {
    BeamTiles beams = find_beam_tiles(edges, used_cells);
    // A middle tile has neither rounded nor outlined ends, so it is the fullest at its sides.
    std::vector<std::pair<double, Point>> middles;
    for (const auto& [cell, tile] : beams) {
        if (const double mismatch = measure_seam_mismatch(tile, east, tile); mismatch < 0.5) {
            const int neighbor_count =
                beams.contains(cell - Point{1, 0}) + beams.contains(cell + Point{1, 0});
            middles.emplace_back(mismatch / 4 - 0.05 * neighbor_count -
                                     measure_coverage(tile, get_side_rect(tile, west)) -
                                     measure_coverage(tile, get_side_rect(tile, east)),
                                 cell);
        }
    }
    std::ranges::sort(middles);

    std::vector<PlacedBlock> platforms;
    for (const Point middle : middles | std::views::values) {
        const auto left =
            beams.contains(middle) ? find_beam_end(beams, middle, west) : std::nullopt;
        const auto right = left ? find_beam_end(beams, middle, east) : std::nullopt;
        if (right && right != left) {
            platforms.push_back(make_platform_block(*left, *right, {middle, middle}));
            const ColorHistogram colors(beams.at(middle));
            std::erase_if(beams, [&](const auto& entry) {
                return ColorHistogram(entry.second).compute_similarity(colors) > 0.8;
            });
        }
    }
    std::ranges::sort(platforms, {}, &PlacedBlock::origin);
    return platforms;
}

std::optional<Point> find_ladder(const EdgeCache& edges, const std::set<Point>& used_cells) {
    std::pair<double, std::optional<Point>> best{1, std::nullopt};
    for_each_point(edges.get_cell_bounds(), [&](Point cell) {
        if (const Image tile = edges.get_tile_image(cell);
            !used_cells.contains(cell) && is_ladder_tile(tile)) {
            best = std::min(best, {measure_seam_mismatch(tile, south, tile), cell});
        }
    });
    return best.second;
}

} // namespace ecotone
