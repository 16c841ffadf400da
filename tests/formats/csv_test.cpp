#include "formats/csv/csv_import.hpp"
#include "formats/export.hpp"
#include "formats/import.hpp"
#include "io/tileset_file.hpp"
#include "map/layer_cast.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;
using namespace std::string_view_literals;
using doctest::Contains;
using Rows = std::vector<std::string>;

namespace {

Rows read_rows(std::string_view text) {
    static const TilesetPtr meadow = load_tileset_by_name("meadow");
    return test::format_grid(parse_terrain_csv(text, *meadow).points);
}

} // namespace

TEST_CASE("CSV dialects parse to the same grid") {
    for (const std::string_view text : {
             "0,1,2\n3,2,1\n"sv,
             "0,1,2\n3,2,1"sv,
             "\xEF\xBB\xBF"
             "0,1,2\r\n3,2,1\r\n"sv,
             "0,1,2\r3,2,1\r"sv,
             "0;1;2\n3;2;1\n"sv,
             "0\t1\t2\n3\t2\t1\n"sv,
             "sep=;\n0;1;2\n3;2;1\n"sv,
             "My island,,\n,,\n0,1,2\n\n3,2,1\n,,\n\n"sv,
             "x0,x1,x2\n0,1,2\n3,2,1\n"sv,
             ",0,1,2,\n,3,2,1,\n"sv,
             " 0 , \"1\",2.0\n3.000e+00,2,1\n"sv,
             "WATER,Ground,grass\n\"wood\",2,ground\n"sv,
         }) {
        CAPTURE(text);
        CHECK(read_rows(text) == Rows{"012", "321"});
    }
}

TEST_CASE("a skipped title line is reported") {
    CHECK(parse_terrain_csv("\nMy island\n0,1\n", *load_tileset_by_name("meadow")).messages ==
          Rows{"Line 2 was skipped as a title."});
}

TEST_CASE("ambiguous CSV is rejected with its line and cause") {
    CHECK_THROWS_WITH(read_rows("0,1\n0,9\n"), Contains("line 2, column 2: there is no terrain"));
    CHECK_THROWS_WITH(read_rows("0,1\n0,1.5\n"), Contains("line 2, column 2"));
    CHECK_THROWS_WITH(read_rows("watre,water\n0,0\n"), Contains("line 1, column 1"));
    CHECK_THROWS_WITH(read_rows("lava,lava\n0,0\n"), Contains("line 1, column 1"));
    CHECK_THROWS_WITH(read_rows("0,0,0\n0,,0\n"), Contains("line 2, column 2: the cell is empty"));
    CHECK_THROWS_WITH(read_rows("0,0,0\n0,0\n"), Contains("line 2: has points in columns 1 to 2"));
    CHECK_THROWS_WITH(read_rows("0,0\n0,\"0\n"), Contains("line 2: a quotation mark"));
    CHECK_THROWS_WITH(read_rows("<<<<<<< ours\n0,0\n=======\n0,1\n>>>>>>> theirs\n"),
                      Contains("line 1: has git conflict markers"));
    CHECK_THROWS_WITH(read_rows("\xFF\xFE\x30\0\n\0"sv), Contains("UTF-16"));
    CHECK_THROWS_WITH(read_rows("\n\n"), Contains("is empty"));
    CHECK_THROWS_WITH(read_rows(std::string(40'000, ',')), Contains("more than 32770 cells"));
}

TEST_CASE("CSV round-trips terrain and exports the model's keys in every scheme") {
    const test::TempDirectory directory;
    test::RandomGenerator rng(5);
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const TerrainRules rules = rng.make_tree_rules(scheme == Scheme::base_n ? 3 : 12);
        const TilesetPtr tileset = make_shared_tileset(test::make_sample_tileset(scheme, rules));
        Map map = create_map({rng.next_in_range(60, 90), rng.next_in_range(20, 70)}, tileset);
        TerrainField& field = map.layers[0].as<TerrainLayer>()->field;
        field.points = rng.make_grid(field.points.size(), rules);

        export_map(map, directory / "points.csv");
        const MapImportResult reimported = import_map(directory / "points.csv", {tileset});
        CHECK(get_terrain_layer(reimported.map.layers[0]).field == field);

        std::string expected_keys;
        for_each_point(Rect::from_size(map.size), [&](Point tile) {
            expected_keys +=
                std::format("{}{}", compute_key(scheme, rules, field.get_neighborhood(tile)),
                            tile.x + 1 == map.size.width ? '\n' : ',');
        });
        export_map(map, directory / "keys.csv", {.keys = true});
        CHECK(read_file(directory / "keys.csv") == expected_keys);
    }
}
