#include "detect/opening_search.hpp"

#include "detect/color_histogram.hpp"
#include "detect/materials.hpp"
#include "detect/platform_search.hpp"
#include "detect/tile_summary.hpp"

#include <functional>
#include <ranges>

namespace ecotone {
namespace {

enum class OpeningKind { stairs, door, waterfall };
constexpr std::array<std::string_view, 3> opening_kind_names{"stairs", "door", "waterfall"};

/// How clearly `image` shows horizontal stripes that repeat. Above 1 they dominate its texture.
double measure_stripes(const Image& image) {
    const auto [width, height] = image.size();
    std::vector<double> row_means;
    double noise = 0;
    for (int y = 0; y < height; ++y) {
        const auto levels = image.get_row(y) | std::views::transform(compute_luminance);
        const double mean =
            row_means.emplace_back(std::ranges::fold_left(levels, 0.0, std::plus{}) / width);
        for (const double level : levels) {
            noise += std::abs(level - mean) / (width * height);
        }
    }
    const auto measure_change = [&](int offset) {
        double sum = 0;
        for (int y = 0; y + offset < height; ++y) {
            sum += std::abs(row_means[y] - row_means[y + offset]);
        }
        return sum / (height - offset);
    };
    double contrast = 0;
    for (int period = 3; period <= height / 2; ++period) {
        contrast = std::max(contrast, measure_change(period / 2) - measure_change(period));
    }
    return contrast / (2 * noise + 6);
}

/// One row of an opening, one to three tiles wide.
struct OpeningRow {
    OpeningKind kind{};
    Rect cells;
    double score = 0;
};

class OpeningFinder {
public:
    OpeningFinder(const EdgeCache& edges, const TerrainDefinition& terrain,
                  const std::set<Point>& used_cells)
        : edges_(edges), tiles_(edges), face_(terrain.face), top_color_(terrain.color),
          used_cells_(used_cells), wall_(get_wall_tile(FaceRow::top).get_cell()),
          foot_(get_wall_tile(FaceRow::bottom).get_cell()),
          wall_colors_(edges.get_tile_image(wall_)) {
        constexpr int radius = 16;
        const Rect area = Rect::from_corners(wall_, foot_).get_expanded(radius);
        for_each_point(area & edges.get_cell_bounds(), [&](Point cell) {
            for (const int width : {1, 2, 3}) {
                if (const auto row = classify_row({cell.x, cell.y, width, 1})) {
                    rows_.push_back(*row);
                }
            }
        });
    }

    /// The art of the best opening that is one tile wide, and of the best wider one.
    std::vector<FaceTile> find_tiles(OpeningKind kind) const {
        std::vector<FaceTile> face_tiles;
        for (const bool is_wide : {false, true}) {
            auto rows = rows_ | std::views::filter([=](const OpeningRow& row) {
                            return row.kind == kind && (row.cells.width > 1) == is_wide;
                        });
            if (!rows.empty()) {
                const OpeningRow best = std::ranges::max(rows, {}, &OpeningRow::score);
                add_tiles(face_tiles, kind,
                          kind == OpeningKind::door ? extend_door(best.cells)
                                                    : extend_vertically(best));
            }
        }
        return face_tiles;
    }

private:
    /// The tile of `row` that is nearest to the middle column.
    SheetTile get_wall_tile(FaceRow row) const {
        return std::ranges::min(face_.tiles, {},
                                [=](FaceTile tile) {
                                    return std::pair(tile.row != row,
                                                     tile.column != FaceColumn::middle);
                                })
            .tile;
    }

    Image get_row_image(Rect row) const {
        const Size tile_size = edges_.get_grid().tile_size;
        Image image({row.width * tile_size.width, tile_size.height});
        for (int i = 0; i < row.width; ++i) {
            image.paste(edges_.get_tile_image({row.x + i, row.y}), {i * tile_size.width, 0});
        }
        return image;
    }

    /// True for one opaque, symmetric picture that is not two openings side by side.
    bool is_single_picture(Rect row) const {
        const TileSummary& left = tiles_[row.get_origin()];
        return left.measure_asymmetry(tiles_[{row.get_right() - 1, row.y}]) < 20 &&
               std::ranges::all_of(
                   std::views::iota(row.x, row.get_right()),
                   [&](int x) {
                       const TileSummary& tile = tiles_[{x, row.y}];
                       return tile.mean.a > 240 && !used_cells_.contains({x, row.y}) &&
                              (x == row.x ||
                               (tiles_.measure_seam({x, row.y}, west) < 20 &&
                                measure_edge_difference(tile.edges[west], left.edges[west]) > 10));
                   });
    }

