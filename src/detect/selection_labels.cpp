#include "detect/selection_labels.hpp"

#include "detect/edges.hpp"
#include "detect/face_search.hpp"
#include "detect/quarter_classifier.hpp"
#include "detect/slope_search.hpp"
#include "detect/terrain_sample.hpp"
#include "io/layout_file.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

/// The `blob` key of `cell` in the shape whose cells satisfy `contains`.
Key compute_key_in_shape(Point cell, const auto& contains) {
    Key key = 0;
    for (const Direction direction : directions) {
        key |= contains(cell + to_offset(direction)) ? to_bit(direction) : 0;
    }
    return to_blob_key(key);
}

/// Rectangles here are in *compact* coordinates, which omit the blank rows and columns.
class SelectionEnumerator {
public:
    SelectionEnumerator(const Sheet& sheet, Rect area)
        : sheet_(sheet), area_(area), visible_cells_(list_visible_cells(sheet, area)),
          columns_(list_distinct(&Point::x)), rows_(list_distinct(&Point::y)),
          bounds_{0, 0, int(columns_.size()), int(rows_.size())} {}

    std::vector<SelectionLabels> enumerate() && {
        if (!bounds_.empty()) {
            add_layouts();
            add_patches();
            add_half_patches();
            add_silhouettes();
            add_corner_examples();
            add_strips();
            add_topped_ground();
            add_fills();
        }
        return std::move(results_);
    }

private:
    std::vector<int> list_distinct(int Point::* coordinate) const {
        return visible_cells_ | std::views::transform(coordinate) | std::ranges::to<std::set>() |
               std::ranges::to<std::vector>();
    }
    Point to_sheet_cell(Point cell) const { return {columns_[cell.x], rows_[cell.y]}; }
    bool is_visible(Point cell) const { return std::ranges::binary_search(visible_cells_, cell); }
    Rect get_art_bounds() const {
        return Rect::from_corners({columns_.front(), rows_.front()},
                                  {columns_.back(), rows_.back()});
    }

    /// Labels each cell of `patch` by its position. `patch` may extend past the selection.
    KeyedCells label_rectangle(Rect patch) const {
        KeyedCells cells;
        for_each_point(patch & bounds_, [&](Point cell) {
            if (is_visible(to_sheet_cell(cell))) {
                cells[to_sheet_cell(cell)] =
                    compute_key_in_shape(cell, [&](Point p) { return patch.contains(p); });
            }
        });
        return cells;
    }

    /// The layouts of about the selection's size, wherever they cover or lie inside the art.
    void add_layouts() {
        const Rect art = get_art_bounds();
        const Rect sheet_bounds = Rect::from_size(sheet_.get_size_in_cells());
        for (const Layout& layout : load_all_layouts()) {
            for_each_point({art.x - 1, art.y - 1, 3, 3}, [&](Point origin) {
                const Rect block = Rect::from_origin_size(origin, layout.size);
                const bool fits =
                    block == area_ ||
                    ((block & art) == art && (block & area_.get_expanded(1)) == block &&
                     layout.size.get_area() > 20) ||
                    block == art;
                if (fits && (block & sheet_bounds) == block) {
                    results_.push_back({.description = "Template " + layout.name,
                                        .block = PlacedBlock{layout, origin}});
                }
            });
        }
    }

    /// Rectangles that fill the selection but for a margin, and 3x3 ones anywhere in a small one.
    std::vector<Rect> list_patch_rects() const {
        constexpr int max_margin = 4;
        constexpr int max_searched_area = 49;
        const auto list_spans = [](int length) {
            std::set<std::pair<int, int>> spans;
            for (const int size : {3, length, length - 1, length - 2}) {
                if (size <= length && (size >= 3 || (size == 2 && size == length))) {
                    spans.insert({{0, size}, {length - size, size}});
                }
            }
            return spans;
        };
        std::vector<Rect> rects;
        const auto add_rect = [&](Rect rect) {
            if ((rect & bounds_) == rect && !std::ranges::contains(rects, rect)) {
                rects.push_back(rect);
            }
        };
        for (const auto& [x, width] : list_spans(bounds_.width)) {
            for (const auto& [y, height] : list_spans(bounds_.height)) {
                add_rect({x, y, width, height});
            }
            for (int height = std::max(bounds_.height - max_margin, 2); height < bounds_.height;
                 ++height) {
                add_rect({x, 0, width, height});
            }
        }
        for_each_point(bounds_.size().get_area() <= max_searched_area ? bounds_ : Rect{},
                       [&](Point p) { add_rect({p.x, p.y, 3, 3}); });
        return rects;
    }

