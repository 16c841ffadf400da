#include "detect/quarter_classifier.hpp"

#include "detect/edges.hpp"
#include "detect/terrain_sample.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Beyond this, two colors are simply different.
constexpr int max_quarter_color_difference = 96;

/// Favors the keys that artists draw most: those of a patch, then those of a strip.
double get_key_rarity_cost(Key key) {
    return convert_blob_key(key, Scheme::corners) ? 0 : std::popcount(key) <= 2 ? 0.03 : 0.1;
}

/// The 2x2 square of inner corners at `origin`, with the notches at its center or at its corners.
KeyedCells label_inner_corner_square(Point origin, bool is_around_hole) {
    KeyedCells square;
    for (const Direction notch : corners) {
        const Point offset = to_offset(notch);
        square[origin + Point{int((offset.x > 0) != is_around_hole),
                              int((offset.y > 0) != is_around_hole)}] = make_border_key(notch);
    }
    return square;
}

} // namespace

std::optional<Key> convert_blob_key(Key blob_key, Scheme scheme) {
    const Key key = has_corner_tiles(scheme)  ? blob_key >> 4
                    : scheme == Scheme::sides ? blob_key & side_bits
                                              : blob_key;
    const bool is_supported =
        has_corner_tiles(scheme) ? key != 0 : scheme == Scheme::sides || scheme == Scheme::blob;
    return is_supported && expand_key_to_blob(key, scheme) == blob_key ? std::optional(key)
                                                                       : std::nullopt;
}

Key expand_key_to_blob(Key key, Scheme scheme) {
    if (has_corner_tiles(scheme)) {
        // Side k lies between corners k - 1 and k.
        return key << 4 | ((key | key << 1 | key >> 3) & side_bits);
    }
    return scheme == Scheme::sides ? key | get_enclosed_corners(key) : key;
}

QuarterClassifier::QuarterClassifier(const Sheet& sheet, KeyedCells examples, Scheme scheme)
    : sheet_(sheet), examples_(std::move(examples)), keys_(get_transition_keys(Scheme::blob)) {
    constexpr double horizontal_mirror_penalty = 1;
    constexpr double vertical_mirror_penalty = 4;
    std::erase_if(keys_, [=](Key key) { return !convert_blob_key(key, scheme); });
    for (const auto& [cell, key] : examples_) {
        const Image tile = sheet.get_tile_image(cell);
        for (const Direction source : corners) {
            const Features features = extract_features(tile, source);
            for (const Direction target : corners) {
                prototypes_[target & 3][std::size_t(get_quarter_case(key, source))].emplace_back(
                    features,
                    (to_offset(source).x != to_offset(target).x ? horizontal_mirror_penalty : 0) +
                        (to_offset(source).y != to_offset(target).y ? vertical_mirror_penalty : 0));
            }
        }
    }
    int count = 0;
    for (Prototypes& prototypes : prototypes_) {
        for (std::vector<Prototype>& entries : prototypes) {
            // Tops and bottoms often differ, so one stands in for the other only if it is missing.
            const auto is_upside_down = [](const Prototype& entry) {
                return entry.penalty >= vertical_mirror_penalty;
            };
            if (!std::ranges::all_of(entries, is_upside_down)) {
                std::erase_if(entries, is_upside_down);
            }
        }
        synthesize_missing_cases(prototypes);
        for (const Prototype& outer : prototypes[std::size_t(QuarterCase::outer)]) {
            contrast_ +=
                measure_distance(outer.features, prototypes[std::size_t(QuarterCase::fill)]);
            ++count;
        }
    }
    contrast_ /= std::max(count, 1);
}

