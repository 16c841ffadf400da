#include "detect/rpg_maker_sheets.hpp"

#include "core/limits.hpp"
#include "detect/animation_frames.hpp"
#include "detect/block_tree.hpp"
#include "detect/edges.hpp"
#include "detect/face_search.hpp"
#include "detect/material_names.hpp"
#include "io/layout_file.hpp"

#include <algorithm>
#include <ranges>

namespace ecotone {
namespace {

constexpr int rpg_maker_column_count = 16;
constexpr int rpg_maker_frame_duration_ms = 500;

/// The position of one autotile on a sheet.
struct Autotile {
    PlacedBlock block;
    std::vector<Point> frame_offsets{};
    /// The cells of the wall under the block, if it has one.
    Rect wall{};
    /// Deep water and the decorations of A1 lie over the sheet's first autotile.
    bool is_sea_overlay = false;

    /// The two columns, of at most two rows, that show the terrain as a closed patch.
    Rect get_patch_cells() const {
        const Rect cells = block.get_cell_rect();
        return Rect::from_edges(cells.x, std::max(cells.y, cells.get_bottom() - 2),
                                cells.get_right(), cells.get_bottom());
    }
};

struct AutotileSheet {
    int row_count = 0;
    std::vector<Autotile> autotiles{};
};

/// The lower `row_count` rows of `rpgmaker-a2`, which have no inner corners. One row has only a
/// west and an east edge.
Layout make_patch_layout(std::string_view name, int row_count) {
    Layout layout{std::string(name),
                  Scheme::blob,
                  {2, row_count},
                  std::vector<Slot>(2 * std::size_t(row_count)),
                  get_built_in_layout("rpgmaker-a2").quarters};
    for (const Direction corner : corners) {
        layout.quarters->at(corner, QuarterCase::inner) =
            layout.quarters->at(corner, QuarterCase::fill);
    }
    for (Point& cell : layout.quarters->cells | std::views::join) {
        cell.y = std::min(cell.y, row_count) - 1;
    }
    return layout;
}

/// A1 to A4, with the positions that the engines use.
std::array<AutotileSheet, 4> make_autotile_sheets() {
    const Layout& ground = get_built_in_layout("rpgmaker-a2");
    const Layout roof = make_patch_layout(roof_layout_name, 2);
    const Layout waterfall = make_patch_layout(waterfall_layout_name, 1);
    AutotileSheet a1{12};
    AutotileSheet a2{12};
    AutotileSheet a3{8};
    AutotileSheet a4{15};
    for_each_point({0, 0, 2, 4}, [&](Point p) {
        const Point origin{8 * p.x, 3 * p.y};
        const bool is_sea = p.x == 0 && p.y < 2;
        a1.autotiles.push_back(
            {{ground, origin}, {{0, 0}, {2, 0}, {4, 0}, {2, 0}}, {}, is_sea && p.y > 0});
        a1.autotiles.push_back(
            is_sea ? Autotile{.block = {ground, origin + Point{6, 0}}, .is_sea_overlay = true}
                   : Autotile{{waterfall, origin + Point{6, 0}}, {{0, 0}, {0, 1}, {0, 2}}});
    });
    for_each_point({0, 0, rpg_maker_column_count / 2, 4}, [&](Point p) {
        const int x = 2 * p.x;
        a2.autotiles.push_back({{ground, {x, 3 * p.y}}});
        if (p.y < 2) {
            a3.autotiles.push_back({{roof, {x, 4 * p.y}}, {}, {x, 4 * p.y + 2, 2, 2}});
        }
        if (p.y < 3) {
            a4.autotiles.push_back({{ground, {x, 5 * p.y}}, {}, {x, 5 * p.y + 3, 2, 2}});
        }
    });
    return {a1, a2, a3, a4};
}

/// The mean color difference between two columns of pixels.
double compare_columns(const Image& image, int first_x, int second_x) {
    int sum = 0;
    for (int y = 0; y < image.get_height(); ++y) {
        sum += compute_color_difference(premultiply_fast(image[{first_x, y}]),
                                        premultiply_fast(image[{second_x, y}]));
    }
    return sum / double(image.get_height());
}

/// True if the middle half of `patch` repeats from west to east without a seam.
bool repeats_horizontally(const Image& patch) {
    const int begin = patch.get_width() / 4;
    const int end = begin + patch.get_width() / 2;
    const double texture =
        (compare_columns(patch, begin - 1, begin) + compare_columns(patch, end - 1, end)) / 2;
    return compare_columns(patch, end - 1, begin) <= 1.5 * texture + 1;
}

/// Tests the pixels of an image against the positions of one kind of sheet.
class AutotileSheetTest {
public:
    AutotileSheetTest(const Image& image, Size tile_size) : image_(image), grid_{tile_size} {}

