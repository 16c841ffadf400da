#include "detect/patch_search.hpp"

#include "core/limits.hpp"
#include "detect/patch_completion.hpp"

#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

/// Nine-slices that score less are not examined.
constexpr double min_seed_score = 0.35;
constexpr double min_patch_score = 0.45;
/// The tiles of a seed with this score are not taken to complete another.
constexpr double sure_seed_score = 0.7;
constexpr std::size_t max_wide_search_count = 6;

/// The fraction of the visible pixels of `cells` whose colors occur on a side where the terrain
/// continues. It is low for sprites, which keep clear of the sides of their tiles.
double measure_seam_color_share(EdgeCache& edges, const KeyedCells& cells) {
    constexpr int max_distance = 60;
    std::vector<Color> seam_colors;
    for (const auto& [cell, key] : cells) {
        for (const Direction side : sides) {
            for (const Color color : edges.get_profile(cell).get_line(side)) {
                if ((key & to_bit(side)) != 0 &&
                    std::ranges::none_of(seam_colors, [=](Color other) {
                        return compute_color_distance(color, other) < max_distance / 3;
                    })) {
                    seam_colors.push_back(color);
                }
            }
        }
    }
    int visible_count = 1;
    int matched_count = 0;
    for (const auto& [cell, key] : cells) {
        for (const Color color :
             edges.get_profile(cell).pixels.get_pixels() | std::views::stride(5)) {
            visible_count += color.a != 0;
            matched_count += color.a != 0 && std::ranges::any_of(seam_colors, [=](Color other) {
                                 return compute_color_distance(color, other) < max_distance;
                             });
        }
    }
    return double(matched_count) / visible_count;
}

/// Less evidence must be better evidence.
double get_evidence_factor(const NineSlice& seed) {
    return seed.missing_side ? 0.6 : seed.is_ring ? 0.72 : 1;
}

/// A sure seed may add a new top row to the other rows of earlier ones. Otherwise it must be all
/// new.
bool is_compatible(const Patch& patch, const KeyedCells& taken_cells) {
    const NineSlice& seed = patch.seed;
    const bool can_share = patch.score >= sure_seed_score;
    return std::ranges::all_of(seed.cells, [&](const auto& entry) {
        const auto it = taken_cells.find(entry.first);
        return it == taken_cells.end() ||
               (it->second == entry.second && (entry.second & to_bit(north)) != 0 && can_share);
    });
}

/// The most uniform tile inside a ring that is blank or opaque, if it is uniform enough for a
/// floor.
std::optional<Point> find_ring_fill(EdgeCache& edges, const KeyedCells& ring) {
    std::optional<Point> best_cell;
    float best_roughness = 12;
    for_each_point(compute_bounds(ring).get_expanded(-1), [&](Point cell) {
        const TileProfile& tile = edges.get_profile(cell);
        const float roughness = (compute_run_distance(tile.bands[2][north], tile.bands[2][south]) +
                                 compute_run_distance(tile.bands[2][west], tile.bands[2][east]) +
                                 compute_run_distance(tile.bands[2][west], tile.bands[1][west])) /
                                6;
        if (roughness < best_roughness && (tile.is_blank() || tile.coverage == 1)) {
            best_roughness = roughness;
            best_cell = cell;
        }
    });
    return best_cell;
}

KeyedCells complete_seed(EdgeCache& edges, const Patch& patch, Rect area,
                         const std::set<Point>& used_cells) {
    KeyedCells cells = patch.seed.cells;
    if (const auto inside = patch.seed.is_ring ? find_ring_fill(edges, cells) : std::nullopt) {
        // A blank inside is either the floor of a room, or stands for a fill that is drawn
        // elsewhere.
        const auto fill =
            edges.get_profile(*inside).is_blank()
                ? find_cell(complete_patch(edges, cells, patch.transforms, area, used_cells),
                            blob_fill_key)
                : std::nullopt;
        cells[fill.value_or(*inside)] = blob_fill_key;
    }
    return complete_patch(edges, cells, patch.transforms, area, used_cells);
}

} // namespace

PlacedBlock Patch::make_block() const {
    PlacedBlock block = make_corner_block(cells);
    if (get_blob_cells(block) != cells) {
        block = make_gathered_block(cells, Scheme::blob);
    }
    block.transforms = transforms;
    return block;
}

std::vector<Patch> find_patch_seeds(EdgeCache& edges, Rect area, const Progress& progress) {
    std::vector<Patch> candidates;
    for (const NineSlice& seed : find_nine_slices(edges, area, min_seed_score, progress)) {
        double score = seed.score * get_evidence_factor(seed);
        if (score >= min_seed_score) {
            score *= std::pow(std::min(measure_seam_color_share(edges, seed.cells) / 0.85, 1.0), 2);
        }
        if (score >= min_seed_score) {
            const bool is_mirrored = seed.missing_side == east || seed.missing_side == west;
            candidates.push_back({seed, seed.cells, {.flip_horizontally = is_mirrored}, score});
        }
    }
    std::ranges::stable_sort(candidates, std::greater{}, &Patch::score);

    std::vector<Patch> patches;
    KeyedCells taken_cells;
    for (Patch& patch : candidates) {
        if (patches.size() + 1 < limits::max_terrain_count && is_compatible(patch, taken_cells)) {
            taken_cells.insert_range(patch.seed.cells);
            patches.push_back(std::move(patch));
        }
    }
    return patches;
}

std::vector<Patch> complete_patches(EdgeCache& edges, std::vector<Patch> seeds, Rect area,
                                    const Progress& progress) {
    // Beside clear terrains, a doubtful one is more likely a roof or a table.
    const double min_score =
        std::max(min_patch_score, seeds.empty() ? 0 : 0.55 * seeds.front().score);
    std::set<Point> used_cells;
    for (const Patch& patch : seeds) {
        if (patch.score >= sure_seed_score) {
            used_cells.insert_range(patch.seed.cells | std::views::keys);
        }
    }
    std::vector<Patch> patches;
    KeyedCells taken_cells;
    for (std::size_t index = 0; Patch& patch : seeds) {
        progress.report(double(index++), double(seeds.size()));
        const double score_with_corners = std::lerp(patch.score, 1.0, 0.15);
        if (score_with_corners < min_score || !is_compatible(patch, taken_cells)) {
            continue;
        }
        // Bounds the running time. On a crowded sheet, the tiles of a terrain lie close together.
        const Rect reach = index <= max_wide_search_count
                               ? area
                               : area & compute_bounds(patch.cells).get_expanded(4);
        patch.cells = complete_seed(edges, patch, reach, used_cells);
        if (patch.has_inner_corners()) {
            patch.score = score_with_corners;
        }
        if (patch.score >= min_score) {
            taken_cells.insert_range(patch.cells);
            for (const Direction corner : corners) {
                if (const auto cell = find_cell(patch.cells, make_border_key(corner))) {
                    used_cells.insert(*cell);
                }
            }
            patches.push_back(std::move(patch));
        }
    }
    return patches;
}

} // namespace ecotone