QuarterClassifier::Features QuarterClassifier::extract_features(const Image& tile,
                                                                Direction corner) {
    // The bands end at 1, 2, 4 and 8 sixteenths of the tile.
    const auto get_band = [](int index, int length) {
        const int begin = index == 0 ? 0 : (length << index) / 32;
        return std::pair(begin, std::max((length << index) / 16, begin + 1));
    };
    const auto [width, height] = tile.size();
    const Point direction = to_offset(corner);
    Features features;
    for_each_point({0, 0, band_count, band_count}, [&](Point band) {
        const auto [left, right] = get_band(band.x, width);
        const auto [top, bottom] = get_band(band.y, height);
        ColorAccumulator sum;
        for_each_point(Rect::from_edges(left, top, right, bottom), [&](Point p) {
            sum.add(premultiply_fast(tile[{direction.x < 0 ? p.x : width - 1 - p.x,
                                           direction.y < 0 ? p.y : height - 1 - p.y}]));
        });
        features[band.y][band.x] = sum.get_mean();
    });
    return features;
}

double QuarterClassifier::measure_distance(const Features& features,
                                           std::span<const Prototype> prototypes) {
    // Only the sample at the tile's center tells a thin strip from a wall in the rim's color.
    constexpr int center_weight = 4;
    constexpr double total_weight = band_count * band_count - 1 + center_weight;
    double minimum = max_quarter_color_difference;
    for (const Prototype& prototype : prototypes) {
        int sum = 0;
        for_each_point({0, 0, band_count, band_count}, [&](Point p) {
            const int difference =
                compute_color_difference(features[p.y][p.x], prototype.features[p.y][p.x]);
            sum += std::min(difference, max_quarter_color_difference) *
                   (std::min(p.x, p.y) == band_count - 1 ? center_weight : 1);
        });
        minimum = std::min(minimum, sum / total_weight + prototype.penalty);
    }
    return minimum;
}

void QuarterClassifier::synthesize_missing_cases(Prototypes& prototypes) {
    constexpr double transposition_penalty = 4;
    constexpr double notch_penalty = 1;
    auto& [outer, horizontal, vertical, inner, fill] = prototypes;
    const auto add_synthesized = [](std::vector<Prototype>& target, double penalty,
                                    auto get_color) {
        Prototype& prototype = target.emplace_back(Features{}, penalty);
        for_each_point({0, 0, band_count, band_count},
                       [&](Point p) { prototype.features[p.y][p.x] = get_color(p); });
    };
    if (horizontal.empty() != vertical.empty()) {
        const Features source = (horizontal.empty() ? vertical : horizontal).front().features;
        add_synthesized(horizontal.empty() ? horizontal : vertical, transposition_penalty,
                        [&](Point p) { return source[p.x][p.y]; });
    }
    if (horizontal.empty()) {
        return;
    }
    // A corner is a miter of the two edges.
    const Prototype first = std::ranges::min(horizontal, {}, &Prototype::penalty);
    const Prototype second = std::ranges::min(vertical, {}, &Prototype::penalty);
    for (std::vector<Prototype>* target : {&outer, &inner}) {
        for (const int diagonal : {0, 1}) {
            add_synthesized(*target, (first.penalty + second.penalty) / 2, [&](Point p) {
                return ((p.x + diagonal > p.y) == (target == &outer) ? first : second)
                    .features[p.y][p.x];
            });
        }
    }
    // An inner corner may instead be a notch of a pixel or two in the fill.
    for (int notch_size = 1; notch_size <= 2 && !fill.empty(); ++notch_size) {
        add_synthesized(inner, notch_penalty, [&](Point p) {
            return (std::max(p.x, p.y) < notch_size ? second : fill.front()).features[p.y][p.x];
        });
    }
}

QuarterClassifier::Distances QuarterClassifier::measure_distances(const Image& tile) const {
    Distances distances{};
    for (const Direction corner : corners) {
        const Features features = extract_features(tile, corner);
        std::ranges::transform(
            prototypes_[corner & 3], distances[corner & 3].begin(),
            [&](const auto& entries) { return measure_distance(features, entries); });
    }
    return distances;
}

double QuarterClassifier::compute_cost(const Distances& distances, Key key) const {
    constexpr double noise_level = 4;
    double sum = 0;
    double maximum = 0;
    for (const Direction corner : corners) {
        const double distance = distances[corner & 3][std::size_t(get_quarter_case(key, corner))];
        sum += distance;
        maximum = std::max(maximum, distance);
    }
    return (sum + maximum) / 5 / (contrast_ + noise_level) + get_key_rarity_cost(key);
}

