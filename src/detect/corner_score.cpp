#include "detect/corner_score.hpp"

#include <algorithm>
#include <numeric>

namespace ecotone {
namespace {

float compute_weighted_distance(const Band& a, const Band& b, const BandValues& weights) {
    const BandValues differences = compute_band_differences(a, b);
    return std::transform_reduce(differences.begin(), differences.end(), weights.begin(), 0.0F);
}

float score_line_distance(float distance, const TileProfile& edge, Direction side) {
    constexpr float min_tolerance = 24;
    // Where the art changes along the line, a shift of one pixel makes a large distance.
    const float ratio =
        distance / (min_tolerance + edge.roughness[side % 2] + edge.roughness[1 - side % 2] / 6);
    return 1 / (1 + ratio * ratio);
}

} // namespace

float score_same_side(const TileProfile& edge, Direction side, const TileProfile& tile) {
    return score_line_distance(compute_run_distance(edge.get_line(side), tile.get_line(side)), edge,
                               side);
}

float score_seam(const TileProfile& edge, Direction side, const TileProfile& tile) {
    const Direction facing_side = get_opposite(side);
    const auto score_bands = [&](std::size_t scale) {
        return score_line_distance(
            compute_run_distance(edge.bands[scale][side], tile.bands[scale][facing_side]), edge,
            side);
    };
    // A mortar line may lie on the seam.
    return std::max(score_bands(0),
                    &tile == &edge ? score_bands(1) : score_same_side(edge, facing_side, tile));
}

RimContrast::RimContrast(const TileProfile& edge, Direction rim_side, const TileProfile& fill,
                         std::optional<Direction> only_fill_side) {
    const auto first = Direction((rim_side + 1) % 4);
    const Direction second = get_opposite(first);
    for (std::size_t index = 0; index < scales_.size(); ++index) {
        auto& [rim_bands, fill_bands, weights] = scales_[index];
        rim_bands = {&edge.bands[index][first], &edge.bands[index][second]};
        fill_bands = {&fill.bands[index][only_fill_side.value_or(first)],
                      &fill.bands[index][only_fill_side.value_or(second)]};
        const BandValues first_differences =
            compute_band_differences(*rim_bands[0], *fill_bands[0]);
        const BandValues second_differences =
            compute_band_differences(*rim_bands[1], *fill_bands[1]);
        float weight_sum = 1;
        float contrast_sum = 0;
        for (int i = 0; i < profile_size; ++i) {
            // A rim crosses both sides, and not at their far ends.
            const int far_distance =
                rim_side == north || rim_side == west ? profile_size - 1 - i : i;
            const float contrast = std::min(first_differences[i], second_differences[i]);
            weights[i] = contrast * contrast * float(std::clamp(far_distance - 1, 0, 10));
            weight_sum += weights[i];
            contrast_sum += weights[i] * contrast;
        }
        std::ranges::for_each(weights, [=](float& weight) { weight /= weight_sum; });
        strength_ = std::max(strength_, contrast_sum / weight_sum);
    }
}

float RimContrast::Scale::compute_margin(const Band& band) const {
    constexpr float noise_level = 8;
    const auto measure_nearest = [&](const std::array<const Band*, 2>& samples) {
        return std::min(compute_weighted_distance(band, *samples[0], weights),
                        compute_weighted_distance(band, *samples[1], weights));
    };
    const float rim_distance = measure_nearest(rim_bands);
    const float fill_distance = measure_nearest(fill_bands);
    return (fill_distance - rim_distance) / (std::max(fill_distance, rim_distance) + noise_level);
}

float RimContrast::score_continuation(Direction side, const TileProfile& corner,
                                      const TileProfile* flank) const {
    const Direction facing_side = get_opposite(side);
    float best_score = 0;
    for (std::size_t index = 0; index < scales_.size(); ++index) {
        const Scale& scale = scales_[index];
        const float rim_margin = scale.compute_margin(corner.bands[index][facing_side]);
        const float fill_margin =
            flank != nullptr ? -scale.compute_margin(flank->bands[index][facing_side]) : rim_margin;
        best_score = std::max(best_score,
                              (rim_margin + fill_margin + std::min(rim_margin, fill_margin)) / 3);
    }
    return best_score;
}

} // namespace ecotone
