#include "detect/slope_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/tile_summary.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// How far pixel `p` lies inside the surface of `shape`, in tile heights.
double compute_surface_distance(SlopeShape shape, Size size, Point p) {
    const auto [thin_depth, thick_depth] = shape.get_surface_depths();
    p = shape.get_flips().apply(p, size);
    return (p.y + 0.5) / size.height -
           std::lerp(thin_depth, thick_depth, (p.x + 0.5) / size.width) / 2;
}

/// The fraction of pixels that are on the wrong side of the surface of `shape`.
double measure_outline_error(const Image& tile, SlopeShape shape) {
    int count = 0;
    for_each_point(tile.get_bounds(), [&](Point p) {
        count += is_solid_pixel(tile[p]) != (compute_surface_distance(shape, tile.size(), p) >= 0);
    });
    return count / double(tile.size().get_area());
}

/// The part of a tile's height that shows the material of its surface, such as grass.
constexpr double surface_thickness = 0.375;

struct SlopeCandidate {
    SlopeShape shape;
    Point cell;
    ColorHistogram surface_colors;
    double outline_error = 0;
};

std::optional<SlopeCandidate> classify_slope_tile(Image tile, Point cell,
                                                  std::optional<Color> background) {
    constexpr int background_tolerance = 8;
    for (Color& color : tile.get_pixels()) {
        if (background && compute_color_difference(color, *background) <= background_tolerance) {
            color = {};
        }
    }
    const std::optional<SlopeShape> shape = detect_slope_shape(tile);
    if (!shape) {
        return std::nullopt;
    }
    const double outline_error = measure_outline_error(tile, *shape);
    for_each_point(tile.get_bounds(), [&](Point p) {
        if (compute_surface_distance(*shape, tile.size(), p) > surface_thickness) {
            tile[p] = {};
        }
    });
    return SlopeCandidate{*shape, cell, ColorHistogram(tile), outline_error};
}

/// A terrain, as far as slopes must match it.
class SlopeMaterial {
public:
    SlopeMaterial(const EdgeCache& edges, const TileSummaries& tiles, const KeyedCells& cells)
        : edges_(edges), tiles_(tiles), cells_(cells), bounds_(compute_bounds(cells)) {
        for (const Direction side : {north, south}) {
            // A ground without a bottom edge ends in its fill.
            if (const auto cell = find_cell(cells, make_border_key(side)).or_else([&] {
                    return find_cell(cells, blob_fill_key);
                })) {
                const Image tile = edges.get_tile_image(*cell);
                surface_colors_[side == south].add_pixels(tile.get_cropped(
                    get_side_rect(tile, side, int(surface_thickness * tile.get_height()))));
            }
        }
        for (const Point cell : cells | std::views::keys) {
            colors_.add_pixels(edges.get_tile_image(cell));
        }
    }

    double compute_score(const SlopeCandidate& candidate) const {
        constexpr double backing_bonus = 0.15;
        constexpr double cost_per_tile_distance = 0.005;
        const Point offset = candidate.cell - bounds_.clamp_point(candidate.cell);
        return candidate.surface_colors.compute_similarity(
                   surface_colors_[candidate.shape.is_ceiling]) +
               (find_adjacent_backing(candidate) ? backing_bonus : 0) - candidate.outline_error -
               cost_per_tile_distance * std::hypot(offset.x, offset.y);
    }

    /// The tile that leads from the slope into the fill: one whose edges fit closely, or else
    /// the one drawn behind it.
    std::optional<Point> find_backing(const SlopeCandidate& slope) const {
        constexpr int radius = 8;
        constexpr double max_cost = 24;
        const Direction side = slope.shape.is_ceiling ? north : south;
        const std::optional<Point> adjacent_cell = find_adjacent_backing(slope);
        const auto fill = find_cell(cells_, blob_fill_key);
        const auto edge = find_cell(cells_, make_border_key(get_opposite(side)));
        if (!fill || !edge || slope.shape.part == SlopeShape::Part::gentle_thick) {
            return adjacent_cell;
        }
        // At the slope's thin end, the backing tile adjoins the flat edge.
        const Direction thin_side = slope.shape.is_mirrored ? east : west;
        std::pair<double, std::optional<Point>> best{max_cost, adjacent_cell};
        for_each_point(Rect::from_corners(slope.cell, slope.cell).get_expanded(radius),
                       [&](Point cell) {
                           const TileSummary& tile = tiles_[cell];
                           const double cost = tiles_[slope.cell].measure_seam(side, tile) +
                                               tile.measure_seam(side, tiles_[*fill]) +
                                               tile.measure_seam(thin_side, tiles_[*edge]);
                           if (cost < best.first && is_backing(cell)) {
                               best = {cost, cell};
                           }
                       });
        return best.second;
    }

private:
    bool is_backing(Point cell) const {
        return tiles_[cell].mean.a > 250 &&
               ColorHistogram(edges_.get_tile_image(cell)).compute_similarity(colors_) > 0.5;
    }