    /// Removes the blank autotiles and walls. Returns false if the rest is not such a sheet.
    bool run(std::vector<Autotile>& autotiles) {
        std::vector<Autotile> drawn_autotiles;
        for (Autotile autotile : autotiles) {
            const bool has_top = test_patch(autotile.get_patch_cells());
            const bool has_wall = !autotile.wall.empty() && test_patch(autotile.wall);
            if (has_top) {
                test_frames(autotile);
                test_inner_corners(autotile);
            } else if (has_wall) {
                autotile.block = {make_patch_layout("rpgmaker-wall", 2),
                                  autotile.wall.get_origin()};
            }
            autotile.wall = has_top && has_wall ? autotile.wall : Rect{};
            if (has_top || has_wall) {
                drawn_autotiles.push_back(std::move(autotile));
            }
        }
        autotiles = std::move(drawn_autotiles);
        constexpr int min_distinct_count = 3;
        return distinct_count_ >= min_distinct_count && 2 * distinct_count_ >= patch_count_ &&
               10 * failure_count_ <= 3 * patch_count_ &&
               2 * frame_failure_count_ <= animation_count_;
    }

private:
    Image crop_cells(Rect cells) const { return image_.get_cropped(grid_.get_block_rect(cells)); }

    static Image crop_middle(const Image& patch) {
        const auto [width, height] = patch.size();
        return patch.get_cropped({width / 4, height / 4, width / 2, height / 2});
    }

    /// Returns false if `cells` are blank: transparent, black, or in the color of the last pixel.
    bool test_patch(Rect cells) {
        const Image patch = crop_cells(cells);
        const Color first_pixel = patch[{0, 0}];
        const bool is_padding =
            std::ranges::all_of(patch.get_pixels(), [=](Color c) { return c == first_pixel; }) &&
            (first_pixel == image_.get_pixels().back() || first_pixel == Color::from_rgb(0));
        if (patch.is_fully_transparent() || is_padding) {
            return false;
        }
        ++patch_count_;
        Image fill = crop_middle(patch);
        if (fill.is_fully_transparent() || !repeats_horizontally(patch) ||
            (cells.height > 1 && !repeats_horizontally(patch.get_flipped({.diagonal = true})))) {
            ++failure_count_;
        } else if (previous_fill_.size() != fill.size() || !show_same_art(previous_fill_, fill)) {
            ++distinct_count_;
        }
        previous_fill_ = std::move(fill);
        return true;
    }

    /// The tile with the four inner corners has the fill in its middle.
    void test_inner_corners(const Autotile& autotile) {
        constexpr int max_difference = 48;
        if (autotile.block.layout.size.height == 3) {
            const Image tile =
                crop_cells(Rect::from_origin_size(autotile.block.origin + Point{1, 0}, {1, 1}));
            const Image fill = crop_middle(crop_cells(autotile.get_patch_cells()));
            failure_count_ += compute_color_difference(crop_middle(tile).compute_mean_color(),
                                                       fill.compute_mean_color()) > max_difference
                                  ? 1
                                  : 0;
        }
    }

    /// Makes `autotile` static if its frames show something else.
    void test_frames(Autotile& autotile) {
        const Rect cells = autotile.get_patch_cells();
        animation_count_ += autotile.frame_offsets.empty() ? 0 : 1;
        if (!std::ranges::all_of(autotile.frame_offsets, [&](Point offset) {
                return show_same_art(crop_cells(cells), crop_cells(cells.get_translated(offset)));
            })) {
            ++frame_failure_count_;
            autotile.frame_offsets.clear();
        }
    }

