#include "detect/ground_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/platform_search.hpp"
#include "detect/slope_search.hpp"
#include "detect/tile_summary.hpp"

#include <bitset>
#include <ranges>

namespace ecotone {
namespace {

constexpr Key ground_top_key = make_border_key(north);
/// In color levels.
constexpr double max_ground_seam = 16;
/// The edges of a border tile may be ragged.
constexpr double max_border_seam = 26;

/// The colors of a tile and the colors near them, at four bits a channel.
class GroundPalette {
public:
    explicit GroundPalette(const Image& tile) {
        constexpr int tolerance = 6;
        for (const Color color : tile.get_pixels() | std::views::filter(is_solid_pixel)) {
            for (int signs = 0; signs < 8; ++signs) {
                const auto shift = [=](int channel, int bit) {
                    return std::uint8_t(std::clamp(
                        channel + ((signs & bit) != 0 ? tolerance : -tolerance), 0, 255));
                };
                bins_.set(to_bin({shift(color.r, 1), shift(color.g, 2), shift(color.b, 4)}));
            }
        }
    }

    bool contains(Color color) const { return is_solid_pixel(color) && bins_[to_bin(color)]; }

    /// The fraction of `area` that has these colors.
    double measure_share(const Image& tile, Rect area) const {
        return measure_pixel_share(tile, area, [this](Color color) { return contains(color); });
    }

private:
    static int to_bin(Color color) { return color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16; }

    std::bitset<4'096> bins_;
};

/// Assigns `blob` keys to the tiles that consist of one fill and one cap.
class GroundLabeler {
public:
    GroundLabeler(const EdgeCache& edges, const TileSummaries& tiles, Point top, Point fill)
        : tiles_(tiles), top_(top), fill_colors_(edges.get_tile_image(fill)),
          top_colors_(edges.get_tile_image(top)),
          cells_{{blob_fill_key, fill}, {ground_top_key, top}} {
        constexpr int radius = 16;
        const Rect area = Rect::from_corners(top, fill).get_expanded(radius);
        for_each_point(area & edges.get_cell_bounds(), [&](Point cell) {
            if (tiles[cell].mean.a >= 128 && cell != fill) {
                if (const auto key = classify_tile(edges.get_tile_image(cell))) {
                    candidates_[*key].push_back(cell);
                }
            }
        });
    }

    KeyedCells label_tiles() {
        for (const Direction side : {west, east, south, north}) {
            select_edge_tile(side);
        }
        for (const Direction corner : corners) {
            const auto [first, second] = get_adjacent_sides(corner);
            select_tile(make_border_key(first, second));
            select_tile(make_border_key(corner));
        }
        for (const Direction side : {north, east}) {
            if (select_tile(to_bit(side) | to_bit(get_opposite(side)))) {
                select_tile(to_bit(side));
                select_tile(to_bit(get_opposite(side)));
            }
        }
        KeyedCells result;
        for (const auto& [key, cell] : cells_) {
            result[cell] = key;
        }
        return result;
    }

private:
    /// The terrain continues at each side and corner at which the fill reaches the tile's edge.
    std::optional<Key> classify_tile(const Image& tile) const {
        const Rect bounds = tile.get_bounds();
        const double known_share = std::max(top_colors_.measure_share(tile, bounds),
                                            fill_colors_.measure_share(tile, bounds));
        if (known_share < 0.85 * measure_coverage(tile, bounds) ||
            fill_colors_.measure_share(tile, bounds) < 0.15 || is_platform_tile(tile) ||
            detect_slope_shape(tile)) {
            return std::nullopt;
        }
        Key key = 0;
        for (const Direction side : sides) {
            key |= fill_colors_.measure_share(tile, get_side_rect(tile, side)) > 0.15 ? to_bit(side)
                                                                                      : 0;
        }
        const int depth = std::max(tile.get_width() / 8, 1);
        for (const Direction corner : corners) {
            const auto [first, second] = get_adjacent_sides(corner);
            const Rect area =
                get_side_rect(tile, first, depth) & get_side_rect(tile, second, depth);
            key |= fill_colors_.measure_share(tile, area) > 0.3 ? to_bit(corner) : 0;
        }
        return to_blob_key(key);
    }

