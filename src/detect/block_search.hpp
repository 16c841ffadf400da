#pragma once

#include "detect/grid_guesses.hpp"
#include "detect/layout_probe.hpp"

namespace ecotone {

/// False positives in unrelated art score up to about this value.
inline constexpr double min_match_score = 0.5;
/// Valid blocks, even with rough art, score at least about this value.
inline constexpr double good_match_score = 0.8;

/// A layout matched at a position.
struct BlockMatch {
    std::shared_ptr<const Layout> layout;
    Point origin;
    double score = 0;
    /// Number of tiles that the match explains, with bonuses applied.
    double tile_weight = 0;
    /// Cells that no other match may overlap.
    Rect reserved_cells = Rect::from_origin_size(origin, layout->size);
    Transforms transforms{};

    /// A large block with a good score outweighs a perfect small block inside it.
    double compute_weight() const { return tile_weight * score * score * score; }
};

/// Searches an image for blocks, one grid at a time.
class BlockSearch {
public:
    BlockSearch(const Image& image, const SheetHints& hints);

    std::span<const LayoutProbe> get_probes() const { return probes_; }
    /// Cumulative, in tiles examined.
    std::int64_t get_work_count() const { return work_count_; }

    /// Returns all matches that score above chance, best first. They may overlap.
    std::vector<BlockMatch> find_matches(const GridGuess& guess);

private:
    Rect get_origin_range(const Layout& layout, Size grid_size) const;

    const Image& image_;
    const SheetHints& hints_;
    std::vector<LayoutProbe> probes_;
    std::int64_t work_count_ = 0;
};

/// Greedily selects non-overlapping matches from `ranked_matches`.
std::vector<BlockMatch> select_non_overlapping(std::span<const BlockMatch> ranked_matches);

} // namespace ecotone