    std::optional<Point> find_adjacent_backing(const SlopeCandidate& slope) const {
        constexpr double max_seam = 56;
        const Direction side = slope.shape.is_ceiling ? north : south;
        const Point cell = slope.cell + to_offset(side);
        return tiles_.measure_seam(slope.cell, side) < max_seam && is_backing(cell)
                   ? std::optional(cell)
                   : std::nullopt;
    }

    const EdgeCache& edges_;
    const TileSummaries& tiles_;
    const KeyedCells& cells_;
    Rect bounds_;
    ColorHistogram colors_;
    /// Of the floor and of the ceiling.
    std::array<ColorHistogram, 2> surface_colors_;
};

/// A gentle slope needs both of its tiles.
void remove_incomplete_slopes(std::vector<SlopeTile>& tiles) {
    using enum SlopeShape::Part;
    const std::vector<SlopeTile> all_tiles = tiles;
    std::erase_if(tiles, [&](SlopeTile tile) {
        const SlopeShape partner{tile.shape.part == gentle_thin ? gentle_thick : gentle_thin,
                                 tile.shape.is_mirrored, tile.shape.is_ceiling};
        return tile.shape.part != steep &&
               !std::ranges::contains(all_tiles, partner, &SlopeTile::shape);
    });
}

} // namespace

std::optional<SlopeShape> detect_slope_shape(const Image& tile) {
    constexpr double max_error = 0.17;
    if (tile.is_opaque() || tile.is_fully_transparent()) {
        return std::nullopt;
    }
    // A slope is thicker at one end, which a flat ledge of the same area is not.
    const Rect half{0, 0, tile.get_width() / 2, tile.get_height()};
    const double rise =
        measure_coverage(tile, half.get_translated({half.width, 0})) - measure_coverage(tile, half);
    std::optional<SlopeShape> best_shape;
    double best_error = max_error;
    using enum SlopeShape::Part;
    for (const SlopeShape::Part part : {steep, gentle_thin, gentle_thick}) {
        for (const bool is_ceiling : {false, true}) {
            const SlopeShape shape{part, rise < 0, is_ceiling};
            const double expected_rise = part == steep ? 0.5 : 0.25;
            const double error = std::abs(std::abs(rise) / expected_rise - 1) < 0.45
                                     ? measure_outline_error(tile, shape)
                                     : 1;
            if (error < best_error) {
                best_error = error;
                best_shape = shape;
            }
        }
    }
    return best_shape;
}

std::vector<std::vector<SlopeTile>> find_slope_tiles(const EdgeCache& edges,
                                                     std::span<const KeyedCells> terrains,
                                                     const std::set<Point>& used_cells,
                                                     std::optional<Color> background) {
    constexpr double min_score = 0.62;
    const TileSummaries tiles(edges);
    std::vector<SlopeMaterial> materials;
    for (const KeyedCells& cells : terrains) {
        materials.emplace_back(edges, tiles, cells);
    }
    struct Match {
        double score;
        std::size_t terrain;
        SlopeCandidate candidate;
    };
    // Each tile goes to its best terrain, which keeps its best tile of each shape.
    std::vector<Match> matches;
    for_each_point(edges.get_cell_bounds(), [&](Point cell) {
        const auto candidate = classify_slope_tile(edges.get_tile_image(cell), cell, background);
        if (!candidate || used_cells.contains(cell) || materials.empty()) {
            return;
        }
        const auto get_score = [&](const SlopeMaterial& material) {
            return material.compute_score(*candidate);
        };
        const auto best = std::ranges::max_element(materials, {}, get_score);
        if (get_score(*best) >= min_score) {
            matches.emplace_back(get_score(*best), best - materials.begin(), *candidate);
        }
    });
    std::ranges::stable_sort(matches, std::greater{}, &Match::score);

    std::vector<std::vector<SlopeTile>> result(terrains.size());
    for (const auto& [score, terrain, candidate] : matches) {
        if (std::ranges::contains(result[terrain], candidate.shape, &SlopeTile::shape)) {
            continue;
        }
        result[terrain].push_back({candidate.shape, SheetTile::from_cell(0, candidate.cell)});
        if (const std::optional<Point> backing = materials[terrain].find_backing(candidate)) {
            result[terrain].push_back({candidate.shape, SheetTile::from_cell(0, *backing)});
            result[terrain].back().shape.is_backing = true;
        }
    }
    std::ranges::for_each(result, remove_incomplete_slopes);
    return result;
}

} // namespace ecotone
