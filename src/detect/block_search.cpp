#include "detect/block_search.hpp"

#include "core/limits.hpp"
#include "io/layout_file.hpp"

#include <set>

namespace ecotone {
namespace {

std::vector<LayoutProbe> make_probes(std::vector<Layout> layouts, Size image_size) {
    std::vector<LayoutProbe> probes;
    for (Layout& layout : layouts) {
        if (layout.size.get_area() * limits::min_tile_size * limits::min_tile_size <=
            image_size.get_area()) {
            probes.emplace_back(std::move(layout));
        }
    }
    return probes;
}

std::vector<Layout> get_detectable_layouts() {
    std::vector<Layout> layouts = load_all_layouts();
    std::ranges::move(make_base_n_layouts(), std::back_inserter(layouts));
    return layouts;
}

BlockMatch make_match(const LayoutProbe& probe, Point origin, double score) {
    const Layout& layout = *probe.get_layout();
    // Blocks are usually aligned to multiples of their size.
    const bool is_aligned = origin.x % layout.size.width == 0 && origin.y % layout.size.height == 0;
    // A `base-n` block can contain whole `sides` sets, and should outweigh them.
    const double scheme_bonus = layout.scheme == Scheme::base_n ? 1.3 : 1;
    return {probe.get_layout(), origin, score,
            probe.get_tile_count() * scheme_bonus * (is_aligned ? 1.05 : 1)};
}

/// A full `blob` template that is the whole sheet is unlikely to match by chance. Its art may score
/// low because its walls are drawn in perspective.
double add_exact_fit_bonus(double score, const LayoutProbe& probe, Size grid_size) {
    constexpr int blob_tile_count = 47;
    constexpr double min_score = 0.4;
    const Layout& layout = *probe.get_layout();
    return layout.size == grid_size && layout.scheme == Scheme::blob &&
                   probe.get_tile_count() >= blob_tile_count && score >= min_score
               ? std::lerp(score, 1.0, 0.35)
               : score;
}

/// The threshold rises with the number of positions tried, as the best chance score does. It rises
/// less for a layout that also has a good match.
void remove_false_positives(std::vector<BlockMatch>& matches, Size grid_size) {
    std::set<const Layout*> confirmed_layouts;
    for (const BlockMatch& match : matches) {
        if (match.score >= good_match_score) {
            confirmed_layouts.insert(match.layout.get());
        }
    }
    std::erase_if(matches, [&](const BlockMatch& match) {
        const double position_count =
            double(grid_size.get_area()) / double(match.layout->size.get_area());
        const double threshold_slope = confirmed_layouts.contains(match.layout.get()) ? 0.03 : 0.09;
        return match.score <
               std::min(min_match_score + threshold_slope * std::log10(position_count),
                        good_match_score);
    });
}

} // namespace

BlockSearch::BlockSearch(const Image& image, const SheetHints& hints)
    : image_(image), hints_(hints),
      probes_(make_probes(hints.layouts.empty() ? get_detectable_layouts() : hints.layouts,
                          image.size())) {}

Rect BlockSearch::get_origin_range(const Layout& layout, Size grid_size) const {
    const Rect origins{0, 0, grid_size.width - layout.size.width + 1,
                       grid_size.height - layout.size.height + 1};
    // A `base-n` block is a complete tileset, so skip it on sheets that are much larger.
    if (layout.scheme == Scheme::base_n && hints_.layouts.empty() &&
        6 * layout.size.get_area() < grid_size.get_area()) {
        return {};
    }
    return hints_.origin ? origins & Rect::from_origin_size(*hints_.origin, {1, 1}) : origins;
}

std::vector<BlockMatch> BlockSearch::find_matches(const GridGuess& guess) {
    EdgeCache edges(image_, guess.grid);
    const Size grid_size = edges.get_grid_size();
    std::vector<BlockMatch> matches;
    for (int y = 0; y < grid_size.height; ++y) {
        for (const LayoutProbe& probe : probes_) {
            const Rect row =
                get_origin_range(*probe.get_layout(), grid_size) & Rect{0, y, grid_size.width, 1};
            for_each_point(row, [&](Point origin) {
                if (probe.passes_prefilter(edges, origin)) {
                    work_count_ += probe.get_tile_count() / 8;
                    if (const double score = add_exact_fit_bonus(probe.compute_score(edges, origin),
                                                                 probe, grid_size);
                        score >= min_match_score) {
                        matches.push_back(make_match(probe, origin, score));
                    }
                }
            });
        }
    }
    remove_false_positives(matches, edges.get_grid_size());
    std::ranges::stable_sort(matches, std::greater{}, &BlockMatch::compute_weight);
    return matches;
}

std::vector<BlockMatch> select_non_overlapping(std::span<const BlockMatch> ranked_matches) {
    std::vector<BlockMatch> selected_matches;
    for (const BlockMatch& match : ranked_matches) {
        if (std::ranges::all_of(selected_matches, [&](const BlockMatch& selected) {
                return (selected.reserved_cells & match.reserved_cells).empty();
            })) {
            selected_matches.push_back(match);
        }
    }
    return selected_matches;
}

} // namespace ecotone
