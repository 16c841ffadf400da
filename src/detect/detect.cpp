#include "detect/detect.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "detect/block_search.hpp"
#include "detect/color_key.hpp"
#include "detect/grid_guesses.hpp"
#include "detect/patch_grids.hpp"
#include "detect/patch_matches.hpp"
#include "detect/rpg_maker_sheets.hpp"
#include "tileset/tileset.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone {
namespace {

constexpr double confidence_threshold = 0.6;
constexpr std::size_t max_candidate_count = 5;
/// In tiles examined. Bounds the running time while keeping results identical on every machine.
constexpr std::int64_t work_budget = 100'000;

double score_to_confidence(double score) {
    constexpr double confidence_at_min_score = 0.2;
    constexpr double confidence_at_good_score = 0.95;
    if (score < min_match_score) {
        return confidence_at_min_score * score / min_match_score;
    }
    return score < good_match_score
               ? std::lerp(confidence_at_min_score, confidence_at_good_score,
                           (score - min_match_score) / (good_match_score - min_match_score))
               : std::lerp(confidence_at_good_score, 1.0,
                           (score - good_match_score) / (1 - good_match_score));
}

struct GridCandidate {
    GridGuess guess;
    std::vector<BlockMatch> matches{};

    bool is_implausible() const { return guess.prior < 0.9 && matches.front().score < 0.6; }
    /// Area explained by the matches, in pixels, weighted by score and prior.
    double compute_weight() const {
        const auto& [tile_size, margin, spacing] = guess.grid;
        double tile_weight = 0;
        for (const BlockMatch& match : matches) {
            tile_weight += match.compute_weight();
        }
        return tile_weight * (tile_size.width + spacing) * (tile_size.height + spacing) *
               guess.prior * guess.prior;
    }
};

/// Tries grids in priority order until the work budget is exhausted.
class SheetSearch {
public:
    SheetSearch(const Image& image, const SheetHints& hints, const Progress& progress)
        : image_(image), hints_(hints), progress_(progress), block_search_(image, hints),
          content_area_(double(find_content_bounds(image).size().get_area())) {}

    /// Returns candidates, best first.
    std::vector<GridCandidate> run() {
        const std::vector<GridGuess> guesses = guess_grids(image_, hints_);
        for (const GridGuess& guess : guesses) {
            progress_.report(double(work_budget - std::max<std::int64_t>(remaining_work_, 0)),
                             2 * work_budget);
            // The higher the coverage, the less another grid can improve on it.
            const double coverage = compute_coverage();
            if (coverage > 0.25) {
                remaining_work_ = std::min(remaining_work_, work_budget / 4);
            }
            if (coverage < 0.5 || guess.prior >= get_best_candidate().guess.prior - 0.02) {
                try_grid(guess);
            }
        }
        remaining_work_ = work_budget / 2;
        refine_best_margin();
        if (hints_.layouts.empty() && !hints_.origin) {
            const std::vector<GridGuess> grids = rank_patch_grids(image_, guesses, hints_);
            add_patches(grids, progress_.make_subrange(0.5, 0.9));
            add_plateaus_or_grounds(grids);
        }
        if (!hints_.layouts.empty() &&
            (candidates_.empty() || get_best_candidate().is_implausible())) {
            force_hinted_layout(guesses);
        }
        return candidates_;
    }

private:
    const GridCandidate& get_best_candidate() const { return candidates_.front(); }

    /// About the fraction of the image that the best candidate explains.
    double compute_coverage() const {
        return candidates_.empty() ? 0 : get_best_candidate().compute_weight() / content_area_;
    }

    void insert_candidate(GridCandidate candidate) {
        const auto position =
            std::ranges::upper_bound(candidates_, candidate.compute_weight(), std::greater{},
                                     &GridCandidate::compute_weight);
        candidates_.insert(position, std::move(candidate));
    }