    /// The worst seam between `cell`, used for `key`, and the selected tiles that can adjoin it.
    double measure_cost(Key key, Point cell) const {
        double cost = 0;
        for (const Direction side : sides) {
            if ((key & to_bit(side)) == 0) {
                continue;
            }
            // The neighbor continues the borders that cross `side`.
            Key neighbor_key = blob_fill_key;
            for (const Direction corner : get_adjacent_corners(side)) {
                const auto [first, second] = get_adjacent_sides(corner);
                neighbor_key &= (key & to_bit(corner)) != 0
                                    ? blob_fill_key
                                    : ~to_bit(first == side ? second : first);
            }
            neighbor_key = to_blob_key(neighbor_key);
            const auto it = cells_.find(neighbor_key);
            const Point neighbor = neighbor_key == key  ? cell
                                   : it != cells_.end() ? it->second
                                                        : cells_.at(blob_fill_key);
            cost = std::max(cost, tiles_[cell].measure_seam(side, tiles_[neighbor]));
        }
        return cost + 0.05 * std::hypot(cell.x - top_.x, cell.y - top_.y);
    }

    /// The cost and the cell of the best candidate. The cost is at most `max_border_seam`.
    std::pair<double, std::optional<Point>> find_best_candidate(Key key) {
        std::pair<double, std::optional<Point>> best{max_border_seam, std::nullopt};
        for (const Point cell : candidates_[key]) {
            best = std::min(best, {measure_cost(key, cell), cell});
        }
        return best;
    }

    bool select_tile(Key key) {
        const std::optional<Point> cell = find_best_candidate(key).second;
        return cell && cells_.emplace(key, *cell).second;
    }

    /// A pack may have several styles of an edge, so this prefers the one that has corners.
    void select_edge_tile(Direction side) {
        const Key key = make_border_key(side);
        std::vector<std::pair<double, Point>> ranked_cells;
        for (const Point cell : candidates_[key]) {
            double cost = measure_cost(key, cell);
            if (cost >= max_border_seam) {
                continue;
            }
            cells_[key] = cell;
            for (const Direction corner : get_adjacent_corners(side)) {
                const auto [first, second] = get_adjacent_sides(corner);
                cost += find_best_candidate(make_border_key(first, second)).first;
            }
            ranked_cells.emplace_back(cost - tiles_[cell].mean.a / 8.0, cell);
        }
        if (!ranked_cells.empty()) {
            cells_[key] = std::ranges::min(ranked_cells).second;
        }
    }

    const TileSummaries& tiles_;
    Point top_;
    GroundPalette fill_colors_;
    GroundPalette top_colors_;
    std::map<Key, Point> cells_;
    std::map<Key, std::vector<Point>> candidates_;
};

class GroundFinder {
public:
    explicit GroundFinder(const EdgeCache& edges) : edges_(edges), tiles_(edges) {}

    std::vector<KeyedCells> find_all() const {
        constexpr std::size_t max_ground_count = 24;
        std::vector<KeyedCells> grounds;
        for_each_point(edges_.get_cell_bounds(), [&](Point top) {
            if (grounds.size() == max_ground_count || !is_top_tile(tiles_[top]) ||
                std::ranges::any_of(grounds, [&](const KeyedCells& ground) {
                    return ground.contains(top) || is_same_cap(top, ground);
                })) {
                return;
            }
            if (const std::optional<Point> fill = find_fill(top)) {
                grounds.push_back(GroundLabeler(edges_, tiles_, top, *fill).label_tiles());
            }
        });
        std::erase_if(grounds, [&](const KeyedCells& cells) {
            return std::ranges::all_of(cells | std::views::keys,
                                       [&](Point cell) { return is_part_of_map(cell); });
        });
        return grounds;
    }

private:
    static bool is_repeatable(const TileSummary& tile) {
        return tile.mean.a >= 210 && tile.measure_seam(east, tile) < max_ground_seam;
    }

