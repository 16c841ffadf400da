#include "detect/border_model.hpp"

#include "detect/edges.hpp"
#include "detect/keyed_cells.hpp"

#include <algorithm>
#include <ranges>

namespace ecotone {
namespace {

constexpr int half_size = profile_size / 2;

Direction get_half_side(int half_index) {
    return Direction(half_index / 2);
}

Direction get_half_corner(int half_index) {
    const Direction side = get_half_side(half_index);
    return get_adjacent_corners(side)[(half_index % 2 == 1) != (side == south || side == west)];
}

std::span<const Color> get_quarter_row(const TileProfile& tile, Direction corner, int row) {
    const Point offset = to_offset(corner);
    return tile.pixels.get_row(row + (offset.y > 0 ? half_size : 0))
        .subspan(offset.x > 0 ? half_size : 0, half_size);
}

float measure_quarter_distance(const TileProfile& a, const TileProfile& b, Direction corner) {
    float sum = 0;
    for (int row = 0; row < half_size; ++row) {
        sum +=
            compute_run_distance(get_quarter_row(a, corner, row), get_quarter_row(b, corner, row));
    }
    return sum / half_size;
}

} // namespace

float BorderModel::Match::sum_costs(Key key, float max_rim_cost) const {
    float sum = 0;
    for (int half_index = 0; half_index < int(half_count); ++half_index) {
        const Content content = get_content(key, half_index);
        const float cost = half_costs_[half_index][content];
        sum += content == rim_content ? std::min(cost, max_rim_cost) : cost;
    }
    for (const Direction corner : corners) {
        const auto get_cost = [&](QuarterCase quarter_case) {
            return quarter_costs_[corner & 3][std::size_t(quarter_case)];
        };
        const QuarterCase quarter_case = get_quarter_case(key, corner);
        sum +=
            quarter_case != QuarterCase::outer
                ? get_cost(quarter_case)
                : std::min(get_cost(quarter_case), std::min(get_cost(QuarterCase::horizontal_edge),
                                                            get_cost(QuarterCase::vertical_edge)) +
                                                       max_rim_cost / 2);
    }
    return sum / (half_count + corners.size());
}

float BorderModel::Match::compute_cost(Key key) const {
    return sum_costs(key, max_color_distance);
}

Key BorderModel::Match::add_filled_corners(Key open_sides) const {
    for (const Direction corner : corners) {
        open_sides |= get_notch_margin(corner) > 0 ? 0 : to_bit(corner);
    }
    return to_blob_key(open_sides);
}

Key BorderModel::Match::find_best_key() const {
    return add_filled_corners(
        std::ranges::min(std::views::iota(Key{0}, side_bits + 1), {}, [this](Key open_sides) {
            return sum_costs(add_filled_corners(open_sides), max_rim_cost_);
        }));
}

bool BorderModel::Match::is_enclosed() const {
    return std::ranges::all_of(half_costs_ | std::views::chunk(2), [this](auto halves) {
        float open_cost = 0;
        float rim_cost = 0;
        for (const auto& costs : halves) {
            open_cost += std::min(costs[fill_content], costs[border_content]);
            rim_cost += std::min(costs[rim_content], max_rim_cost_);
        }
        return rim_cost <= open_cost;
    });
}

float BorderModel::Match::compute_side_margin(Key key) const {
    const auto compute_margin = [&](float max_rim_cost) {
        float rival_cost = max_color_distance;
        for (Key open_sides = 0; open_sides <= side_bits; ++open_sides) {
            if (open_sides != (key & side_bits)) {
                rival_cost =
                    std::min(rival_cost, sum_costs(add_filled_corners(open_sides), max_rim_cost));
            }
        }
        return rival_cost - sum_costs(key, max_rim_cost);
    };
    return std::max({compute_margin(max_rim_cost_), compute_margin(2 * max_rim_cost_),
                     compute_margin(max_color_distance)});
}

std::span<const Color> BorderModel::HalfSample::get_run(std::size_t scale) const {
    return std::span(profile->bands[scale][get_half_side(half_index)])
        .subspan(half_index % 2 == 0 ? 0 : half_size, half_size);
}

BorderModel::BorderModel(std::span<const Example> examples) {
    for (const auto& [profile, key] : examples) {
        for (int half_index = 0; half_index < int(half_count); ++half_index) {
            const Content content = get_content(key, half_index);
            // A rim resembles the other half of its side. Other halves resemble the ones that can
            // adjoin them.
            for (const int index : {half_index, half_index ^ (content == rim_content ? 1 : 4)}) {
                half_samples_[index][content].push_back({profile, half_index});
            }
        }
        for (const Direction corner : corners) {
            quarter_samples_[corner & 3][std::size_t(get_quarter_case(key, corner))].push_back(
                profile);
        }
    }
    for (int half_index = 0; half_index < int(half_count); ++half_index) {
        for (std::size_t scale = 0; scale < scale_count; ++scale) {
            notch_weights_[half_index][scale] = compute_notch_weights(half_index, scale);
        }
    }
    for (const auto& [profile, key] : examples) {
        const Match match = match_tile(*profile);
        const float contrast = std::max(match.compute_cost(blob_fill_key), match.compute_cost(0));
        const float cost = match.compute_cost(key);
        cost_tolerance_ += (1.5F * cost + contrast / 4) / float(examples.size());
        for (int half_index = 0; half_index < int(half_count); ++half_index) {
            if (const Content content = get_content(key, half_index); content != rim_content) {
                max_rim_cost_ += 3 * match.half_costs_[half_index][content] /
                                 float(half_count * examples.size());
            }
        }
    }
}

BorderModel::Content BorderModel::get_content(Key key, int half_index) {
    if ((key & to_bit(get_half_side(half_index))) == 0) {
        return rim_content;
    }
    return (key & to_bit(get_half_corner(half_index))) != 0 ? fill_content : border_content;
}

BorderModel::RunWeights BorderModel::compute_notch_weights(int half_index,
                                                           std::size_t scale) const {
    const auto compute_mean = [&](Content content, int position) {
        ColorAccumulator sum;
        for (const HalfSample& sample : half_samples_[half_index][content]) {
            sum.add(sample.get_run(scale)[position]);
        }
        return sum.get_mean();
    };
    RunWeights weights;
    float weight_sum = 1;
    for (int i = 0; i < half_size; ++i) {
        const int contrast =
            compute_color_distance(compute_mean(border_content, i), compute_mean(fill_content, i));
        // A rounded notch is widest at the tile's corner.
        weights[i] = float(contrast * contrast * (half_index % 2 == 0 ? half_size - i : i + 1));
        weight_sum += weights[i];
    }
    std::ranges::for_each(weights, [=](float& weight) { weight /= weight_sum; });
    return weights;
}

float BorderModel::measure_notch_margin(const HalfSample& half, std::size_t scale) const {
    constexpr float noise_level = 8;
    const RunWeights& weights = notch_weights_[half.half_index][scale];
    const auto run = half.get_run(scale);
    const auto measure_nearest = [&](Content content) {
        float min_distance = max_color_distance;
        for (const HalfSample& sample : half_samples_[half.half_index][content]) {
            const auto sample_run = sample.get_run(scale);
            float distance = 0;
            for (int i = 0; i < half_size; ++i) {
                distance += weights[i] * float(compute_color_distance(run[i], sample_run[i]));
            }
            min_distance = std::min(min_distance, distance);
        }
        return min_distance;
    };
    const float fill_distance = measure_nearest(fill_content);
    const float border_distance = measure_nearest(border_content);
    return (fill_distance - border_distance) /
           (std::max(fill_distance, border_distance) + noise_level);
}

void BorderModel::measure_quarter_costs(const TileProfile& tile, Direction corner,
                                        Match& match) const {
    auto& costs = match.quarter_costs_[corner & 3];
    costs.fill(max_color_distance);
    for (std::size_t index = 0; index < quarter_case_count; ++index) {
        for (const TileProfile* sample : quarter_samples_[corner & 3][index]) {
            if (sample != &tile) {
                costs[index] =
                    std::min(costs[index], measure_quarter_distance(tile, *sample, corner));
            }
        }
    }
    // A case without another sample resembles the nearest of the others.
    const float min_cost = std::ranges::min(costs);
    for (std::size_t index = 0; index < quarter_case_count; ++index) {
        if (std::ranges::all_of(quarter_samples_[corner & 3][index],
                                [&](const TileProfile* sample) { return sample == &tile; })) {
            costs[index] = min_cost;
        }
    }
}

BorderModel::Match BorderModel::match_tile(const TileProfile& tile) const {
    Match match;
    match.max_rim_cost_ = max_rim_cost_;
    for (int half_index = 0; half_index < int(half_count); ++half_index) {
        const HalfSample half{&tile, half_index};
        for (std::size_t content = 0; content < content_count; ++content) {
            float& cost = match.half_costs_[half_index][content] = max_color_distance;
            for (const HalfSample& sample : half_samples_[half_index][content]) {
                if (sample.profile != &tile || sample.half_index != half_index) {
                    cost =
                        std::min(cost, (compute_run_distance(half.get_run(0), sample.get_run(0)) +
                                        compute_run_distance(half.get_run(1), sample.get_run(1))) /
                                           2);
                }
            }
        }
        match.notch_margins_[get_half_corner(half_index) & 3] +=
            (measure_notch_margin(half, 0) + measure_notch_margin(half, 1)) / 4;
    }
    for (const Direction corner : corners) {
        measure_quarter_costs(tile, corner, match);
    }
    return match;
}

} // namespace ecotone
