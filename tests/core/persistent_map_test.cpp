#include "core/persistent_map.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

#include <map>

using namespace ecotone;

TEST_CASE("PersistentMap matches std::map, and edits leave earlier copies unchanged") {
    using Reference = std::map<int, int>;
    test::RandomGenerator rng(1);
    PersistentMap<int, int> map;
    Reference expected;
    for (int round = 0; round < 12; ++round) {
        const PersistentMap snapshot = map;
        const Reference expected_snapshot = expected;
        // Rounds alternate between growth and erasing a range, which empties whole nodes.
        const int first_key = rng.next_in_range(-2000, 1000);
        for (int i = 0; i < (round % 3 == 0 ? 10 : 1500); ++i) {
            if (round % 3 != 2) {
                const int key = rng.next_in_range(-2000, 2000);
                map.insert_or_assign(key, expected[key] = rng.next_below(3));
            } else if (expected.erase(first_key + i) != 0) {
                map.erase(first_key + i);
            }
        }

        const auto read_entries = [&](const PersistentMap<int, int>& source) {
            Reference entries;
            source.visit_from(first_key, [&](int key, int value) {
                return entries.emplace(key, value).second && *source.find(key) == value;
            });
            return entries;
        };
        CHECK(read_entries(map) == Reference(expected.lower_bound(first_key), expected.end()));
        CHECK(read_entries(snapshot) ==
              Reference(expected_snapshot.lower_bound(first_key), expected_snapshot.end()));

        Reference differences;
        map.for_each_difference(snapshot, [&](int key, int value) { differences[key] = value; });
        Reference expected_differences;
        std::ranges::set_difference(
            expected, expected_snapshot,
            std::inserter(expected_differences, expected_differences.end()));
        CHECK(differences == expected_differences);
    }
}
