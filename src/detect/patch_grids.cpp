#include "detect/patch_grids.hpp"

#include "detect/patch_completion.hpp"

#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

/// The evidence that `seeds` give for their grid; less than `weight_to_beat` if it cannot exceed
/// that.
double weigh_seeds(EdgeCache& edges, std::span<const Patch> seeds, double weight_to_beat) {
    constexpr double inner_corner_factor = 4;
    constexpr int max_completed_count = 3;
    const auto get_weight = [](const Patch& patch) { return std::pow(patch.score, 6); };
    const double weight =
        std::ranges::fold_left(seeds | std::views::transform(get_weight), 0.0, std::plus{});
    if (weight * inner_corner_factor < weight_to_beat) {
        return weight;
    }
    // A large patch fits several grids, and its inner corners only one.
    const Rect area = edges.get_cell_bounds();
    double confirmed_weight = 0;
    double tested_weight = 1e-9;
    for (Patch patch : seeds | std::views::take(max_completed_count)) {
        patch.cells = complete_patch(edges, patch.cells, patch.transforms,
                                     compute_bounds(patch.cells).get_expanded(4) & area);
        confirmed_weight += patch.has_inner_corners() ? get_weight(patch) : 0;
        tested_weight += get_weight(patch);
    }
    return weight * std::lerp(1, inner_corner_factor, confirmed_weight / tested_weight);
}

} // namespace

std::vector<GridGuess> rank_patch_grids(const Image& image, std::span<const GridGuess> guesses,
                                        const SheetHints& hints) {
    constexpr std::size_t max_grid_count = 8;
    constexpr double min_evidence = 0.09;
    std::vector<GridGuess> grids;
    for (const GridGuess& guess : guesses) {
        const auto& [tile_size, margin, spacing] = guess.grid;
        const Size grid_size = guess.grid.get_size_in_cells(image.size());
        const double evidence =
            std::pow(guess.prior, 12) * (hints.tile_size ? 1 : guess.periodicity);
        if (evidence >= min_evidence && std::min(grid_size.width, grid_size.height) >= 2 &&
            grid_size.get_area() >= 6 &&
            (hints.tile_size || (tile_size.width == tile_size.height && tile_size.width >= 8))) {
            grids.push_back({guess.grid, guess.prior, evidence, guess.periodicity});
        }
    }
    // One period with many margins must not crowd out the others.
    std::ranges::stable_sort(grids, std::greater{}, [](const GridGuess& guess) {
        return guess.priority * std::pow(guess.prior, 24);
    });
    // The strongest period is a multiple of the tile pitch, or a fraction of it in a fine texture.
    if (!grids.empty()) {
        std::erase_if(grids, [best = std::ranges::max(grids, {}, &GridGuess::periodicity)](
                                 const GridGuess& guess) {
            const auto get_pitch = [](const SheetGrid& grid) {
                return grid.tile_size.width + grid.spacing;
            };
            const auto [shorter, longer] =
                std::minmax({get_pitch(best.grid), get_pitch(guess.grid)});
            return guess.periodicity < 0.7 * best.periodicity &&
                   (longer % shorter != 0 || guess.prior < 0.96);
        });
    }
    grids.resize(std::min(grids.size(), max_grid_count));
    return grids;
}

std::optional<PatchGrid> find_best_patch_grid(const Image& image, std::span<const GridGuess> grids,
                                              const Progress& progress) {
    // Bounds the running time. The first grid is searched regardless.
    std::int64_t remaining_cell_count = 24'000;
    std::optional<PatchGrid> best;
    double best_weight = -1;
    for (const auto& [index, guess] : grids | std::views::enumerate) {
        EdgeCache edges(image, guess.grid);
        const std::int64_t cell_count = edges.get_grid_size().get_area();
        if (best && cell_count > remaining_cell_count) {
            continue;
        }
        remaining_cell_count -= cell_count;
        const auto grid_count = double(grids.size());
        std::vector<Patch> seeds = find_patch_seeds(
            edges, edges.get_cell_bounds(),
            progress.make_subrange(double(index) / grid_count, double(index + 1) / grid_count));
        const double scale = guess.priority * guess.grid.tile_size.width;
        const double weight =
            grids.size() == 1 ? 0 : scale * weigh_seeds(edges, seeds, best_weight / scale);
        if (weight > best_weight) {
            best_weight = weight;
            best.emplace(guess, std::move(edges), std::move(seeds));
        }
    }
    return best;
}

} // namespace ecotone
