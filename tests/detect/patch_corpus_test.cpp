#include "detect/keyed_cells.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"
#include "io/layout_file.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <set>

using namespace ecotone;
using namespace ecotone::test;

namespace {

std::map<std::string, Key> list_role_keys() {
    return {{"nw", make_border_key(north, west)},
            {"n", make_border_key(north)},
            {"ne", make_border_key(north, east)},
            {"w", make_border_key(west)},
            {"c", blob_fill_key},
            {"e", make_border_key(east)},
            {"sw", make_border_key(south, west)},
            {"s", make_border_key(south)},
            {"se", make_border_key(south, east)},
            {"inner_nw", make_border_key(north_west)},
            {"inner_ne", make_border_key(north_east)},
            {"inner_sw", make_border_key(south_west)},
            {"inner_se", make_border_key(south_east)},
            {"left", to_bit(east)},
            {"horizontal", to_bit(east) | to_bit(west)},
            {"right", to_bit(west)},
            {"top", to_bit(south)},
            {"vertical", to_bit(north) | to_bit(south)},
            {"bottom", to_bit(north)},
            {"single", 0}};
}

/// True if `block` has one of the true tiles for each of `roles`.
bool has_true_tiles(const PlacedBlock& block, const JsonReader& roles) {
    const KeyedCells cells = get_blob_cells(block);
    return std::ranges::all_of(list_role_keys(), [&](const auto& role) {
        const auto tiles = roles.find_member(role.first);
        return !tiles || std::ranges::any_of(tiles->get_items(), [&](const JsonReader& tile) {
            return find_cell(cells, role.second) == tile.get_point(0, 99);
        });
    });
}

} // namespace

CORPUS_TESTS {

    TEST_CASE("the terrains of the scored sheets get their true tiles, and sprites get none") {
        // These need rotated tiles, or are judged by more than one block's keys.
        const std::set<std::string> skipped_names{"brackeys_world", "godot_platformer",
                                                  "kenney_1bit",    "kenney_tiny_dungeon",
                                                  "ldtk_cavernas",  "unity_rule_dungeon"};
        const Path directory = get_corpus_directory() / "scored";
        const JsonReader truth = JsonReader::parse(read_file(directory / "truth.json"));
        for (const JsonReader& sheet : truth.get_items()) {
            const std::string name(sheet["name"].get_string());
            if (skipped_names.contains(name)) {
                continue;
            }
            INFO(name);
            const Detection detection = detect_sheet(load_png(directory / (name + ".png")));
            REQUIRE(detection.candidates.empty() == name.starts_with("neg_"));
            for (const JsonReader& terrain : sheet["terrains"].get_items()) {
                INFO(terrain["name"].get_string());
                CHECK(std::ranges::any_of(detection.candidates.front().blocks,
                                          [&](const PlacedBlock& block) {
                                              return has_true_tiles(block, terrain["roles"]);
                                          }));
            }
        }
    }
}