    void try_grid(const GridGuess& guess) {
        const auto& [tile_size, margin, spacing] = guess.grid;
        const Size grid_size = guess.grid.get_size_in_cells(image_.size());
        const std::int64_t work_cost =
            grid_size.get_area() * (48 + tile_size.width + tile_size.height) / 80;
        // The first grid is tried regardless of its cost.
        if ((work_cost > remaining_work_ && !tried_grids_.empty()) ||
            !tried_grids_.insert({tile_size.width, tile_size.height, margin.x, margin.y, spacing})
                 .second) {
            return;
        }
        remaining_work_ -= std::min(work_cost, work_budget / 4);

        const std::int64_t work_before = block_search_.get_work_count();
        std::vector<BlockMatch> matches = block_search_.find_matches(guess);
        remaining_work_ -= block_search_.get_work_count() - work_before;
        if (matches.empty()) {
            return;
        }
        insert_candidate({guess, select_non_overlapping(matches)});

        // Add an alternative for the same grid that assumes the best match has the wrong layout.
        const BlockMatch best_match = matches.front();
        std::erase_if(matches, [&](const BlockMatch& match) {
            return match.layout->name == best_match.layout->name ||
                   (match.reserved_cells & best_match.reserved_cells).empty();
        });
        if (!matches.empty()) {
            insert_candidate({guess, select_non_overlapping(matches)});
        }
    }

    /// Adds the patches under `guess` to its best candidate, or as a new one.
    void add_patch_candidate(const GridGuess& guess, EdgeCache& edges, std::vector<Patch> seeds,
                             const Progress& progress) {
        const auto existing =
            std::ranges::find(candidates_, guess.grid,
                              [](const GridCandidate& candidate) { return candidate.guess.grid; });
        GridCandidate candidate = existing == candidates_.end() ? GridCandidate{guess} : *existing;
        add_patch_matches(edges, guess.prior, std::move(seeds), candidate.matches, progress);
        if (existing != candidates_.end()) {
            candidates_.erase(existing);
        }
        if (!candidate.matches.empty()) {
            insert_candidate(std::move(candidate));
        }
    }

    /// Adds patches under the grid that shows them best, unless the layouts have settled the grid.
    void add_patches(std::vector<GridGuess> grids, const Progress& progress) {
        if (!candidates_.empty() &&
            get_best_candidate().matches.front().score >= good_match_score &&
            compute_coverage() > 0.25) {
            grids = {get_best_candidate().guess};
        }
        if (auto best = find_best_patch_grid(image_, grids, progress.make_subrange(0, 0.5))) {
            add_patch_candidate(best->guess, best->edges, std::move(best->seeds),
                                progress.make_subrange(0.5, 1));
        }
    }

    /// Adds sloped grounds or plateaus to the best candidate. Without a sure one, tries `grids` for
    /// those, then for thick rings and then for grounds.
    void add_plateaus_or_grounds(std::span<const GridGuess> grids) {
        if (!candidates_.empty() &&
            !std::ranges::all_of(get_best_candidate().matches, is_doubtful_patch)) {
            auto& [guess, matches] = candidates_.front();
            const Layout& layout = *matches.front().layout;
            if (EdgeCache edges(image_, guess.grid);
                (layout.scheme == Scheme::corners || layout.name == gathered_layout_name) &&
                !add_sloped_ground_matches(edges, matches)) {
                add_plateau_matches(edges, matches);
            }
            return;
        }
        for (const GridGuess& guess : grids | std::views::take(4)) {
            progress_.throw_if_cancelled();
            // A few tiles are weak evidence, so the grid must be evident without them.
            if (!hints_.tile_size && (guess.prior <= 0.955 || guess.periodicity < 0.5)) {
                continue;
            }
            EdgeCache edges(image_, guess.grid);
            GridCandidate candidate{guess};
            if (!candidates_.empty() && get_best_candidate().guess.grid == guess.grid) {
                candidate = get_best_candidate();
            }
            if (add_sloped_ground_matches(edges, candidate.matches) ||
                add_plateau_matches(edges, candidate.matches) ||
                add_thick_ring_matches(edges, candidate.matches) ||
                add_ground_matches(edges, candidate.matches)) {
                candidates_ = {std::move(candidate)};
                return;
            }
        }
    }

