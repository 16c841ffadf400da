#include "formats/tiled/read/terrain_set.hpp"

#include "core/text.hpp"
#include "formats/tiled/read/placement.hpp"

#include <format>
#include <ranges>

namespace ecotone::tiled {
namespace {

using Tile = TerrainSet::Tile;

std::span<const Direction> get_labeled_directions(WangSet::Type type) {
    return type == WangSet::Type::corner ? std::span<const Direction>(corners)
           : type == WangSet::Type::edge ? std::span<const Direction>(sides)
                                         : directions;
}

/// Directions outside `labeled_directions` repeat an existing label, so that they add no color.
Pattern restrict_labels(std::span<const Direction> labeled_directions, const Pattern& labels) {
    Pattern result = Pattern::make_uniform(labels[labeled_directions.front()]);
    result.center = 0;
    for (const Direction direction : labeled_directions) {
        result[direction] = labels[direction];
    }
    return result;
}

/// In a blob tile, a corner has `upper_color` only if both adjacent sides do.
bool is_blob_pattern(Terrain upper_color, const Pattern& labels) {
    return upper_color != 0 && to_blob_key(labels.get_terrain_mask(upper_color)) ==
                                   labels.get_terrain_mask(upper_color);
}

/// Whether some side has a color that neither of its corners has.
bool has_mismatched_side(const Pattern& labels) {
    return std::ranges::any_of(sides, [&](Direction side) {
        const auto [first, second] = get_adjacent_corners(side);
        return labels[side] != labels[first] && labels[side] != labels[second];
    });
}

bool is_transparent_at_labels(Terrain color, const Tile& tile,
                              std::span<const Direction> labeled_directions) {
    const Image image =
        tile.resolved_tile.get_sheet().get_tile_image(tile.resolved_tile.tile.get_cell());
    return std::ranges::all_of(labeled_directions, [&](Direction direction) {
        const Point grid_position = to_offset(direction) + Point{1, 1};
        const Point pixel{grid_position.x * (image.get_width() - 1) / 2,
                          grid_position.y * (image.get_height() - 1) / 2};
        return tile.labels[direction] != color || image[pixel].a == 0;
    });
}

/// Whether `color` is only the transparent background of the other colors.
bool is_transparent_color(Terrain color, const std::map<int, Tile>& tiles,
                          std::span<const Direction> labeled_directions) {
    bool has_fill = false;
    bool is_used = false;
    bool has_empty_label = false;
    for (const Tile& tile : std::views::values(tiles)) {
        if (tile.labels.get_terrain_mask(color) == 0xFF && tile.get_colors().count() == 1) {
            if (!tile.resolved_tile.get_sheet()
                     .get_tile_image(tile.resolved_tile.tile.get_cell())
                     .is_fully_transparent()) {
                return false;
            }
            has_fill = true;
        }
        is_used = is_used || tile.labels.get_terrain_mask(color) != 0;
        has_empty_label = has_empty_label || tile.labels.get_terrain_mask(0) != 0;
    }
    return has_fill || (is_used && !has_empty_label &&
                        std::ranges::all_of(std::views::values(tiles), [&](const Tile& tile) {
                            return is_transparent_at_labels(color, tile, labeled_directions);
                        }));
}

/// For each pair of colors, the distinct patterns of the tiles that have exactly those two.
std::map<std::pair<Terrain, Terrain>, std::set<Pattern>>
group_patterns_by_color_pair(const std::map<int, Tile>& tiles) {
    std::map<std::pair<Terrain, Terrain>, std::set<Pattern>> pairs;
    for (const Tile& tile : std::views::values(tiles)) {
        if (const WangColorSet colors = tile.get_colors(); colors.count() == 2) {
            const std::vector<Terrain> color_indices = to_color_indices(colors);
            pairs[{color_indices[0], color_indices[1]}].insert(tile.labels);
        }
    }
    return pairs;
}

int count_blob_patterns(Terrain upper_color, const std::set<Pattern>& patterns) {
    return int(std::ranges::count_if(
        patterns, [=](const Pattern& labels) { return is_blob_pattern(upper_color, labels); }));
}

} // namespace

std::vector<Terrain> to_color_indices(const WangColorSet& colors) {
    std::vector<Terrain> indices;
    for (int color = 0; indices.size() < colors.count(); ++color) {
        if (colors[color]) {
            indices.push_back(Terrain(color));
        }
    }
    return indices;
}

WangColorSet Tile::get_colors() const {
    WangColorSet colors;
    for (const Terrain color : labels.neighbors) {
        colors.set(color);
    }
    return colors;
}

TerrainSet::TerrainSet(const SourceTileset& tileset, const WangSet& set, Size cell_size,
                       Diagnostics& diagnostics)
    : tileset_(&tileset), set_(&set),
      transition_counts_(std::size_t(get_color_count()) * get_color_count()) {
    for (const auto& [id, labels] : set.tiles) {
        const Tile tile{{&tileset, id, tileset.find_tile(id)},
                        restrict_labels(get_labeled_directions(set.type), labels)};
        if (tile.get_colors() == WangColorSet(1)) {
            continue;
        }
        if (tile.resolved_tile.tile.has_art() && is_cell_sized(tile.resolved_tile, cell_size)) {
            tiles_.emplace(id, tile);
        } else {
            diagnostics.add(
                std::format("terrain set \"{}\" loses the tiles that have no picture or "
                            "are not {}x{} pixels",
                            set.name, cell_size.width, cell_size.height));
        }
    }
    merge_transparent_colors(diagnostics);
    choose_scheme();
    count_transitions();
    find_groups();
}

const Tile* TerrainSet::find_tile(const ResolvedTile& resolved_tile) const {
    const auto entry =
        resolved_tile.tileset == tileset_ ? tiles_.find(resolved_tile.id) : tiles_.end();
    return entry == tiles_.end() ? nullptr : &entry->second;
}

void TerrainSet::merge_transparent_colors(Diagnostics& diagnostics) {
    for (int color_index = 1; color_index < get_color_count(); ++color_index) {
        const auto color = Terrain(color_index);
        if (!is_transparent_color(color, tiles_, get_labeled_directions(set_->type))) {
            continue;
        }
        for (Tile& tile : std::views::values(tiles_)) {
            std::ranges::replace(tile.labels.neighbors, color, Terrain{0});
        }
        if (const std::string& name = set_->colors[color].name; fold_case(name) != "empty") {
            diagnostics.add(
                std::format(R"(terrain "{}" is transparent, and becomes "empty")", name));
        }
    }
}

void TerrainSet::choose_scheme() {
    if (set_->type != WangSet::Type::mixed) {
        scheme_ = set_->type == WangSet::Type::edge ? Scheme::paths : Scheme::corners;
        return;
    }
    int pattern_count = 0;
    int blob_pattern_count = 0;
    for (const auto& [pair, patterns] : group_patterns_by_color_pair(tiles_)) {
        pattern_count += int(patterns.size());
        blob_pattern_count += std::max(count_blob_patterns(pair.first, patterns),
                                       count_blob_patterns(pair.second, patterns));
    }
    scheme_ = blob_pattern_count * 10 >= pattern_count * 9 ? Scheme::blob : Scheme::corners;
    for (Tile& tile : std::views::values(tiles_)) {
        if (scheme_ == Scheme::corners) {
            tile.is_irregular = has_mismatched_side(tile.labels);
            tile.labels = restrict_labels(corners, tile.labels);
        } else {
            tile.is_irregular = std::ranges::none_of(sides, [&](Direction side) {
                return is_blob_pattern(tile.labels[side], tile.labels);
            });
        }
    }
}

void TerrainSet::count_transitions() {
    for (const Tile& tile : std::views::values(tiles_)) {
        fill_colors_ |= tile.get_colors().count() == 1 ? tile.get_colors() : WangColorSet();
    }
    for (const auto& [pair, patterns] : group_patterns_by_color_pair(tiles_)) {
        const auto [first_color, second_color] = pair;
        const bool is_second_on_top = count_blob_patterns(second_color, patterns) >=
                                      count_blob_patterns(first_color, patterns);
        const bool is_undirected = !has_directed_transitions();
        const int transition_count = int(patterns.size());
        transition_counts_[second_color * get_color_count() + first_color] =
            is_undirected || is_second_on_top ? transition_count : 0;
        transition_counts_[first_color * get_color_count() + second_color] =
            is_undirected || !is_second_on_top ? transition_count : 0;
    }
}

void TerrainSet::find_groups() {
    WangColorSet remaining_colors;
    for (const Tile& tile : std::views::values(tiles_)) {
        remaining_colors |= tile.get_colors();
    }
    WangColorSet isolated_colors;
    while (remaining_colors.any()) {
        std::vector<Terrain> queue{to_color_indices(remaining_colors).front()};
        WangColorSet group = WangColorSet().set(queue.front());
        for (std::size_t i = 0; i < queue.size(); ++i) {
            for (const Terrain other_color : to_color_indices(remaining_colors & ~group)) {
                if (get_transition_count(queue[i], other_color) +
                        get_transition_count(other_color, queue[i]) >
                    0) {
                    group.set(queue.emplace_back(other_color));
                }
            }
        }
        remaining_colors &= ~group;
        (group.count() == 1 ? isolated_colors : groups_.emplace_back()) |= group;
    }
    std::ranges::stable_sort(groups_, std::greater{}, &WangColorSet::count);
    if (isolated_colors.reset(0).any()) {
        (groups_.empty() ? groups_.emplace_back() : groups_.front()) |= isolated_colors;
    }
}

} // namespace ecotone::tiled
