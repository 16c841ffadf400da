#include "detect/plateau_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/face_search.hpp"
#include "detect/tile_summary.hpp"

#include <ranges>

namespace ecotone {
namespace {

// In color levels.
constexpr double max_plateau_seam = 32;
constexpr double max_plateau_asymmetry = 24;
constexpr double min_rim_contrast = 18;

class PlateauFinder {
public:
    PlateauFinder(EdgeCache& edges, std::set<Point> used_cells)
        : edges_(edges), tiles_(edges), used_cells_(std::move(used_cells)) {}

    std::vector<PlacedBlock> find_all() {
        std::vector<PlacedBlock> plateaus;
        for (const int width : {3, 4, 5, 2}) {
            for_each_point(edges_.get_cell_bounds(), [&](Point cell) {
                if (const KeyedCells cells = try_south_row({cell.x, cell.y, width, 1});
                    !cells.empty()) {
                    const bool is_ring = !find_cell(cells, make_border_key(north, west));
                    plateaus.push_back(is_ring ? make_gathered_block(cells, Scheme::blob)
                                               : make_corner_block(cells));
                }
            });
        }
        return plateaus;
    }

private:
    const TileSummary& get_left(Rect row) const { return tiles_[row.get_origin()]; }
    const TileSummary& get_right(Rect row) const { return tiles_[{row.get_right() - 1, row.y}]; }
    static Rect get_row(Rect area, int index) { return {area.x, area.y + index, area.width, 1}; }

    /// True if the ends of `row` are unused mirror images of each other, which can adjoin.
    bool has_matching_ends(Rect row) const {
        return get_left(row).mean.a > 64 &&
               get_left(row).measure_seam(east, get_right(row)) < max_plateau_seam &&
               get_left(row).measure_asymmetry(get_right(row)) < max_plateau_asymmetry &&
               !used_cells_.contains(row.get_origin()) &&
               !used_cells_.contains({row.get_right() - 1, row.y});
    }

    /// True if `row` is one picture, whose middle tiles are repeatable.
    bool is_continuous(Rect row) const {
        return std::ranges::all_of(std::views::iota(row.x + 1, row.get_right()), [&](int x) {
            return tiles_.measure_seam({x, row.y}, west) < max_plateau_seam &&
                   tiles_[{x, row.y}].measure_seam(west, get_left(row)) < max_plateau_seam;
        });
    }

    bool continues_upward(Rect row) const {
        return has_matching_ends(get_row(row, -1)) &&
               tiles_.measure_seam(row.get_origin(), north) < max_plateau_seam &&
               tiles_.measure_seam({row.get_right() - 1, row.y}, north) < max_plateau_seam;
    }

    bool has_rim(const TileSummary& tile, Direction side) const {
        return tile.measure_seam(side, tile) > min_rim_contrast;
    }

    /// Extends `top` upward to the row that has a north rim, or as far as the picture continues.
    Rect find_top_bounds(Rect top) const {
        constexpr int max_height = 5;
        while (top.height < max_height && continues_upward(get_row(top, 0)) &&
               (top.height == 1 || !has_rim(get_left(top), north))) {
            --top.y;
            ++top.height;
        }
        return top;
    }

    KeyedCells try_south_row(Rect row) {
        const Rect wall = get_row(row, 1);
        if (!has_matching_ends(row) || !has_matching_ends(wall) || !is_continuous(row) ||
            !is_continuous(wall)) {
            return {};
        }
        const Rect top = find_top_bounds(row);
        if (top.height < 2 || (top.width == 2) != (top.height == 2) ||
            !is_continuous(get_row(top, 0)) || !has_rim(get_left(row), west)) {
            return {};
        }
        KeyedCells cells = is_continuous(get_row(top, 1)) ? label_solid_top(top) : label_ring(top);
        const int face_height = find_face(edges_, cells, used_cells_).height;
        if (face_height == 0) {
            return {};
        }
        for_each_point({top.x, top.y, top.width, top.height + face_height},
                       [&](Point cell) { used_cells_.insert(cell); });
        return cells;
    }

