#include "detect/patch_matches.hpp"

#include "detect/face_search.hpp"
#include "detect/ground_search.hpp"
#include "detect/outline_search.hpp"
#include "detect/plateau_search.hpp"

#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

constexpr double max_doubtful_layout_score = 0.68;

/// A panel of a user interface is a nine-slice too, but one that can be stretched.
bool is_stretchable(EdgeCache& edges, const Patch& patch) {
    constexpr float min_roughness = 1.5F;
    const bool has_strips =
        find_cell(patch.cells, to_bit(east)) && find_cell(patch.cells, to_bit(south));
    return !patch.has_inner_corners() && !has_strips &&
           std::ranges::any_of(std::array{north, west}, [&](Direction side) {
               return std::ranges::none_of(patch.seed.cells, [&](const auto& entry) {
                   return (entry.second == make_border_key(side) ||
                           entry.second == make_border_key(get_opposite(side))) &&
                          edges.get_profile(entry.first).roughness[1 - side % 2] >= min_roughness;
               });
           });
}

/// In a map, the rims of a patch continue into the tiles beyond them.
bool is_part_of_map(EdgeCache& edges, const Patch& patch) {
    constexpr double min_discontinuity = 42;
    int discontinuity_count = 0;
    for (const Point cell : patch.cells | std::views::keys) {
        for (const Direction side : sides) {
            const Point neighbor = cell + to_offset(side);
            const EdgeSignature edge = edges.sample_outermost_edge(cell, side);
            discontinuity_count +=
                edge.get_colors()[4].a == 0 ||
                (edges.get_cell_bounds().contains(neighbor) &&
                 measure_edge_difference(
                     edge, edges.sample_outermost_edge(neighbor, get_opposite(side))) >
                     min_discontinuity);
        }
    }
    return discontinuity_count < 2;
}

/// True if `patch` alone shows that the image is a sheet of terrain.
bool is_convincing_patch(EdgeCache& edges, double grid_prior, const Patch& patch) {
    constexpr double min_score = 0.58;
    // A sheet with one terrain may have no discontinuity, but its grid fits it exactly.
    const bool fills_sheet =
        grid_prior > 0.97 && 3 * std::ssize(patch.cells) >= edges.get_grid_size().get_area();
    return std::sqrt(patch.score * patch.seed.score) * grid_prior * grid_prior >= min_score &&
           !is_stretchable(edges, patch) && (fills_sheet || !is_part_of_map(edges, patch));
}

BlockMatch make_patch_match(const Patch& patch) {
    PlacedBlock block = patch.make_block();
    // Mirroring supplies a missing side, so that is less of a defect.
    const double score = patch.transforms.flip_horizontally
                             ? std::sqrt(patch.score * patch.seed.score)
                             : patch.score;
    // A patch's score drops faster with rough art than a layout's.
    return {std::make_shared<Layout>(std::move(block.layout)),
            block.origin,
            std::lerp(score, 1.0, 0.3),
            double(patch.cells.size()),
            compute_bounds(patch.seed.cells),
            patch.transforms};
}

bool overlaps_seed(const BlockMatch& match, const Patch& patch) {
    return std::ranges::any_of(patch.seed.cells | std::views::keys, [&](Point cell) {
        return match.reserved_cells.contains(cell) &&
               (match.layout->quarters || match.layout->at(cell - match.origin) != Slot{});
    });
}

/// A layout is stronger evidence than the same tiles found one by one.
bool is_better_than_layout(const BlockMatch& patch, const BlockMatch& match) {
    return match.score < max_doubtful_layout_score ? patch.compute_weight() > match.compute_weight()
                                                   : patch.tile_weight > match.tile_weight + 2;
}

/// A wall with its top and bottom edges is a patch too.
void remove_face_patches(EdgeCache& edges, std::vector<Patch>& patches) {
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const Rect top = compute_bounds(patches[index].seed.cells);
        const Rect wall{top.x, top.get_bottom(), top.width,
                        find_face(edges, patches[index].seed.cells, {}).height};
        const auto removed =
            std::ranges::remove_if(patches | std::views::drop(index + 1), [&](const Patch& patch) {
                return !patch.has_inner_corners() &&
                       !(compute_bounds(patch.seed.cells) & wall).empty();
            });
        patches.erase(removed.begin(), removed.end());
    }
}

/// A match score; about 0.66 as a patch score.
constexpr double sure_patch_match_score = 0.76;