    static bool is_top_tile(const TileSummary& tile) {
        constexpr int min_cap_contrast = 24;
        return is_repeatable(tile) && tile.measure_asymmetry(tile) < 24 &&
               std::ranges::all_of(
                   std::views::iota(0, 4),
                   [&](int x) {
                       return tile.regions[3][x].a > 200 &&
                              compute_color_difference(tile.regions[0][x], tile.regions[3][x]) >
                                  min_cap_contrast;
                   });
    }

    /// In a map, every tile continues its neighbors.
    bool is_part_of_map(Point cell) const {
        const Rect bounds = edges_.get_cell_bounds();
        return std::ranges::all_of(sides, [&](Direction side) {
            return tiles_[cell].get_edge_color(side).a == 255 &&
                   (!bounds.contains(cell + to_offset(side)) ||
                    tiles_.measure_seam(cell, side) < 3 * max_ground_seam);
        });
    }

    bool is_same_cap(Point top, const KeyedCells& ground) const {
        return ColorHistogram(edges_.get_tile_image(top))
                   .compute_similarity(ColorHistogram(
                       edges_.get_tile_image(*find_cell(ground, ground_top_key)))) > 0.9;
    }

    /// The textured tile that best continues the bottom of `top`.
    std::optional<Point> find_fill(Point top) const {
        constexpr int radius = 12;
        const Image top_image = edges_.get_tile_image(top);
        if (!has_texture(top_image)) {
            return std::nullopt;
        }
        const int third = top_image.get_height() / 3;
        const ColorHistogram base_colors(
            top_image.get_cropped(get_side_rect(top_image, south, third)));
        std::pair<double, std::optional<Point>> best{HUGE_VAL, std::nullopt};
        for_each_point(Rect::from_corners(top, top).get_expanded(radius), [&](Point cell) {
            const TileSummary& tile = tiles_[cell];
            // Rounded corners are ignored in `top`, but are a flaw in a fill.
            const double difference =
                2 * measure_edge_difference(tile.edges[south].get_middle_half(),
                                            tiles_[top].edges[south].get_middle_half());
            const double vertical_seam = tile.measure_seam(south, tile);
            const Point offset = cell - top - Point{0, 1};
            const double cost = difference + vertical_seam + tile.measure_seam(east, tile) +
                                std::min(3 * (255 - tile.mean.a), 8) +
                                (offset == Point{} ? -12 : 0.5 * std::hypot(offset.x, offset.y));
            if (cost >= best.first || difference > max_ground_seam || !is_repeatable(tile) ||
                tile.measure_nonuniformity() > 60 || vertical_seam > 2 * max_ground_seam) {
                return;
            }
            const Image image = edges_.get_tile_image(cell);
            // A tile that is not drawn under the top must match its colors closely.
            const double min_similarity = offset == Point{} ? 0.6 : 0.93;
            if (ColorHistogram(image).compute_similarity(base_colors) > min_similarity &&
                has_texture(image) &&
                GroundPalette(image).measure_share(top_image,
                                                   get_side_rect(top_image, north, third)) < 0.6) {
                best = {cost, cell};
            }
        });
        return best.second;
    }

    const EdgeCache& edges_;
    TileSummaries tiles_;
};

} // namespace

std::vector<PlacedBlock> find_grounds(const EdgeCache& edges) {
    std::vector<PlacedBlock> blocks;
    for (const KeyedCells& cells : GroundFinder(edges).find_all()) {
        blocks.push_back(make_gathered_block(cells, Scheme::blob));
    }
    return blocks;
}

} // namespace ecotone
