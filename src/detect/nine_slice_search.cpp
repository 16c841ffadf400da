#include "detect/nine_slice_search.hpp"

#include "detect/corner_score.hpp"

#include <cmath>
#include <ranges>

namespace ecotone {
namespace {

/// In tiles from the center, by side. The top rows of several surfaces are often stacked over one
/// body.
constexpr std::array max_edge_distances{5, 3, 3, 3};
/// Candidates with a worse seam are not examined further.
constexpr float min_seam_score = 0.3F;
/// In summed channel levels. A fainter rim is texture.
constexpr float min_rim_strength = 16;

struct EdgeCandidate {
    Point cell;
    const TileProfile* profile = nullptr;
    /// Against the center. Unset in a ring.
    std::optional<RimContrast> contrast;
    /// Of its seams with itself and with the center.
    float seam_score = 0;
    /// Lowers the score for the tiles that lie between it and the center.
    float gap_factor = 1;
};

/// The largest color distance within `band`.
int measure_band_range(const Band& band) {
    return std::ranges::max(band | std::views::transform([&](Color color) {
                                return compute_color_distance(color, band.front());
                            }));
}

/// Low for a tile with an outline on two opposite sides only, which is a strip and not a fill.
float score_isotropy(const TileProfile& tile) {
    const auto get_mean_color = [&](Direction side) {
        ColorAccumulator sum;
        std::ranges::for_each(tile.get_line(side), [&](Color color) { sum.add(color); });
        return sum.get_mean();
    };
    int distance = max_color_distance;
    for (const Direction corner : corners) {
        const auto [first, second] = get_adjacent_sides(corner);
        distance = std::min(distance,
                            compute_color_distance(get_mean_color(first), get_mean_color(second)));
    }
    return 1 / (1 + float(distance * distance) / (100 * 100));
}

/// Finds the nine-slices around one center cell.
class NineSliceProbe {
public:
    NineSliceProbe(EdgeCache& edges, Rect area, Point center, bool is_ring)
        : edges_(edges), area_(area), center_(center), fill_(edges.get_profile(center)),
          is_ring_(is_ring) {}

    void find_all(double min_score, std::vector<NineSlice>& slices) {
        if (!is_ring_) {
            if (fill_.coverage < 0.1) {
                return;
            }
            fill_score_ =
                std::min(score_repetition(center_, east), score_repetition(center_, south));
            if (fill_score_ < min_seam_score) {
                return;
            }
            isotropy_ = score_isotropy(fill_);
        }
        int missing_count = 0;
        for (const Direction side : sides) {
            candidates_[side] = find_edge_candidates(side);
            missing_count += candidates_[side].empty() ? 1 : 0;
            if (missing_count > (is_ring_ ? 0 : 1)) {
                return;
            }
        }
        score_corners();
        // The index past a side's last candidate stands for a missing side.
        const auto get_indices = [&](Direction side) {
            return std::views::iota(0, int(candidates_[side].size()) + (is_ring_ ? 0 : 1));
        };
        for (const auto [top, right, bottom, left] : std::views::cartesian_product(
                 get_indices(north), get_indices(east), get_indices(south), get_indices(west))) {
            const Choice choice{top, right, bottom, left};
            if (const double score = score_choice(choice); score >= min_score) {
                slices.push_back(make_slice(choice, score));
            }
        }
    }

private:
    /// An index into `candidates_` for each side.
    using Choice = std::array<int, 4>;

    const EdgeCandidate* get_candidate(const Choice& choice, Direction side) const {
        return choice[side] < std::ssize(candidates_[side]) ? &candidates_[side][choice[side]]
                                                            : nullptr;
    }

    /// How well the tile at `cell` repeats toward `side`. The seam between two bevelled blocks is
    /// visible, but it is the one that the sheet has on both sides of the tile.
    float score_repetition(Point cell, Direction side) {
        const TileProfile& tile = edges_.get_profile(cell);
        const auto score_peer = [&](Direction peer_side) {
            const Point peer = cell + to_offset(peer_side);
            return area_.contains(peer)
                       ? score_same_side(tile, get_opposite(peer_side), edges_.get_profile(peer))
                       : 0;
        };
        const float score = score_seam(tile, side, tile);
        return score > 0.8F ? score
                            : std::max(score, 0.8F * std::min(score_peer(side),
                                                              score_peer(get_opposite(side))));
    }

