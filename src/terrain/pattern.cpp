#include "terrain/pattern.hpp"

#include <algorithm>

namespace ecotone {
namespace {

Pattern clear_corners(Pattern pattern) {
    for (const Direction corner : corners) {
        pattern[corner] = pattern.center;
    }
    return pattern;
}

/// A corner tile has no center terrain, so its most senior corner is used.
Pattern make_corner_pattern(const Pattern& neighborhood) {
    const auto corner_terrains = std::span(neighborhood.neighbors).subspan(north_east);
    Pattern pattern = Pattern::make_uniform(std::ranges::max(corner_terrains));
    std::ranges::copy(corner_terrains, &pattern[north_east]);
    return pattern;
}

/// Sets each corner to the most senior of the four cells that share it.
Pattern fold_into_corners(Pattern pattern) {
    for (const Direction corner : corners) {
        const auto [a, b] = get_adjacent_sides(corner);
        pattern[corner] = std::max({pattern.center, pattern[a], pattern[b], pattern[corner]});
    }
    return pattern;
}

/// A border along a side overrides the terrain at that side's corners.
Pattern normalize_covered_corners(Pattern pattern) {
    for (const Direction corner : corners) {
        const auto [a, b] = get_adjacent_sides(corner);
        if (pattern[a] != pattern.center && pattern[b] != pattern.center) {
            pattern[corner] = std::min(pattern[a], pattern[b]);
        } else if (pattern[a] != pattern[b]) {
            pattern[corner] = pattern[a] == pattern.center ? pattern[b] : pattern[a];
        }
    }
    return pattern;
}

template <class Predicate>
Pattern replace_ignored_neighbors(Pattern pattern, Predicate is_ignored) {
    std::ranges::replace_if(pattern.neighbors, is_ignored, pattern.center);
    return pattern;
}

Pattern make_pattern_from_bits(Terrain center, Key bits, Terrain set_terrain,
                               Terrain clear_terrain) {
    Pattern pattern{center};
    for (const Direction direction : directions) {
        pattern[direction] = (bits & to_bit(direction)) != 0 ? set_terrain : clear_terrain;
    }
    return pattern;
}

/// Resolves aliases and, where a cell draws its own edge, applies joins and terrains over nothing.
Pattern get_apparent_pattern(Scheme scheme, const TerrainRules& rules, Pattern pattern) {
    pattern.center = rules.resolve_alias(pattern.center);
    const bool has_viewer = scheme == Scheme::sides || scheme == Scheme::blob;
    for (Terrain& neighbor : pattern.neighbors) {
        neighbor = has_viewer ? rules.get_apparent_terrain(pattern.center, neighbor)
                              : rules.resolve_alias(neighbor);
    }
    return pattern;
}

Terrain get_senior_side_terrain(const Pattern& pattern) {
    return std::ranges::max(std::span(pattern.neighbors).first(sides.size()));
}

} // namespace

std::vector<Terrain> Pattern::get_terrains() const {
    std::vector<Terrain> result(neighbors.begin(), neighbors.end());
    result.push_back(center);
    std::ranges::sort(result);
    result.erase(std::ranges::unique(result).begin(), result.end());
    return result;
}

Pattern Pattern::get_flipped(Flips flips) const {
    Pattern result{center};
    for (const Direction direction : directions) {
        result[flips.apply(direction)] = neighbors[direction];
    }
    return result;
}

Key compute_key(Scheme scheme, const TerrainRules& rules, const Pattern& points) {
    const Pattern neighborhood = get_apparent_pattern(scheme, rules, points);
    const Terrain center = neighborhood.center;
    const auto is_member = [&](Terrain other) { return rules.is_member(other, center); };
    const auto is_direct_senior = [&](Terrain other) {
        return rules.is_direct_senior(other, center);
    };
    switch (scheme) {
    case Scheme::sides: return neighborhood.get_mask_if(is_member) & side_bits;
    case Scheme::blob: return to_blob_key(neighborhood.get_mask_if(is_member));
    case Scheme::overlay: return neighborhood.get_mask_if(is_direct_senior);
    case Scheme::reduced: {
        const Key bits = neighborhood.get_mask_if(is_direct_senior);
        return (bits | get_covered_corners(bits)) >> 4;
    }
    case Scheme::corners:
        return neighborhood.get_terrain_mask(make_corner_pattern(neighborhood).center) >> 4;
    case Scheme::paths: {
        const Terrain path = get_senior_side_terrain(neighborhood);
        return path == 0 ? 0 : neighborhood.get_terrain_mask(path) & side_bits;
    }
    case Scheme::base_n: break;
    }
    Key key = center;
    for (const Direction side : {west, south, east, north}) {
        key = key * rules.get_terrain_count() + neighborhood[side];
    }
    return key;
}

Pattern normalize_pattern(Scheme scheme, const TerrainRules& rules, const Pattern& points) {
    const Pattern neighborhood = get_apparent_pattern(scheme, rules, points);
    const Terrain center = neighborhood.center;
    const auto is_member = [&](Terrain other) { return rules.is_member(other, center); };
    const auto is_junior = [&](Terrain other) { return other < center; };
    switch (scheme) {
    case Scheme::sides: return clear_corners(replace_ignored_neighbors(neighborhood, is_member));
    case Scheme::blob:
        return normalize_covered_corners(replace_ignored_neighbors(neighborhood, is_member));
    case Scheme::overlay:
        return normalize_covered_corners(replace_ignored_neighbors(neighborhood, is_junior));
    case Scheme::reduced: return make_corner_pattern(fold_into_corners(neighborhood));
    case Scheme::corners: return make_corner_pattern(neighborhood);
    case Scheme::paths:
        return clear_corners({get_senior_side_terrain(neighborhood), neighborhood.neighbors});
    case Scheme::base_n: break;
    }
    return clear_corners(neighborhood);
}

std::vector<Key> get_transition_keys(Scheme scheme) {
    std::vector<Key> keys;
    for (Key key = 0; key < 256 && scheme != Scheme::base_n; ++key) {
        if (scheme == Scheme::blob      ? to_blob_key(key) == key
            : scheme == Scheme::overlay ? (key & get_covered_corners(key)) == 0
                                        : key <= side_bits) {
            keys.push_back(key);
        }
    }
    return keys;
}

Pattern make_transition_pattern(Scheme scheme, Terrain senior, Terrain junior, Key key) {
    if (has_corner_tiles(scheme)) {
        return make_corner_pattern(make_pattern_from_bits(senior, key << 4, senior, junior));
    }
    const Pattern pattern =
        make_pattern_from_bits(scheme == Scheme::overlay ? junior : senior, key, senior, junior);
    return ignores_corners(scheme) ? clear_corners(pattern) : normalize_covered_corners(pattern);
}

Key count_base_n_keys(int terrain_count) {
    return Key(terrain_count * terrain_count * terrain_count * terrain_count * terrain_count);
}

Pattern make_base_n_pattern(int terrain_count, Key key) {
    Pattern pattern;
    for (const Direction side : sides) {
        pattern[side] = Terrain(key % terrain_count);
        key /= terrain_count;
    }
    pattern.center = Terrain(key);
    return clear_corners(pattern);
}

bool is_pattern_possible(Scheme scheme, const TerrainRules& rules, const Pattern& pattern) {
    return scheme == Scheme::paths || std::ranges::all_of(corners, [&](Direction corner) {
               const auto [a, b] = get_adjacent_sides(corner);
               if (has_corner_tiles(scheme)) {
                   return std::ranges::all_of(corners, [&](Direction other) {
                       return rules.can_touch(pattern[corner], pattern[other]);
                   });
               }
               return rules.can_touch(pattern.center, pattern[a]) &&
                      rules.can_touch(pattern.center, pattern[corner]) &&
                      rules.can_touch(pattern[a], pattern[b]);
           });
}

std::vector<Pattern> get_standard_patterns(Scheme scheme, const TerrainRules& rules) {
    std::vector<Pattern> patterns;
    if (scheme == Scheme::base_n) {
        for (Key key = 0; key < count_base_n_keys(rules.get_terrain_count()); ++key) {
            if (const Pattern pattern = make_base_n_pattern(rules.get_terrain_count(), key);
                is_pattern_possible(scheme, rules, pattern)) {
                patterns.push_back(pattern);
            }
        }
        return patterns;
    }
    const std::vector<Key> keys = get_transition_keys(scheme);
    for (int terrain_index = 0; terrain_index < rules.get_terrain_count(); ++terrain_index) {
        const auto senior = Terrain(terrain_index);
        if (rules.resolve_alias(senior) != senior) {
            continue;
        }
        const Terrain junior = scheme == Scheme::paths ? 0 : rules.get_junior(senior);
        patterns.push_back(Pattern::make_uniform(senior));
        for (const Key key : keys) {
            if (const Pattern pattern = make_transition_pattern(scheme, senior, junior, key);
                !pattern.is_uniform()) {
                patterns.push_back(pattern);
            }
        }
    }
    return patterns;
}

} // namespace ecotone
