#pragma once

#include "core/flips.hpp"
#include "terrain/rules.hpp"
#include "terrain/scheme.hpp"

#include <bit>
#include <vector>

namespace ecotone {

/// The number that identifies a tile in layouts and in the UI.
using Key = unsigned;

/// The terrain at a tile and at its eight neighbors. As read from a map it is a *neighborhood*;
/// `normalize_pattern` discards what a scheme ignores, so two positions render alike exactly when
/// their patterns are equal.
struct Pattern {
    Terrain center = 0;
    std::array<Terrain, 8> neighbors{};

    static constexpr Pattern make_uniform(Terrain terrain) {
        Pattern pattern{terrain};
        pattern.neighbors.fill(terrain);
        return pattern;
    }

    constexpr Terrain operator[](Direction direction) const { return neighbors[direction]; }
    constexpr Terrain& operator[](Direction direction) { return neighbors[direction]; }
    constexpr bool is_uniform() const { return *this == make_uniform(center); }

    /// Bitmask of the directions whose terrain satisfies `predicate`.
    template <class Predicate>
    constexpr Key get_mask_if(Predicate predicate) const {
        Key key = 0;
        for (const Direction direction : directions) {
            key |= predicate(neighbors[direction]) ? to_bit(direction) : 0;
        }
        return key;
    }

    /// Bitmask of the directions whose terrain is `terrain`.
    constexpr Key get_terrain_mask(Terrain terrain) const {
        return get_mask_if([terrain](Terrain neighbor) { return neighbor == terrain; });
    }

    /// The distinct terrains, junior first.
    std::vector<Terrain> get_terrains() const;
    /// The neighborhood of the tile after applying `flips`.
    Pattern get_flipped(Flips flips) const;

    friend constexpr auto operator<=>(const Pattern&, const Pattern&) = default;
};

struct PatternHash {
    std::size_t operator()(const Pattern& pattern) const {
        const auto hash =
            (std::bit_cast<std::uint64_t>(pattern.neighbors) + pattern.center * 0x51ULL) *
            0x9E3779B97F4A7C15ULL;
        return std::size_t(hash ^ hash >> 32);
    }
};

inline constexpr Key side_bits = 0x0F;
inline constexpr Key corner_bits = 0xF0;

/// A corner's bit in the key of a corner tile.
constexpr Key to_corner_key(Direction corner) {
    return to_bit(corner) >> 4;
}

/// The corner bits whose two sides are both set in the key.
constexpr Key get_enclosed_corners(Key key) {
    const Key next_sides = (key & side_bits) >> 1 | (key & 1) << 3;
    return (key & next_sides) << 4;
}

/// The corner bits with either side set in the key.
constexpr Key get_covered_corners(Key key) {
    return ~get_enclosed_corners(~key) & corner_bits;
}

/// Clears the corner bits that `blob` ignores, which leaves 47 distinct keys.
constexpr Key to_blob_key(Key bits) {
    return bits & (side_bits | get_enclosed_corners(bits));
}

Key compute_key(Scheme scheme, const TerrainRules& rules, const Pattern& points);
Pattern normalize_pattern(Scheme scheme, const TerrainRules& rules, const Pattern& points);

/// The keys of one transition set, ascending. Empty for `base-n`.
std::vector<Key> get_transition_keys(Scheme scheme);
/// The pattern for `key` in the transition set between `senior` and `junior`.
Pattern make_transition_pattern(Scheme scheme, Terrain senior, Terrain junior, Key key);

Key count_base_n_keys(int terrain_count);
Pattern make_base_n_pattern(int terrain_count, Key key);

/// Whether `pattern` can occur in a legal map.
bool is_pattern_possible(Scheme scheme, const TerrainRules& rules, const Pattern& pattern);

/// Every pattern of a terrain and its junior (for `base-n`, every possible one), in a fixed order.
std::vector<Pattern> get_standard_patterns(Scheme scheme, const TerrainRules& rules);

} // namespace ecotone
