#include "support/fixtures.hpp"
#include "terrain/paint.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

Key compute_key_at(Scheme scheme, const TerrainRules& rules, const TerrainGrid& grid, Point tile) {
    return compute_key(scheme, rules, TerrainField{scheme, grid}.get_neighborhood(tile));
}

Key compute_center_key(Scheme scheme, const TerrainRules& rules,
                       const std::vector<std::string>& rows) {
    return compute_key_at(scheme, rules, test::parse_grid(rows), {1, 1});
}

/// Reference implementation of the manual's key table, independent of the production key functions.
Key compute_reference_key(Scheme scheme, const TerrainRules& rules, const TerrainGrid& grid,
                          Point tile) {
    const auto get_terrain = [&](int x, int y) {
        return grid.at(grid.get_bounds().clamp_point(tile + Point{x, y}));
    };
    const Terrain center = get_terrain(0, 0);
    const auto get_neighbor_bit = [&](int x, int y) -> Key {
        const bool is_direct_senior =
            get_terrain(x, y) != center && rules.get_junior(get_terrain(x, y)) == center;
        return scheme == Scheme::sides || scheme == Scheme::blob
                   ? rules.is_member(get_terrain(x, y), center)
                   : is_direct_senior;
    };
    const Key n = get_neighbor_bit(0, -1);
    const Key e = get_neighbor_bit(1, 0);
    const Key s = get_neighbor_bit(0, 1);
    const Key w = get_neighbor_bit(-1, 0);
    const Key ne = get_neighbor_bit(1, -1);
    const Key se = get_neighbor_bit(1, 1);
    const Key sw = get_neighbor_bit(-1, 1);
    const Key nw = get_neighbor_bit(-1, -1);
    const Key side_key = n + 2 * e + 4 * s + 8 * w;
    const Terrain senior =
        std::max({get_terrain(0, 0), get_terrain(1, 0), get_terrain(0, 1), get_terrain(1, 1)});
    const Key base = rules.get_terrain_count();
    switch (scheme) {
    case Scheme::sides: return side_key;
    case Scheme::blob:
        return side_key + 16 * (n & e & ne) + 32 * (s & e & se) + 64 * (s & w & sw) +
               128 * (n & w & nw);
    case Scheme::overlay: return side_key + 16 * ne + 32 * se + 64 * sw + 128 * nw;
    case Scheme::reduced:
        return (n | e | ne) + 2 * (s | e | se) + 4 * (s | w | sw) + 8 * (n | w | nw);
    case Scheme::corners:
        return Key{get_terrain(1, 0) == senior} + 2 * Key{get_terrain(1, 1) == senior} +
               4 * Key{get_terrain(0, 1) == senior} + 8 * Key{center == senior};
    default:
        return get_terrain(0, -1) +
               base * (get_terrain(1, 0) +
                       base * (get_terrain(0, 1) + base * (get_terrain(-1, 0) + base * center)));
    }
}

} // namespace

TEST_CASE("keys match the documented examples") {
    const TerrainRules two_terrain_rules = TerrainRules::make_chain(2);
    CHECK(compute_center_key(Scheme::sides, two_terrain_rules, {"010", "010", "010"}) == 5);
    CHECK(compute_center_key(Scheme::base_n, two_terrain_rules, {"000", "000", "000"}) == 0);
    CHECK(compute_center_key(Scheme::base_n, two_terrain_rules, {"010", "100", "000"}) == 9);
    CHECK(compute_center_key(Scheme::base_n, two_terrain_rules, {"000", "010", "000"}) == 16);
    CHECK(compute_center_key(Scheme::base_n, two_terrain_rules, {"111", "111", "111"}) == 31);
    const TerrainRules forest_rules({0, 0, 0});
    CHECK(compute_center_key(Scheme::base_n, forest_rules, {"010", "021", "020"}) == 184);
    CHECK(count_base_n_keys(3) == 243);
    CHECK(get_standard_patterns(Scheme::base_n, forest_rules).size() == 67);

    const std::vector<std::string> dab_rows{"0000", "0111", "0122", "0123"};
    const TerrainRules four_terrain_rules = TerrainRules::make_chain(4);
    CHECK(compute_center_key(Scheme::sides, four_terrain_rules, dab_rows) == 6);
    CHECK(compute_center_key(Scheme::blob, four_terrain_rules, dab_rows) == 38);
    CHECK(compute_center_key(Scheme::overlay, four_terrain_rules, dab_rows) == 32);
    CHECK(compute_center_key(Scheme::reduced, four_terrain_rules, dab_rows) == 2);
    CHECK(compute_center_key(Scheme::corners, four_terrain_rules, dab_rows) == 2);
    CHECK(compute_key_at(Scheme::blob, four_terrain_rules, TerrainGrid({1, 1}), {0, 0}) == 255);
    CHECK(get_transition_keys(Scheme::blob).size() == 47);
}

TEST_CASE("every scheme's keys match the reference implementation") {
    test::RandomGenerator rng(5);
    for (int iteration = 0; iteration < 10; ++iteration) {
        const TerrainRules rules = rng.make_tree_rules(5);
        const TerrainGrid grid = rng.make_grid({24, 24}, rules);
        for (const Scheme scheme : tileset_schemes) {
            CAPTURE(get_name(scheme));
            CHECK(PointSet(Rect::from_size(to_tile_grid_size(scheme, grid.size())))
                      .filter([&](Point tile) {
                          return compute_key_at(scheme, rules, grid, tile) !=
                                 compute_reference_key(scheme, rules, grid, tile);
                      })
                      .empty());
        }
    }
}

TEST_CASE("composing flips equals applying them in sequence") {
    const Size size{5, 3};
    for (unsigned first_bits = 0; first_bits < 8; ++first_bits) {
        const Flips a = Flips::from_bits(first_bits);
        CHECK(a.compose_with(a.get_inverse()) == Flips{});
        for (unsigned second_bits = 0; second_bits < 8; ++second_bits) {
            const Flips b = Flips::from_bits(second_bits);
            CHECK(a.compose_with(b).apply(Point{1, 0}, size) ==
                  b.apply(a.apply(Point{1, 0}, size), a.apply(size)));
        }
    }
    CHECK(Flips::make_rotation_90().apply(north) == east);
}