    void add_patches() {
        constexpr int max_wall_height = 4;
        constexpr double large_patch_prior = 0.8;
        constexpr double cornerless_prior = 0.7;
        for (const Rect patch : list_patch_rects()) {
            const double prior = std::min(patch.width, patch.height) < 3 ? cornerless_prior
                                 : patch.size().get_area() > 16          ? large_patch_prior
                                                                         : 1;
            KeyedCells cells = label_rectangle(patch);
            if (cells.empty()) {
                continue;
            }
            results_.push_back({"Patch", prior, cells});
            const Rect wall =
                Rect::from_edges(patch.x, patch.get_bottom(), patch.get_right(), bounds_.height);
            if (patch.y == 0 && wall.height > 0 && wall.height <= max_wall_height) {
                add_raised_patch(cells, wall, prior * (wall.height == 1 ? 0.9 : 1));
            }
            if (patch == bounds_) {
                add_nine_slices(cells);
            }
            add_patch_with_strips(std::move(cells), patch, prior);
        }
    }

    /// A large patch may have other art between its corners, so each inner row and column is tried
    /// as the only one.
    void add_nine_slices(const KeyedCells& patch_cells) {
        constexpr int max_center_count = 12;
        const Rect centers = bounds_.get_expanded(-1);
        if (centers.size().get_area() < 2 || centers.size().get_area() > max_center_count) {
            return;
        }
        for_each_point(centers, [&](Point center) {
            const auto is_kept = [](int value, const std::vector<int>& values, int index) {
                return value == values.front() || value == values[index] || value == values.back();
            };
            KeyedCells cells = patch_cells;
            std::erase_if(cells, [&](const auto& entry) {
                return !is_kept(entry.first.x, columns_, center.x) ||
                       !is_kept(entry.first.y, rows_, center.y);
            });
            results_.push_back({"Nine tiles of a patch", 0.9, std::move(cells)});
        });
    }

    /// The row and the column beside `patch` are strips, and their crossing is the isolated tile.
    void add_patch_with_strips(KeyedCells cells, Rect patch, double prior) {
        const int column = patch.get_right() < bounds_.width ? patch.get_right() : patch.x - 1;
        const int row = patch.get_bottom() < bounds_.height ? patch.get_bottom() : patch.y - 1;
        const std::size_t patch_cell_count = cells.size();
        cells.insert_range(label_rectangle({column, patch.y, 1, patch.height}));
        cells.insert_range(label_rectangle({patch.x, row, patch.width, 1}));
        cells.insert_range(label_rectangle({column, row, 1, 1}));
        if (cells.size() > patch_cell_count && patch.x <= 1 && patch.y <= 1) {
            // A row with no column beside it is more often a wall.
            constexpr double single_row_prior = 0.8;
            results_.push_back({"Patch with strips", prior * (column < 0 ? single_row_prior : 1),
                                std::move(cells)});
        }
    }

    void add_raised_patch(const KeyedCells& cells, Rect wall, double prior) {
        Face face = label_face(wall);
        for (FaceTile& entry : face.tiles) {
            entry.tile = SheetTile::from_cell(0, to_sheet_cell(entry.tile.get_cell()));
        }
        std::erase_if(face.tiles,
                      [&](FaceTile entry) { return !is_visible(entry.tile.get_cell()); });
        if (!face.tiles.empty()) {
            results_.push_back({.description = std::format("Cliff or wall, {} high", wall.height),
                                .prior = prior,
                                .cells = cells,
                                .face = std::move(face),
                                .collision = Collision::edge});
        }
    }