    const Image& image_;
    SheetGrid grid_;
    Image previous_fill_;
    int patch_count_ = 0;
    /// Patches whose fill differs from that of the patch before.
    int distinct_count_ = 0;
    int failure_count_ = 0;
    int animation_count_ = 0;
    int frame_failure_count_ = 0;
};

/// The drawn autotiles of `image`. Empty if it is no RPG Maker sheet.
std::vector<Autotile> find_autotiles(const Image& image) {
    const int side = image.get_width() / rpg_maker_column_count;
    if (side < 2 * limits::min_tile_size || side > limits::max_tile_size) {
        return {};
    }
    for (auto& [row_count, autotiles] : make_autotile_sheets()) {
        if (image.size() == Size{side * rpg_maker_column_count, side * row_count} &&
            AutotileSheetTest(image, {side, side}).run(autotiles)) {
            return std::move(autotiles);
        }
    }
    return {};
}

SheetGrid get_rpg_maker_grid(const Image& image) {
    const int side = image.get_width() / rpg_maker_column_count;
    return {{side, side}};
}

/// Only a border that shows another fill makes an autotile lie over that terrain.
BlockAnalysis analyze_autotile(const Sheet& sheet, const Autotile& autotile) {
    BlockAnalysis analysis = analyze_block(sheet, autotile.block);
    if (!autotile.wall.empty() || autotile.block.layout.size.height < 3 ||
        analysis.fill.matches(analysis.surround)) {
        analysis.background = {};
        analysis.border_inset = 0;
    }
    return analysis;
}

/// An autotile with a transparent rim is drawn over the ground before it. Water runs into a
/// waterfall without a bank.
void add_autotile_borders(Tileset& tileset, std::span<const BlockSet> sets) {
    const auto is_waterfall = [&](std::size_t index) {
        return sets[index].get_primary_block().block.layout.name == waterfall_layout_name;
    };
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const bool is_overlay = sets[index].get_primary_block().has_transparent_rim &&
                                tileset.terrains[index + 1].junior == 0 &&
                                tileset.terrains[index + 1].face.height == 0;
        for (std::size_t other = 0; other < sets.size(); ++other) {
            if (is_waterfall(other) && !is_waterfall(index)) {
                tileset.extra_borders.joins.emplace_back(index + 1, other + 1);
            } else if (is_overlay && other < index) {
                tileset.extra_borders.pairs.emplace_back(other + 1, index + 1);
            }
        }
    }
}

} // namespace

std::optional<SheetCandidate> detect_rpg_maker_sheet(const Image& image, const SheetHints& hints) {
    SheetCandidate candidate{get_rpg_maker_grid(image)};
    if (hints.layouts.empty() && !hints.origin &&
        candidate.grid == SheetGrid{hints.tile_size.value_or(candidate.grid.tile_size),
                                    hints.margin.value_or(Point{}), hints.spacing.value_or(0)}) {
        candidate.blocks.append_range(find_autotiles(image) |
                                      std::views::transform(&Autotile::block));
    }
    return candidate.blocks.empty() ? std::nullopt : std::optional(std::move(candidate));
}

bool import_rpg_maker_sheet(Tileset& tileset, std::span<const PlacedBlock> blocks) {
    Sheet& sheet = tileset.sheets.front();
    const Image& image = sheet.image.get_image();
    if (tileset.scheme != Scheme::blob || sheet.grid != get_rpg_maker_grid(image)) {
        return false;
    }
    const std::vector<Autotile> autotiles = find_autotiles(sheet.crop_image(image.get_bounds()));
    const auto find_autotile = [&](const PlacedBlock& block) {
        return std::ranges::find_if(autotiles, [&](const Autotile& autotile) {
            return autotile.block.origin == block.origin && autotile.block.layout == block.layout;
        });
    };
    std::vector<BlockAnalysis> analyses;
    for (const PlacedBlock& block : blocks) {
        if (find_autotile(block) == autotiles.end()) {
            return false;
        }
        analyses.push_back(analyze_autotile(sheet, *find_autotile(block)));
    }
    const std::vector<BlockSet> sets = build_set_tree(analyses, analyses.size());
    const auto get_origin = [](const BlockSet& set) {
        return set.get_primary_block().block.origin;
    };
    const auto sea = std::ranges::find(sets, Point{}, get_origin);
    tileset.terrains = make_default_terrains();
    for (const BlockSet& set : sets) {
        const BlockAnalysis& analysis = set.get_primary_block();
        const Autotile& autotile = *find_autotile(analysis.block);
        const bool is_over_sea = autotile.is_sea_overlay && analysis.has_transparent_rim &&
                                 sea != sets.end() && &*sea < &set;
        const auto junior =
            is_over_sea ? std::optional<std::size_t>(sea - sets.begin()) : set.junior;
        tileset.terrains.push_back(
            {.color = analysis.color,
             .junior = Terrain(junior ? *junior + 1 : 0),
             .blocks = {{0, analysis.block.origin, analysis.block.layout}},
             .collision = autotile.wall.empty() ? Collision::none : Collision::solid,
             .border_inset = analysis.border_inset,
             .face = label_face(autotile.wall)});
        set_animation(sheet, get_art_cells(analysis.block), autotile.frame_offsets,
                      rpg_maker_frame_duration_ms);
    }
    add_autotile_borders(tileset, sets);
    name_terrains_by_material(tileset);
    return true;
}

} // namespace ecotone