std::map<Point, QuarterClassifier::Match>
QuarterClassifier::match_cells(std::span<const Point> cells) const {
    std::map<Point, Distances> distances;
    std::map<Point, Match> matches;
    for (const Point cell : keys_.empty() ? std::span<const Point>{} : cells) {
        const Image tile = sheet_.get_tile_image(cell);
        const Distances tile_distances = measure_distances(tile);
        const Key key = std::ranges::min(
            keys_, {}, [&](Key candidate) { return compute_cost(tile_distances, candidate); });
        // Where the border runs mid-tile, plain background has four outer quarters.
        constexpr int max_background_nonuniformity = 6;
        if (!tile.is_fully_transparent() &&
            (key != 0 || measure_nonuniformity(tile) > max_background_nonuniformity)) {
            distances[cell] = tile_distances;
            matches[cell] = {key, compute_cost(tile_distances, key)};
        }
    }
    // A notch of a few pixels is weak evidence, but inner corners are mostly drawn as a square.
    constexpr double max_square_extra_cost = 0.3;
    constexpr double relabelling_cost = 0.08;
    std::pair best_square{max_square_extra_cost, KeyedCells{}};
    for (const Point origin : matches | std::views::keys) {
        for (const bool is_around_hole : {true, false}) {
            const KeyedCells square = label_inner_corner_square(origin, is_around_hole);
            double extra_cost = 0;
            for (const auto& [cell, key] : square) {
                const auto match = matches.find(cell);
                if (match == matches.end() || !std::ranges::contains(keys_, key) ||
                    find_cell(examples_, key)) {
                    extra_cost = max_square_extra_cost + 1;
                } else if (match->second.key != key) {
                    extra_cost +=
                        compute_cost(distances[cell], key) - match->second.cost + relabelling_cost;
                }
            }
            best_square = std::min(best_square, {extra_cost, square});
        }
    }
    for (const auto& [cell, key] : best_square.second) {
        matches[cell].key = key;
    }
    return matches;
}

KeyedCells QuarterClassifier::classify_selected(std::span<const Point> cells) const {
    constexpr double max_new_key_cost = 0.75;
    constexpr double max_variant_cost = 0.35;
    KeyedCells result;
    for (const auto& [cell, match] : match_cells(cells)) {
        if (match.cost < (find_cell(examples_, match.key) ? max_variant_cost : max_new_key_cost)) {
            result[cell] = match.key;
        }
    }
    return result;
}

KeyedCells
QuarterClassifier::classify_nearby(const std::function<bool(Point)>& is_available) const {
    constexpr int radius = 4;
    constexpr double cost_per_tile_distance = 0.025;
    constexpr double max_new_key_cost = 0.6;
    constexpr double max_variant_cost = 0.15;
    const Rect bounds = compute_bounds(examples_);
    std::vector<Point> cells;
    for_each_point(bounds.empty()
                       ? bounds
                       : bounds.get_expanded(radius) & Rect::from_size(sheet_.get_size_in_cells()),
                   [&](Point cell) {
                       if (!examples_.contains(cell) && is_available(cell)) {
                           cells.push_back(cell);
                       }
                   });
    std::vector<std::tuple<double, Point, Key>> ranked_matches;
    for (const auto& [cell, match] : match_cells(cells)) {
        const Point offset = cell - bounds.clamp_point(cell);
        ranked_matches.emplace_back(
            match.cost + cost_per_tile_distance * std::hypot(offset.x, offset.y), cell, match.key);
    }
    std::ranges::sort(ranked_matches);
    KeyedCells result;
    for (const auto& [cost, cell, key] : ranked_matches) {
        const bool is_variant = find_cell(examples_, key) || find_cell(result, key);
        if (cost < (is_variant ? max_variant_cost : max_new_key_cost)) {
            result[cell] = key;
        }
    }
    return result;
}

} // namespace ecotone