    std::vector<EdgeCandidate> find_edge_candidates(Direction side) {
        const auto along = Direction((side + 1) % 4);
        std::vector<EdgeCandidate> candidates;
        float gap_factor = 1;
        Point cell = center_ + to_offset(side);
        for (int distance = 1;
             distance <= max_edge_distances[is_ring_ ? south : side] && area_.contains(cell);
             ++distance, cell = cell + to_offset(side)) {
            const TileProfile& tile = edges_.get_profile(cell);
            if (tile.is_blank()) {
                gap_factor *= distance == 1 || is_ring_ ? 0.99F : 0.9F;
                continue;
            }
            const float fill_seam = is_ring_ ? 1 : score_seam(fill_, side, tile);
            EdgeCandidate candidate{cell, &tile, {}, fill_seam, gap_factor};
            gap_factor *= distance == 1 && !is_ring_ ? std::lerp(0.85F, 0.97F, fill_seam) : 0.98F;
            if (fill_seam < min_seam_score) {
                continue;
            }
            const float own_seam = score_repetition(cell, along);
            if (own_seam < min_seam_score) {
                continue;
            }
            candidate.seam_score = is_ring_ ? own_seam : (own_seam + fill_seam) / 2;
            // Between sprites or boxes, the outermost lines are plain, and alike in every tile.
            const Band& line = tile.get_line(along);
            if (measure_band_range(tile.bands[1][along]) < min_rim_strength &&
                (is_ring_ ||
                 compute_run_distance(line, fill_.get_line(along)) < min_rim_strength)) {
                continue;
            }
            if (is_ring_ ? measure_band_range(line) >= 4 * min_rim_strength
                         : candidate.contrast.emplace(tile, side, fill_).get_strength() >=
                               min_rim_strength) {
                candidates.push_back(candidate);
            }
        }
        return candidates;
    }

    /// Scores the rim of `edge`, which lies at `rim_side`, toward `other` at `other_side`.
    float score_rim(const EdgeCandidate& edge, Direction rim_side, const EdgeCandidate& other,
                    Direction other_side, const TileProfile& corner) const {
        return is_ring_
                   ? RimContrast(*edge.profile, rim_side, *other.profile, get_opposite(other_side))
                         .score_continuation(other_side, corner, nullptr)
                   : edge.contrast->score_continuation(other_side, corner, other.profile);
    }

    void score_corners() {
        for (const Direction corner : corners) {
            const auto [first_side, second_side] = get_adjacent_sides(corner);
            for (const EdgeCandidate& first : candidates_[first_side]) {
                for (const EdgeCandidate& second : candidates_[second_side]) {
                    const TileProfile& tile =
                        edges_.get_profile(first.cell + second.cell - center_);
                    const float first_seam = score_seam(*first.profile, second_side, tile);
                    const float second_seam = score_seam(*second.profile, first_side, tile);
                    const bool is_joined =
                        !tile.is_blank() && std::min(first_seam, second_seam) >= min_seam_score / 2;
                    corner_scores_[corner & 3].push_back(
                        is_joined ? (score_rim(first, first_side, second, second_side, tile) *
                                         first_seam +
                                     score_rim(second, second_side, first, first_side, tile) *
                                         second_seam) /
                                        2
                                  : 0);
                }
            }
        }
    }

    double score_choice(const Choice& choice) const {
        float corner_sum = 0;
        float min_corner_score = 1;
        int corner_count = 0;
        float seam_sum = fill_score_;
        float gap_factor = isotropy_;
        int side_count = 0;
        for (const Direction side : sides) {
            const auto next_side = Direction((side + 1) % 4);
            const EdgeCandidate* edge = get_candidate(choice, side);
            if (edge == nullptr) {
                continue;
            }
            ++side_count;
            seam_sum += edge->seam_score;
            gap_factor *= edge->gap_factor;
            if (get_candidate(choice, next_side) != nullptr) {
                const float score =
                    corner_scores_[side][choice[side] * candidates_[next_side].size() +
                                         choice[next_side]];
                corner_sum += score;
                min_corner_score = std::min(min_corner_score, score);
                ++corner_count;
            }
        }
        return side_count < 3 ? 0
                              : (2 * corner_sum / float(corner_count) + min_corner_score) / 3 *
                                    seam_sum / float(side_count + 1) * gap_factor;
    }

    NineSlice make_slice(const Choice& choice, double score) const {
        NineSlice slice{.score = score, .is_ring = is_ring_};
        if (!is_ring_) {
            slice.cells[center_] = blob_fill_key;
        }
        for (const Direction side : sides) {
            const auto next_side = Direction((side + 1) % 4);
            const EdgeCandidate* edge = get_candidate(choice, side);
            if (edge == nullptr) {
                slice.missing_side = side;
                continue;
            }
            slice.cells[edge->cell] = make_border_key(side);
            if (const EdgeCandidate* next = get_candidate(choice, next_side)) {
                slice.cells[edge->cell + next->cell - center_] = make_border_key(side, next_side);
            }
        }
        return slice;
    }

    EdgeCache& edges_;
    Rect area_;
    Point center_;
    const TileProfile& fill_;
    bool is_ring_;
    /// How well the center tiles with itself.
    float fill_score_ = 1;
    float isotropy_ = 1;
    std::array<std::vector<EdgeCandidate>, 4> candidates_;
    /// By the corner's first side, then row-major by the candidates of its two sides.
    std::array<std::vector<float>, 4> corner_scores_;
};

} // namespace

std::vector<NineSlice> find_nine_slices(EdgeCache& edges, Rect area, double min_score,
                                        const Progress& progress) {
    std::vector<NineSlice> slices;
    for_each_point(area, [&](Point center) {
        if (center.x == area.x) {
            progress.report(center.y - area.y, area.height);
        }
        for (const bool is_ring : {false, true}) {
            NineSliceProbe(edges, area, center, is_ring).find_all(min_score, slices);
        }
    });
    return slices;
}

} // namespace ecotone