    /// Transparent art with padding does not reveal the tile origin, so hill-climb on the margin.
    void refine_best_margin() {
        for (bool has_improved = !candidates_.empty() && !hints_.margin; has_improved;) {
            const GridGuess initial_guess = get_best_candidate().guess;
            const auto& [tile_size, margin, spacing] = initial_guess.grid;
            const auto wrap_offset = [](int offset, int period) {
                return (offset + period) % period;
            };
            for (const Direction direction : directions) {
                for (const int shift : {1, 2}) {
                    const Point shifted_margin{
                        wrap_offset(margin.x + shift * to_offset(direction).x,
                                    tile_size.width + spacing),
                        wrap_offset(margin.y + shift * to_offset(direction).y,
                                    tile_size.height + spacing)};
                    try_grid({{tile_size, shifted_margin, spacing},
                              std::min(initial_guess.prior, 0.88)});
                }
            }
            has_improved = get_best_candidate().guess.grid != initial_guess.grid;
        }
    }

    /// The user specified the layout, so choose the grid in which it best fills the sheet.
    void force_hinted_layout(std::span<const GridGuess> guesses) {
        const Point origin = hints_.origin.value_or(Point{});
        double best_score = 0;
        std::optional<std::pair<GridGuess, const LayoutProbe*>> best_choice;
        for (const GridGuess& guess : guesses) {
            const Size grid_size = guess.grid.get_size_in_cells(image_.size());
            for (const LayoutProbe& probe : block_search_.get_probes()) {
                const Rect block = Rect::from_origin_size(origin, probe.get_layout()->size);
                const double fill_ratio =
                    double(block.size().get_area() * guess.grid.tile_size.get_area()) /
                    double(image_.size().get_area());
                const double score =
                    std::pow(guess.prior, 8) * (hints_.tile_size ? 1 + fill_ratio : fill_ratio);
                const bool is_plausible = hints_.tile_size || guess.prior > 0.85;
                if (is_plausible && score > best_score &&
                    (block & Rect::from_size(grid_size)) == block) {
                    best_score = score;
                    best_choice = {guess, &probe};
                }
            }
        }
        if (best_choice) {
            candidates_.insert(candidates_.begin(),
                               make_forced_candidate(*best_choice->second, best_choice->first));
        }
    }

    /// Uses the requested block or, if the sheet divides evenly into blocks, every non-empty block.
    GridCandidate make_forced_candidate(const LayoutProbe& probe, const GridGuess& guess) const {
        EdgeCache edges(image_, guess.grid);
        const auto [width, height] = probe.get_layout()->size;
        const Size grid_size = edges.get_grid_size();
        const bool is_whole_blocks =
            !hints_.origin && grid_size.width % width == 0 && grid_size.height % height == 0;
        const Size block_counts =
            is_whole_blocks ? Size{grid_size.width / width, grid_size.height / height} : Size{1, 1};
        GridCandidate candidate{guess};
        for_each_point(Rect::from_size(block_counts), [&](Point block_index) {
            const Point origin =
                hints_.origin.value_or(Point{block_index.x * width, block_index.y * height});
            const Rect area =
                guess.grid.get_block_rect(Rect::from_origin_size(origin, {width, height}));
            if (block_index == Point{} || !image_.get_cropped(area).is_fully_transparent()) {
                candidate.matches.push_back({probe.get_layout(), origin,
                                             probe.compute_score(edges, origin),
                                             double(probe.get_tile_count())});
            }
        });
        return candidate;
    }