    std::optional<OpeningRow> classify_row(Rect row) const {
        if (!is_single_picture(row)) {
            return std::nullopt;
        }
        const Image image = get_row_image(row);
        const auto [width, height] = image.size();
        const int tile_width = width / row.width;
        ColorHistogram frame_colors;
        for (const Direction side : {west, east}) {
            frame_colors.add_pixels(
                image.get_cropped(get_side_rect(image, side, std::max(tile_width / 8, 1))));
        }
        const double frame_similarity = frame_colors.compute_similarity(wall_colors_);
        const Image interior =
            image.get_cropped({(width - tile_width / 2) / 2, 0, tile_width / 2, height});
        if (const double stripes = measure_stripes(interior);
            stripes > 1 && frame_similarity > 0.6) {
            return OpeningRow{OpeningKind::stairs, row, std::min(stripes, 3.0) * frame_similarity};
        }

        // Art with the plateau's top along its north edge belongs above the face.
        const bool is_below_rim =
            compute_color_difference(tiles_[row.get_origin()].get_edge_color(north), top_color_) >
            24;
        if (is_below_rim && is_door_top(image, row.width)) {
            return OpeningRow{
                OpeningKind::door, row,
                measure_share(interior, interior.get_bounds(), &OpeningFinder::is_dark)};
        }
        const double seam = tiles_[row.get_origin()].measure_seam(south, tiles_[row.get_origin()]);
        if (frame_similarity > 0.6 && seam < 24 &&
            std::ranges::all_of(
                std::array{north, south},
                [&](Direction side) {
                    return measure_share(interior, get_side_rect(interior, side, height / 4),
                                         &OpeningFinder::is_water) > 0.1;
                })) {
            return OpeningRow{OpeningKind::waterfall, row, frame_similarity - seam / 50};
        }
        if (row.width == 1 && is_falling_water(image)) {
            return OpeningRow{OpeningKind::waterfall, row, -seam / 50};
        }
        return std::nullopt;
    }

    /// True for a dark hole that has wall above it and at its sides.
    bool is_door_top(const Image& image, int column_count) const {
        const auto [width, height] = image.size();
        const int tile_width = width / column_count;
        const int margin = tile_width / (column_count == 1 ? 4 : 2);
        const Rect hole{margin, height * 3 / 8, width - 2 * margin, height * 3 / 8};
        const auto is_wall = [&](Rect area) {
            return measure_share(image, area, &OpeningFinder::is_dark) < 0.8 &&
                   ColorHistogram(image.get_cropped(area)).compute_similarity(wall_colors_) > 0.35;
        };
        // A frame is thin, or has an outline around it.
        const auto has_frame = [&](int depth) {
            return is_wall({0, hole.y, depth, hole.height}) &&
                   is_wall({(width - tile_width / 2) / 2, 0, tile_width / 2, depth});
        };
        // A piece of a room's wall frames the wall's own dark top.
        return measure_share(image, hole, &OpeningFinder::is_dark) > 0.7 &&
               measure_share(image, hole, &OpeningFinder::is_top_color) < 0.3 &&
               (has_frame(std::max(height / 8, 1)) || has_frame(height / 4));
    }

    /// True for water with vertical streaks.
    bool is_falling_water(const Image& tile) const {
        double horizontal_change = 0;
        double vertical_change = 0;
        for_each_point({0, 0, tile.get_width() - 1, tile.get_height() - 1}, [&](Point p) {
            horizontal_change += compute_color_difference(tile[p], tile[p + Point{1, 0}]);
            vertical_change += compute_color_difference(tile[p], tile[p + Point{0, 1}]);
        });
        return horizontal_change > 1.5 * vertical_change && has_texture(tile) &&
               measure_share(tile, tile.get_bounds(), &OpeningFinder::is_water) > 0.8;
    }

    bool is_dark(Color color) const {
        return compute_luminance(color) < 0.65 * compute_luminance(tiles_[wall_].mean);
    }
    bool is_top_color(Color color) const {
        return compute_color_difference(color, top_color_) <= 8;
    }
    bool is_water(Color color) const {
        const Color wall_color = tiles_[wall_].mean;
        return color.b - color.r > std::max(wall_color.b - wall_color.r, 0) + 40 &&
               color.b >= color.g;
    }
    double measure_share(const Image& image, Rect area,
                         bool (OpeningFinder::*predicate)(Color) const) const {
        return measure_pixel_share(image, area, std::bind_front(predicate, this));
    }

    /// Adds the rows that continue the hole, and those that are variants of the last one.
    Rect extend_door(Rect cells) const {
        constexpr double max_seam = 12;
        for (Point last{cells.x + cells.width / 2, cells.y};; ++last.y, ++cells.height) {
            const EdgeSignature& next_edge = tiles_[last + Point{0, 1}].edges[north];
            const auto is_continued = [&](Direction side) {
                return measure_edge_difference(tiles_[last].edges[side], next_edge) < max_seam;
            };
            if (next_edge.get_colors()[4].a < 255 || !is_dark(next_edge.get_colors()[4]) ||
                (!is_continued(south) && (cells.height <= 1 || !is_continued(north)))) {
                return cells;
            }
        }
    }