bool add_block_matches(const std::vector<PlacedBlock>& blocks, std::vector<BlockMatch>& matches) {
    for (const PlacedBlock& block : blocks) {
        const KeyedCells cells = get_blob_cells(block);
        std::erase_if(matches, [&](const BlockMatch& match) {
            return is_doubtful_patch(match) &&
                   std::ranges::any_of(cells | std::views::keys, [&](Point cell) {
                       return match.reserved_cells.contains(cell);
                   });
        });
        const bool lacks_one_side = find_cell(cells, make_border_key(west)).has_value() !=
                                    find_cell(cells, make_border_key(east)).has_value();
        matches.push_back({std::make_shared<Layout>(block.layout),
                           block.origin,
                           sure_patch_match_score,
                           double(cells.size()),
                           block.get_cell_rect(),
                           {.flip_horizontally = lacks_one_side}});
    }
    return !blocks.empty();
}

/// Adds those of `terrains` that share no tile with a sure match.
bool add_traced_matches(const std::vector<KeyedCells>& terrains, std::vector<BlockMatch>& matches) {
    std::vector<PlacedBlock> blocks;
    for (const KeyedCells& cells : terrains) {
        if (std::ranges::all_of(matches, [&](const BlockMatch& match) {
                return is_doubtful_patch(match) ||
                       (match.reserved_cells & compute_bounds(cells)).empty();
            })) {
            blocks.push_back(make_gathered_block(cells, Scheme::blob));
        }
    }
    return add_block_matches(blocks, matches);
}

} // namespace

bool is_doubtful_patch(const BlockMatch& match) {
    return match.layout->name == gathered_layout_name && match.score < sure_patch_match_score;
}

bool add_plateau_matches(EdgeCache& edges, std::vector<BlockMatch>& matches) {
    std::set<Point> used_cells;
    for (const BlockMatch& match : matches) {
        if (!is_doubtful_patch(match)) {
            used_cells.insert_range(get_blob_cells({*match.layout, match.origin}) |
                                    std::views::keys);
        }
    }
    return add_block_matches(find_plateaus(edges, std::move(used_cells)), matches);
}

bool add_ground_matches(EdgeCache& edges, std::vector<BlockMatch>& matches) {
    return add_block_matches(find_grounds(edges), matches);
}

bool add_sloped_ground_matches(EdgeCache& edges, std::vector<BlockMatch>& matches) {
    if (!add_traced_matches(find_sloped_grounds(edges), matches)) {
        return false;
    }
    std::erase_if(matches, is_doubtful_patch);
    return true;
}

bool add_thick_ring_matches(EdgeCache& edges, std::vector<BlockMatch>& matches) {
    return add_traced_matches(find_thick_rings(edges), matches);
}

void add_patch_matches(EdgeCache& edges, double grid_prior, std::vector<Patch> seeds,
                       std::vector<BlockMatch>& matches, const Progress& progress) {
    // No patch has more tiles than a full set.
    std::erase_if(seeds, [&](const Patch& seed) {
        return std::ranges::any_of(matches, [&](const BlockMatch& match) {
            return match.tile_weight >= 32 && overlaps_seed(match, seed);
        });
    });
    std::vector<Patch> patches =
        complete_patches(edges, std::move(seeds), edges.get_cell_bounds(), progress);
    if (matches.empty() && std::ranges::none_of(patches, [&](const Patch& patch) {
            return is_convincing_patch(edges, grid_prior, patch);
        })) {
        return;
    }
    remove_face_patches(edges, patches);
    if (!matches.empty() && matches.front().score >= max_doubtful_layout_score) {
        constexpr double min_score_beside_layout = 0.55;
        std::erase_if(patches,
                      [](const Patch& patch) { return patch.score < min_score_beside_layout; });
    }

    std::vector<BlockMatch> patch_matches;
    for (const Patch& patch : patches) {
        BlockMatch patch_match = make_patch_match(patch);
        const auto is_overlapped = [&](const BlockMatch& match) {
            return overlaps_seed(match, patch);
        };
        if (std::ranges::all_of(matches | std::views::filter(is_overlapped),
                                [&](const BlockMatch& match) {
                                    return is_better_than_layout(patch_match, match);
                                })) {
            std::erase_if(matches, is_overlapped);
            patch_matches.push_back(std::move(patch_match));
        }
    }
    matches.append_range(patch_matches);
    std::ranges::stable_sort(matches, std::greater{}, &BlockMatch::compute_weight);
}

} // namespace ecotone