    void add_half_patches() {
        constexpr double prior = 0.85;
        if (bounds_.width < 2 || bounds_.width > 3 || bounds_.height < 3) {
            return;
        }
        for (const int x : {0, -1}) {
            results_.push_back({.description = "Half a patch, mirrored",
                                .prior = prior,
                                .cells = label_rectangle({x, 0, bounds_.width + 1, bounds_.height}),
                                .needs_mirroring = true});
        }
    }

    /// A shape of whole tiles on a transparent background is a small map.
    void add_silhouettes() {
        constexpr int min_mean_alpha = 64;
        std::set<Point> shape;
        for (const Point cell : visible_cells_) {
            if (sheet_.get_tile_image(cell).compute_mean_color().a >= min_mean_alpha) {
                shape.insert(cell);
            }
        }
        SelectionLabels labels{"Drawn shape"};
        for (const Point cell : shape) {
            labels.cells[cell] =
                compute_key_in_shape(cell, [&](Point p) { return shape.contains(p); });
        }
        if (labels.cells.size() < 2) {
            return;
        }
        results_.push_back(labels);
        labels.slope_tiles = label_slopes(sheet_, 0, visible_cells_);
        for (const SlopeTile& entry : labels.slope_tiles) {
            labels.cells.erase(entry.tile.get_cell());
        }
        if (!labels.slope_tiles.empty() && !labels.cells.empty()) {
            results_.push_back(std::move(labels));
        }
    }

    /// Splits the colors at the tiles' corners into two materials, either of which may be the
    /// terrain. The tiles may be in any order.
    void add_corner_examples() {
        constexpr double prior = 0.8;
        std::vector<Color> colors;
        for (const Point cell : visible_cells_) {
            const Image tile = sheet_.get_tile_image(cell);
            for (const Direction corner : corners) {
                const Rect area =
                    get_quarter_rect(get_quarter_rect(tile.get_bounds(), corner), corner);
                colors.push_back(premultiply_fast(tile.get_cropped(area).compute_mean_color()));
            }
        }
        const std::array means = cluster_colors(colors);
        for (const int inside : {0, 1}) {
            SelectionLabels labels{"Corners by colour", prior};
            for (std::size_t index = 0; const Point cell : visible_cells_) {
                Key key = 0;
                for (const Direction corner : corners) {
                    key |= find_nearer_mean(means, colors[index++]) == inside
                               ? to_corner_key(corner)
                               : 0;
                }
                if (key != 0) {
                    labels.cells[cell] = expand_key_to_blob(key, Scheme::corners);
                }
            }
            if (means[inside].a >= 128 && labels.cells.size() > 1) {
                results_.push_back(std::move(labels));
            }
        }
    }

    static int find_nearer_mean(const std::array<Color, 2>& means, Color color) {
        return int(compute_color_difference(color, means[1]) <
                   compute_color_difference(color, means[0]));
    }

    /// 2-means clustering.
    static std::array<Color, 2> cluster_colors(std::span<const Color> colors) {
        constexpr int iteration_count = 4;
        const Color median = compute_median_color(colors);
        std::array means{median, std::ranges::max(colors, {}, [=](Color color) {
                             return compute_color_difference(color, median);
                         })};
        for (int iteration = 0; iteration < iteration_count; ++iteration) {
            std::array<ColorAccumulator, 2> sums;
            for (const Color color : colors) {
                sums[find_nearer_mean(means, color)].add(color);
            }
            means = {sums[0].get_mean(), sums[1].get_mean()};
        }
        return means;
    }