    /// Adds the rows above and below `row` that continue its picture.
    Rect extend_vertically(const OpeningRow& row) const {
        constexpr double max_seam = 40;
        Rect cells = row.cells;
        for (const Direction side : {north, south}) {
            for (Rect last = row.cells;;) {
                const Rect next = last.get_translated(to_offset(side));
                // A step may end exactly at a tile's edge, where the next row repeats the last.
                const double difference =
                    std::min(tiles_.measure_seam(last.get_origin(), side),
                             measure_edge_difference(tiles_[last.get_origin()].edges[side],
                                                     tiles_[next.get_origin()].edges[side]));
                if (difference > max_seam ||
                    std::ranges::none_of(rows_, [&](const OpeningRow& other) {
                        return other.kind == row.kind && other.cells == next;
                    })) {
                    break;
                }
                last = next;
                cells = cells | next;
            }
        }
        // A waterfall ends in a row of foam.
        const Point foam{cells.x, cells.get_bottom()};
        if (row.kind == OpeningKind::waterfall && is_water(tiles_[foam].regions[0][3]) &&
            tiles_[foam].mean.a == 255 && tiles_.measure_seam(foam, north) < max_seam) {
            ++cells.height;
        }
        return cells;
    }

    void add_tiles(std::vector<FaceTile>& face_tiles, OpeningKind kind, Rect cells) const {
        const auto add_row = [&](FaceRow face_row, std::optional<int> y) {
            for (int i = 0; i < cells.width; ++i) {
                const FaceColumn column = cells.width == 1       ? FaceColumn::single
                                          : i == 0               ? FaceColumn::left
                                          : i == cells.width - 1 ? FaceColumn::right
                                                                 : FaceColumn::middle;
                face_tiles.push_back(
                    {face_row, column,
                     y ? SheetTile::from_cell(0, {cells.x + i, *y}) : get_wall_tile(face_row)});
            }
        };
        // A pack may draw the bottom row once for each kind of ground.
        const int bottom = std::ranges::min(
            std::views::iota(cells.y + (cells.height > 1), cells.get_bottom()), {}, [&](int y) {
                return measure_edge_difference(tiles_[{cells.x, y}].edges[south],
                                               tiles_[foot_].edges[south]);
            });
        add_row(FaceRow::bottom, kind == OpeningKind::waterfall ? cells.get_bottom() - 1 : bottom);
        // A doorway that is lower than the face has wall above it.
        const int wall_row_count = kind == OpeningKind::door ? face_.height - cells.height : 0;
        const std::optional<int> top = cells.y;
        add_row(FaceRow::top, wall_row_count > 0 ? std::nullopt : top);
        if (kind == OpeningKind::door) {
            add_row(FaceRow::middle, wall_row_count == 1 && cells.height > 1 ? top : std::nullopt);
        } else if (cells.height > 2) {
            add_row(FaceRow::middle, cells.y + 1);
        }
    }

    const EdgeCache& edges_;
    TileSummaries tiles_;
    const Face& face_;
    Color top_color_;
    const std::set<Point>& used_cells_;
    /// The cells of the face's top and bottom rows.
    Point wall_;
    Point foot_;
    ColorHistogram wall_colors_;
    std::vector<OpeningRow> rows_;
};

TerrainDefinition make_opening(std::string_view name, Collision collision,
                               std::vector<FaceTile> tiles) {
    return {.name = std::string(name),
            .collision = collision,
            .role = TerrainRole::opening,
            .face = {0, std::move(tiles)}};
}

} // namespace

std::vector<TerrainDefinition> find_openings(const EdgeCache& edges,
                                             const TerrainDefinition& terrain,
                                             const std::set<Point>& used_cells) {
    const OpeningFinder finder(edges, terrain, used_cells);
    std::vector<TerrainDefinition> openings;
    using enum OpeningKind;
    for (const OpeningKind kind : {stairs, door, waterfall}) {
        if (std::vector<FaceTile> tiles = finder.find_tiles(kind); !tiles.empty()) {
            openings.push_back(make_opening(
                opening_kind_names[std::size_t(kind)],
                kind == waterfall ? Collision::solid : Collision::passage, std::move(tiles)));
        } else if (kind == stairs && terrain.collision == Collision::edge) {
            const std::optional<Point> ladder = find_ladder(edges, used_cells);
            openings.push_back(ladder ? make_opening("ladder", Collision::passage,
                                                     {{.tile = SheetTile::from_cell(0, *ladder)}})
                                      : make_opening("ramp", Collision::passage, {}));
        }
    }
    return openings;
}

} // namespace ecotone
