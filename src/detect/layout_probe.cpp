#include "detect/layout_probe.hpp"

#include <numeric>
#include <random>

namespace ecotone {
namespace {

/// Scoring exits early below this agreement.
constexpr double min_agreement = 0.3;

double compute_non_negative_mean(std::span<const double> values) {
    return std::max(std::reduce(values.begin(), values.end()) / double(values.size()), 0.0);
}

/// How well each tile's edges match their clusters. A single conflicting edge penalizes the whole
/// tile.
double compute_agreement(const EdgeClusters& clusters, bool uses_quarters) {
    const std::span<const EdgeSample> samples = clusters.get_samples();
    std::vector<double> slot_scores;
    slot_scores.reserve(samples.size() / sides.size());
    for (std::size_t first_index = 0; first_index < samples.size(); first_index += sides.size()) {
        double support = 0;
        double conflict = 0;
        for (const EdgeSample& sample : samples.subspan(first_index, sides.size())) {
            const auto score = clusters.score_sample(sample);
            support += score.support / sides.size();
            conflict = std::max(conflict, score.conflict);
        }
        slot_scores.push_back(support - conflict);
    }
    if (!uses_quarters) {
        return compute_non_negative_mean(slot_scores);
    }
    // Any round shape contains 16 of the 20 quarters, so the worst four get extra weight.
    std::ranges::sort(slot_scores);
    return (compute_non_negative_mean(slot_scores) +
            compute_non_negative_mean(std::span(slot_scores).first(corners.size()))) /
           2;
}

/// For `base-n`. Where two terrains meet, at least one tile must differ from its fill; otherwise
/// two uniform areas would match as a block.
double compute_border_separability(const EdgeClusters& clusters) {
    double min_separability = 1;
    for (const Direction side : sides) {
        const auto measure_separability = [&](Terrain inside, Terrain outside) {
            return clusters.compute_pair_separability(side, {inside, inside, {inside, inside}},
                                                      {inside, outside, {outside, outside}});
        };
        min_separability = std::min(
            min_separability, std::max(measure_separability(0, 1), measure_separability(1, 0)));
    }
    return min_separability;
}

} // namespace

LayoutProbe::LayoutProbe(Layout layout) : layout_(std::make_shared<Layout>(std::move(layout))) {
    const Scheme scheme = layout_->scheme;
    for_each_point(Rect::from_size(layout_->size), [&](Point cell) {
        const Slot slot = layout_->at(cell);
        tile_count_ += slot.role == Slot::Role::keyed ? 1 : 0;
        if (slot.role != Slot::Role::keyed || (scheme == Scheme::overlay && slot.key == 0)) {
            return;
        }
        const Pattern pattern =
            scheme == Scheme::base_n
                ? make_base_n_pattern(get_base_n_terrain_count(*layout_), slot.key)
                : make_transition_pattern(scheme, 1, 0, slot.key);
        if (scheme == Scheme::base_n && pattern.is_uniform()) {
            fill_cells_.resize(std::max<std::size_t>(fill_cells_.size(), pattern.center + 1));
            fill_cells_[pattern.center] = cell;
        }
        // Patterns of one or two terrains are sufficient, and the most likely to be drawn.
        if (pattern.get_terrains().size() <= 2) {
            add_expected_edges(scheme, pattern, cell, std::nullopt);
        }
    });
    compares_middle_only_ = tile_count_ > 0 && ignores_corners(scheme);
    if (tile_count_ == 0 && layout_->quarters) {
        for (const auto& [cell, corner, key] : get_quarter_slots(*layout_->quarters)) {
            add_expected_edges(Scheme::blob, make_transition_pattern(Scheme::blob, 1, 0, key), cell,
                               corner);
        }
        tile_count_ = std::max(int(layout_->size.get_area()) - 1, 1);
    }
    add_triplets();
}

void LayoutProbe::add_expected_edges(Scheme scheme, const Pattern& pattern, Point cell,
                                     std::optional<Direction> quarter) {
    for (const Direction side : sides) {
        EdgeKind kind = get_edge_kind(scheme, pattern, side);
        if (!kind.is_continuous() && !ignores_corners(scheme) && !quarter) {
            // A rim may be rounded at its corners.
            kind.ends = {pattern[Direction((side + 1) % 4)], pattern[Direction((side + 3) % 4)]};
        }
        const auto kind_index = std::ranges::find(kinds_, kind) - kinds_.begin();
        if (kind_index == std::ssize(kinds_)) {
            kinds_.push_back(kind);
        }
        const bool is_optional = pattern.get_terrains().back() > 1 && !pattern.is_uniform();
        expected_edges_.push_back({{cell, side, quarter}, int(kind_index), is_optional});
    }
}

void LayoutProbe::add_triplets() {
    constexpr std::size_t triplet_count = 48;

    std::vector<ExpectedEdge> pool = expected_edges_;
    std::erase_if(pool, [](const ExpectedEdge& edge) { return edge.is_optional; });
    std::minstd_rand rng;
    for (int attempt = 0; attempt < 50'000 && triplets_.size() < triplet_count && !pool.empty();
         ++attempt) {
        const ExpectedEdge& edge = pool[rng() % pool.size()];
        const ExpectedEdge& similar = pool[rng() % pool.size()];
        const ExpectedEdge& dissimilar = pool[rng() % pool.size()];
        if (&similar != &edge && similar.kind_index == edge.kind_index &&
            similar.location.side == edge.location.side &&
            dissimilar.location.side == edge.location.side &&
            must_differ(layout_->scheme, kinds_[edge.kind_index], kinds_[dissimilar.kind_index])) {
            triplets_.push_back({edge.location, similar.location, dissimilar.location});
        }
    }
}

EdgeSignature LayoutProbe::get_edge_signature(EdgeCache& edges, Point origin,
                                              const EdgeLocation& location) const {
    const EdgeSignature signature = edges.get_signature(origin, location);
    return compares_middle_only_ ? signature.get_middle_half() : signature;
}

bool LayoutProbe::passes_prefilter(EdgeCache& edges, Point origin) const {
    struct FilterStage {
        std::size_t triplet_count;
        int max_percent;
    };
    constexpr std::array<FilterStage, 4> stages{{{6, 100}, {12, 80}, {24, 65}, {48, 55}}};
    int similar_distance = 0;
    int dissimilar_distance = 0;
    std::size_t triplet_index = 0;
    for (const auto [triplet_count, max_percent] : stages) {
        for (; triplet_index < std::min(triplet_count, triplets_.size()); ++triplet_index) {
            const EdgeSignature edge =
                get_edge_signature(edges, origin, triplets_[triplet_index][0]);
            similar_distance += compute_distance(
                edge, get_edge_signature(edges, origin, triplets_[triplet_index][1]));
            dissimilar_distance += compute_distance(
                edge, get_edge_signature(edges, origin, triplets_[triplet_index][2]));
        }
        if (100 * similar_distance >= max_percent * dissimilar_distance) {
            return false;
        }
    }
    return true;
}

/// By edges alone, two vertically stacked `sides` sets would match as one `base-n` block, as would
/// any block with enough padding.
bool LayoutProbe::has_uniform_fills(EdgeCache& edges, Point origin) const {
    constexpr int max_texture_difference = 28;
    // Samples the tile's perimeter or its center lines. Whole lines are averaged to smooth out
    // texture.
    const auto compute_mean_color = [&](Point cell, bool uses_center) {
        ColorAccumulator sum;
        for (const Direction side : sides) {
            const EdgeLocation location =
                uses_center ? EdgeLocation{cell, get_opposite(side), corners[side]}
                            : EdgeLocation{cell, side};
            for (const Color color : edges.get_signature(origin, location).get_colors()) {
                sum.add(color);
            }
        }
        return sum.get_mean();
    };
    // The cell of the first `base-n` fill is the isolated tile in a `sides` set.
    const auto is_uniform = [&](Point cell) {
        return compute_color_difference(compute_mean_color(cell, false),
                                        compute_mean_color(cell, true)) < max_texture_difference;
    };
    const auto is_transparent = [&](Point cell) {
        return edges.is_center_transparent(origin + cell);
    };
    // Only the first terrain may be empty, and above a `sides` set an empty tile is more likely
    // padding.
    const bool can_start_empty = fill_cells_.size() > 2 || edges.get_grid_size() == layout_->size;
    return !fill_cells_.empty() && is_uniform(fill_cells_.front()) &&
           std::ranges::none_of(std::span(fill_cells_).subspan(can_start_empty ? 1 : 0),
                                is_transparent);
}

/// By edges alone, a `sides` set scores equally with rims and openings swapped, which occurs at a
/// half-block offset in a row of blocks. A real opening matches the center of its tile.
bool LayoutProbe::is_inverted(EdgeCache& edges, Point origin) const {
    struct CenterDifference {
        int rim_sum = 0;
        int opening_sum = 0;
    };
    std::array<CenterDifference, 2> axes{};
    for (const auto& [location, kind_index, is_optional] : expected_edges_) {
        const Color edge =
            edges.get_signature(origin, location).get_colors()[EdgeSignature::segment_count / 2];
        const Color center = edges.get_center_color(origin + location.cell);
        CenterDifference& axis = axes[location.side % 2];
        (kinds_[kind_index].is_continuous() ? axis.opening_sum : axis.rim_sum) +=
            8 + (center.a == 0 ? 255 - edge.a : compute_color_difference(edge, center));
    }
    return std::ranges::any_of(
        axes, [](CenterDifference axis) { return axis.opening_sum > 2 * axis.rim_sum; });
}

EdgeClusters LayoutProbe::build_clusters(EdgeCache& edges, Point origin) const {
    std::vector<EdgeSample> samples;
    samples.reserve(expected_edges_.size());
    for (const auto& [location, kind_index, is_optional] : expected_edges_) {
        if (!is_optional || !edges.is_center_transparent(origin + location.cell)) {
            samples.push_back(
                {location.side, kind_index, get_edge_signature(edges, origin, location)});
        }
    }
    return {layout_->scheme, kinds_, std::move(samples)};
}

double LayoutProbe::compute_score(EdgeCache& edges, Point origin) const {
    const bool is_base_n = layout_->scheme == Scheme::base_n;
    if (expected_edges_.empty() || (is_base_n && !has_uniform_fills(edges, origin))) {
        return 0;
    }
    const EdgeClusters clusters = build_clusters(edges, origin);
    const double agreement =
        compute_agreement(clusters, expected_edges_.front().location.quarter.has_value());
    if (agreement < min_agreement) {
        return agreement / 2;
    }
    const double separability = std::min(clusters.compute_separability(),
                                         is_base_n ? compute_border_separability(clusters) : 1);
    const double seam_ratio = clusters.compute_seam_ratio();
    return std::sqrt(agreement * separability) * (1 - seam_ratio * seam_ratio) *
           (layout_->scheme == Scheme::sides && is_inverted(edges, origin) ? 0.7 : 1);
}

} // namespace ecotone
