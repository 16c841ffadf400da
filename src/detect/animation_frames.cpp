#include "detect/animation_frames.hpp"

#include "core/limits.hpp"
#include "detect/color_histogram.hpp"
#include "detect/edges.hpp"
#include "detect/materials.hpp"
#include "detect/recolorings.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

constexpr int default_frame_duration_ms = 250;
/// In cells.
constexpr int max_frame_step = 24;

bool is_liquid_color(Color color) {
    return color.a > 0 && is_liquid(guess_material(color));
}

/// Variants differ in their ground too, whereas in an animation the ground stands still.
bool differ_only_in_liquid(const Image& first, const Image& second) {
    int liquid_count = 0;
    int ground_count = 0;
    const auto is_foam = [](Color color) { return color.a > 0 && compute_luminance(color) > 215; };
    for (const auto [a, b] : std::views::zip(first.get_pixels(), second.get_pixels())) {
        if (premultiply_fast(a) == premultiply_fast(b)) {
            continue;
        }
        if (is_liquid_color(a) || is_liquid_color(b)) {
            ++liquid_count;
        } else if (!is_foam(a) && !is_foam(b)) {
            ++ground_count;
        }
    }
    return liquid_count > 6 * ground_count;
}

/// Finds the frames of some cells of a sheet.
class FrameFinder {
public:
    FrameFinder(const Sheet& sheet, std::span<const Point> cells, bool accepts_any_change)
        : sheet_(sheet), cells_(cells), image_(stack_tiles(sheet, cells)),
          accepts_any_change_(accepts_any_change) {}

    /// The offsets of the frames in playing order, starting with zero; empty if there are none.
    std::vector<Point> find_frame_offsets() const {
        std::vector<Point> best_offsets;
        const bool can_move =
            accepts_any_change_ || std::ranges::any_of(image_.get_pixels(), is_liquid_color);
        for (int distance = 1; distance <= max_frame_step && can_move; ++distance) {
            for (const Point step : {Point{distance, 0}, Point{0, distance}}) {
                if (auto offsets = follow_step(step); offsets.size() > best_offsets.size()) {
                    best_offsets = std::move(offsets);
                }
            }
        }
        return best_offsets;
    }

private:
    std::vector<Point> follow_step(Point step) const {
        std::vector<Point> offsets{{}};
        bool has_change = false;
        const auto is_frame = [&](Point offset) {
            const auto is_free = [&](Point cell) {
                return Rect::from_size(sheet_.get_size_in_cells()).contains(cell + offset) &&
                       !std::ranges::contains(cells_, cell + offset);
            };
            if (offsets.size() == limits::max_frame_count ||
                !std::ranges::all_of(cells_, is_free)) {
                return false;
            }
            // A sequence may return to its first frame.
            const Image frame = stack_tiles(sheet_, cells_, offset);
            const bool is_changed_frame =
                frame != image_ && show_same_art(image_, frame) &&
                (accepts_any_change_ || differ_only_in_liquid(image_, frame));
            has_change = has_change || is_changed_frame;
            return is_changed_frame || frame == image_;
        };
        for (Point offset = step; is_frame(offset); offset = offset + step) {
            offsets.push_back(offset);
        }
        const auto forward_count = std::ssize(offsets);
        for (Point offset = Point{} - step; is_frame(offset); offset = offset - step) {
            offsets.insert(offsets.begin() + forward_count, offset);
        }
        return has_change ? offsets : std::vector<Point>{};
    }

    const Sheet& sheet_;
    std::span<const Point> cells_;
    Image image_;
    bool accepts_any_change_;
};

/// These engines take an image of one block's height for the frames of that block.
bool is_in_frame_strip(const Sheet& sheet, const PlacedBlock& block) {
    return (block.layout.name == "rpgmaker-xp" || block.layout.name == "wolf-1x5") &&
           sheet.get_size_in_cells().height == block.layout.size.height;
}

} // namespace

bool show_same_art(const Image& first, const Image& second) {
    constexpr int max_mean_difference = 18;
    const int side = std::max(std::min(first.get_width(), first.get_height()) / 2, 1);
    const Size region_counts{first.get_width() / side, first.get_height() / side};
    std::int64_t difference_sum = 0;
    for_each_point(Rect::from_size(region_counts), [&](Point p) {
        const Rect region{p.x * side, p.y * side, side, side};
        difference_sum += compute_color_difference(
            premultiply_fast(first.get_cropped(region).compute_mean_color()),
            premultiply_fast(second.get_cropped(region).compute_mean_color()));
    });
    return difference_sum <= max_mean_difference * region_counts.get_area() &&
           !ColorHistogram(first).has_other_palette_than(ColorHistogram(second));
}

std::vector<Point> get_art_cells(const PlacedBlock& block) {
    std::vector<Point> cells;
    for_each_point(Rect::from_size(block.layout.size), [&](Point cell) {
        const auto& quarters = block.layout.quarters;
        if (block.layout.at(cell) != Slot{} ||
            (quarters && std::ranges::contains(quarters->cells | std::views::join, cell))) {
            cells.push_back(block.origin + cell);
        }
    });
    return cells;
}

void set_animation(Sheet& sheet, std::span<const Point> cells, std::span<const Point> frame_offsets,
                   int frame_duration_ms) {
    for (const Point cell : cells) {
        for (const Point offset : frame_offsets) {
            sheet.tile_metadata[cell].animation.push_back({cell + offset, frame_duration_ms});
        }
    }
}

std::vector<PlacedBlock> extract_animations(Sheet& sheet, std::span<const PlacedBlock> blocks) {
    std::vector<PlacedBlock> first_frames;
    std::set<Point> later_frame_cells;
    for (const PlacedBlock& block : blocks) {
        std::vector<Point> cells = get_art_cells(block);
        const auto is_later_frame = [&](Point cell) { return later_frame_cells.contains(cell); };
        if (2 * std::ranges::count_if(cells, is_later_frame) > std::ssize(cells)) {
            continue;
        }
        first_frames.push_back(block);
        // Blocks may share a fill tile.
        std::erase_if(cells,
                      [&](Point cell) { return !sheet.get_tile_metadata(cell).animation.empty(); });
        const std::vector<Point> offsets =
            FrameFinder(sheet, cells, is_in_frame_strip(sheet, block)).find_frame_offsets();
        set_animation(sheet, cells, offsets, default_frame_duration_ms);
        for (const auto [offset, cell] :
             std::views::cartesian_product(offsets | std::views::drop(1), cells)) {
            later_frame_cells.insert(cell + offset);
        }
    }
    return first_frames;
}

void animate_fills(Tileset& tileset) {
    for (const TerrainDefinition& definition : tileset.terrains) {
        for (const SheetTile fill : definition.fills) {
            Sheet& sheet = tileset.sheets[fill.sheet];
            if (sheet.tile_metadata.empty() || !tileset.get_tile_metadata(fill).animation.empty()) {
                continue;
            }
            const std::array cells{fill.get_cell()};
            const std::vector<Point> offsets =
                FrameFinder(sheet, cells, false).find_frame_offsets();
            if (std::ranges::contains(
                    sheet.tile_metadata | std::views::values, offsets.size(),
                    [](const TileMetadata& tile) { return tile.animation.size(); })) {
                set_animation(sheet, cells, offsets, default_frame_duration_ms);
            }
        }
    }
}

} // namespace ecotone