    const Image& image_;
    const SheetHints& hints_;
    const Progress& progress_;
    BlockSearch block_search_;
    double content_area_;
    std::set<std::array<int, 5>> tried_grids_;
    std::vector<GridCandidate> candidates_;
    std::int64_t remaining_work_ = work_budget;
};

SheetCandidate to_sheet_candidate(const GridCandidate& candidate, std::optional<Color> color_key) {
    SheetCandidate result{candidate.guess.grid, color_key};
    for (const BlockMatch& match : candidate.matches) {
        result.blocks.push_back(
            {*match.layout, match.origin, score_to_confidence(match.score), match.transforms});
    }
    std::ranges::stable_sort(result.blocks, {}, &PlacedBlock::origin);
    return result;
}

/// True if `candidate` describes the same blocks as `reference`, offset by a few pixels.
bool is_near_duplicate(const GridCandidate& candidate, const GridCandidate& reference) {
    const BlockMatch& best_match = candidate.matches.front();
    const Rect candidate_area = candidate.guess.grid.get_block_rect(best_match.reserved_cells);
    return std::ranges::any_of(reference.matches, [&](const BlockMatch& match) {
        const Rect reference_area = reference.guess.grid.get_block_rect(match.reserved_cells);
        const bool is_gathered = best_match.layout->name == gathered_layout_name;
        return (is_gathered || match.layout == best_match.layout) &&
               2 * (candidate_area & reference_area).size().get_area() >
                   (is_gathered ? candidate_area : candidate_area | reference_area)
                       .size()
                       .get_area();
    });
}

void validate_hints(const SheetHints& hints) {
    if (hints.tile_size) {
        Tileset{.tile_size = *hints.tile_size}.validate();
    }
    const Point margin = hints.margin.value_or(Point{});
    const Point origin = hints.origin.value_or(Point{});
    const auto [min_value, max_value] =
        std::minmax({margin.x, margin.y, origin.x, origin.y, hints.spacing.value_or(0)});
    if (min_value < 0 || max_value > limits::max_sheet_side) {
        throw Error(std::format("margin, spacing and origin each run from 0 to {}",
                                limits::max_sheet_side));
    }
}

} // namespace

double SheetCandidate::get_confidence() const {
    return blocks.empty()
               ? 0
               : std::ranges::max_element(blocks, {}, &PlacedBlock::confidence)->confidence;
}

Detection detect_sheet(const Image& image, const SheetHints& hints, const Progress& progress) {
    validate_hints(hints);
    const std::optional<Color> color_key =
        hints.color_key ? hints.color_key : find_color_key(image);
    std::optional<Image> keyed_image;
    if (color_key) {
        std::ranges::replace(keyed_image.emplace(image).get_pixels(), *color_key, Color{});
    }
    if (auto sheet = detect_rpg_maker_sheet(keyed_image ? *keyed_image : image, hints)) {
        sheet->color_key = color_key;
        return {{std::move(*sheet)}, true};
    }
    SheetSearch search(keyed_image ? *keyed_image : image, hints, progress);
    std::vector<GridCandidate> distinct_candidates;
    for (GridCandidate& candidate : search.run()) {
        const auto is_duplicate_of = [&](const GridCandidate& existing) {
            return is_near_duplicate(candidate, existing);
        };
        const bool is_competitive =
            distinct_candidates.empty() ||
            3 * candidate.compute_weight() > distinct_candidates.front().compute_weight();
        if (distinct_candidates.size() < max_candidate_count && is_competitive &&
            std::ranges::none_of(distinct_candidates, is_duplicate_of)) {
            distinct_candidates.push_back(std::move(candidate));
        }
    }

    Detection detection;
    for (const GridCandidate& candidate : distinct_candidates) {
        detection.candidates.push_back(to_sheet_candidate(candidate, color_key));
    }
    detection.is_confident =
        !distinct_candidates.empty() &&
        detection.candidates.front().get_confidence() >= confidence_threshold &&
        (distinct_candidates.size() == 1 ||
         distinct_candidates[1].compute_weight() < 0.9 * distinct_candidates[0].compute_weight());
    return detection;
}

std::vector<Layout> make_base_n_layouts() {
    std::vector<Layout> layouts;
    for (int terrain_count = 2; terrain_count <= limits::max_base_n_terrain_count;
         ++terrain_count) {
        layouts.push_back(make_base_n_layout(terrain_count));
    }
    return layouts;
}

} // namespace ecotone