    /// Art of one row or column. `get_cell` returns the compact cell
    /// that supplies each quarter.
    void add_quarter_block(SelectionLabels labels, const auto& get_cell) {
        const Rect art = get_art_bounds();
        Layout layout{std::string(gathered_layout_name), Scheme::blob, art.size(),
                      std::vector<Slot>(art.size().get_area()), Quarters{}};
        for (const Direction corner : corners) {
            for (std::size_t index = 0; index < quarter_case_count; ++index) {
                const Key key = get_quarter_key(corner, QuarterCase(index));
                const auto is_end = [&](Direction side) {
                    return std::ranges::contains(get_adjacent_sides(corner), side) &&
                           (key & to_bit(side)) == 0;
                };
                layout.quarters->at(corner, QuarterCase(index)) =
                    to_sheet_cell(get_cell(to_offset(corner), is_end)) - art.get_origin();
            }
        }
        labels.block = {std::move(layout), art.get_origin()};
        results_.push_back(std::move(labels));
    }

    void add_strips() {
        // Of two tiles, each has a middle half, toward the other.
        const auto get_index = [](int length, int direction, bool is_end) {
            const int end = direction < 0 ? 0 : length - 1;
            return is_end ? end : length > 2 ? 1 : length - 1 - end;
        };
        const auto get_column = [&](Point corner, const auto& is_end) {
            return get_index(bounds_.width, corner.x, is_end(west) || is_end(east));
        };
        if (bounds_.height == 1) {
            add_quarter_block({.description = "Thin platform",
                               .prior = bounds_.width > 1 ? 1 : 0.5,
                               .collision = Collision::one_way},
                              [&](Point corner, const auto& is_end) {
                                  return Point{get_column(corner, is_end), 0};
                              });
        }
        if (bounds_.width == 1 && bounds_.height > 1) {
            add_quarter_block({.description = "Pillar or ladder", .prior = 0.8},
                              [&](Point corner, const auto& is_end) {
                                  return Point{0, get_index(bounds_.height, corner.y,
                                                            is_end(north) || is_end(south))};
                              });
        }
    }

    /// A top row over rows of fill, with no art for the other sides.
    void add_topped_ground() {
        constexpr double prior = 1.3;
        if (bounds_.height < 2 || bounds_.height > 3) {
            return;
        }
        results_.push_back(
            {.description = "Ground with a top",
             .prior = prior,
             .cells = label_rectangle({-1, 0, bounds_.width + 2, bounds_.height + 1}),
             .collision = Collision::solid,
             .repeats_tiles = true});
    }

    void add_fills() {
        // It makes up for the lack of a border, which lowers the score.
        constexpr double prior = 1.8;
        SelectionLabels& labels = results_.emplace_back("Plain fill", prior);
        for (const Point cell : visible_cells_) {
            labels.fills.push_back(SheetTile::from_cell(0, cell));
        }
    }

    const Sheet& sheet_;
    Rect area_;
    std::vector<Point> visible_cells_;
    std::vector<int> columns_;
    std::vector<int> rows_;
    Rect bounds_;
    std::vector<SelectionLabels> results_;
};

} // namespace

std::vector<Point> list_visible_cells(const Sheet& sheet, Rect area) {
    std::vector<Point> cells;
    for_each_point(area & Rect::from_size(sheet.get_size_in_cells()), [&](Point cell) {
        if (!sheet.get_tile_image(cell).is_fully_transparent()) {
            cells.push_back(cell);
        }
    });
    return cells;
}

std::vector<SlopeTile> label_slopes(const Sheet& sheet, int sheet_index,
                                    std::span<const Point> cells) {
    std::vector<SlopeTile> tiles;
    for (const Point cell : cells) {
        std::optional<SlopeShape> shape = detect_slope_shape(sheet.get_tile_image(cell));
        if (!shape) {
            continue;
        }
        tiles.push_back({*shape, SheetTile::from_cell(sheet_index, cell)});
        shape->is_backing = true;
        if (const Point backing = cell + to_offset(shape->is_ceiling ? north : south);
            std::ranges::contains(cells, backing) &&
            !detect_slope_shape(sheet.get_tile_image(backing))) {
            tiles.push_back({*shape, SheetTile::from_cell(sheet_index, backing)});
        }
    }
    return tiles;
}

std::vector<SelectionLabels> enumerate_selection_labels(const Sheet& sheet, Rect area) {
    return SelectionEnumerator(sheet, area).enumerate();
}

} // namespace ecotone