    KeyedCells label_solid_top(Rect top) const {
        constexpr int max_fill_difference = 32;
        const Point center = top.get_origin() + Point{1, 1};
        // The tiles meet in the fill, which is neither transparent nor the wall.
        const Color fill = tiles_[center].regions[0][0];
        const auto is_fill = [&](Color color) {
            return compute_color_difference(color, fill) <= max_fill_difference;
        };
        const Point wall{center.x, top.get_bottom()};
        const Rect second_row = get_row(top, 1);
        const std::array inner_colors{get_left(top).regions[3][3], get_right(top).regions[3][0],
                                      get_left(get_row(top, top.height - 1)).regions[0][3]};
        const std::array outer_colors{get_left(second_row).edges[west].get_colors()[1],
                                      get_right(second_row).edges[east].get_colors()[1],
                                      tiles_[wall].mean};
        if (fill.a < 255 || !std::ranges::all_of(inner_colors, is_fill) ||
            std::ranges::any_of(outer_colors, is_fill) ||
            !has_texture(edges_.get_tile_image(wall))) {
            return {};
        }
        KeyedCells cells = label_patch(top, center);
        if (!has_rim(tiles_[{center.x, top.y}], north)) {
            if (top.width == 2 ||
                tiles_.measure_seam(center - Point{0, 1}, north) < min_rim_contrast) {
                return {};
            }
            replace_north_row(cells, top);
        }
        return cells;
    }

    /// Looks for the north rim of a top that is drawn without one: a row of three tiles of its
    /// fill, with transparency along their north, west and east sides.
    void replace_north_row(KeyedCells& cells, Rect top) const {
        constexpr int radius = 8;
        const TileSummary& fill = tiles_[top.get_origin() + Point{1, 1}];
        std::pair<double, std::optional<Point>> best{max_plateau_seam, std::nullopt};
        for_each_point(top.get_expanded(radius), [&](Point cell) {
            const Rect row{cell.x, cell.y, 3, 1};
            const TileSummary& middle = tiles_[cell + Point{1, 0}];
            if (middle.get_edge_color(north).a < 192 && has_matching_ends(row) &&
                is_continuous(row)) {
                best = std::min(best, {middle.measure_seam(south, fill), cell});
            }
        });
        if (best.second) {
            std::erase_if(cells, [&](const auto& entry) { return entry.first.y == top.y; });
            cells[*best.second] = make_border_key(north, west);
            cells[*best.second + Point{1, 0}] = make_border_key(north);
            cells[*best.second + Point{2, 0}] = make_border_key(north, east);
        }
    }

    /// A room has walls one tile thick, and the face of its north wall shows inside it.
    KeyedCells label_ring(Rect ring) const {
        constexpr double min_face_similarity = 0.5;
        const Point inside = ring.get_origin() + Point{1, 1};
        const Point face{inside.x, ring.get_bottom()};
        if (tiles_[inside].mean.a < 255 ||
            ColorHistogram(edges_.get_tile_image(inside))
                    .compute_similarity(ColorHistogram(edges_.get_tile_image(face))) <
                min_face_similarity) {
            return {};
        }
        KeyedCells cells = label_patch(ring, inside);
        cells.erase(inside);
        for (auto& [cell, key] : cells) {
            key &= side_bits;
            if (std::popcount(key) == 3) {
                key &= cell.x == inside.x ? to_bit(east) | to_bit(west)
                                          : to_bit(north) | to_bit(south);
            }
        }
        if (const auto fill = find_flat_tile(tiles_[{ring.x, inside.y}].regions[1][2])) {
            cells[*fill] = blob_fill_key;
        }
        return cells;
    }

    std::optional<Point> find_flat_tile(Color color) const {
        std::pair<int, std::optional<Point>> best{16, std::nullopt};
        for_each_point(edges_.get_cell_bounds(), [&](Point cell) {
            best = std::min(best, {compute_color_difference(tiles_[cell].mean, color) +
                                       tiles_[cell].measure_nonuniformity(),
                                   cell});
        });
        return best.second;
    }

    EdgeCache& edges_;
    TileSummaries tiles_;
    std::set<Point> used_cells_;
};

} // namespace

std::vector<PlacedBlock> find_plateaus(EdgeCache& edges, std::set<Point> used_cells) {
    return PlateauFinder(edges, std::move(used_cells)).find_all();
}

} // namespace ecotone
