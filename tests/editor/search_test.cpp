#include "core/error.hpp"
#include "editor/search/map_search.hpp"
#include "editor/search/object_filter.hpp"
#include "editor/village_fixture.hpp"

#include <ranges>

namespace ecotone {
namespace {

struct SearchFixture {
    Map map = test::make_village_map();

    std::vector<std::string> find_details(const SearchQuery& query) const {
        return {std::from_range,
                find_matches(map, query) | std::views::transform(&SearchMatch::detail)};
    }
    std::size_t replace_all(const SearchQuery& query, const SearchTerm& replacement) {
        return replace_matches(map, query, replacement, find_matches(map, query));
    }
    ObjectStore& get_props() { return map.layers[2].as<ObjectLayer>()->objects; }
};

using Details = std::vector<std::string>;

} // namespace

TEST_CASE_FIXTURE(SearchFixture, "the object list matches every word, in any field and case") {
    ObjectFilter filter;
    for (const auto& [query, expected] :
         std::vector<std::pair<const char*, std::vector<ObjectId>>>{{"", {3, 5, 1, 2, 4}},
                                                                    {"LOOT old", {2}},
                                                                    {"tree", {4}},
                                                                    {"trig rect", {3, 5}},
                                                                    {"5", {5}},
                                                                    {"door loot", {}}}) {
        filter.update(map, query);
        CHECK(filter.get_ids() == expected);
    }
}

TEST_CASE_FIXTURE(SearchFixture,
                  "the object list tests only changed objects, and equals a new list") {
    test::RandomGenerator rng(2);
    ObjectFilter filter;
    filter.update(map, "oak");
    for (int iteration = 0; iteration < 300; ++iteration) {
        const ObjectId id = rng.next_in_range(10, 90);
        rng.next_bool(4)
            ? get_props().erase(id)
            : get_props().set(test::make_test_prop(id, rng.next_bool(2) ? "oak" : "fir", {}));
        const std::size_t tested_count = filter.get_tested_count();
        filter.update(map, "oak");
        filter.update(map, "oak");
        CHECK(filter.get_tested_count() - tested_count <= 1);
        ObjectFilter expected;
        expected.update(map, "oak");
        REQUIRE(filter.get_ids() == expected.get_ids());
        CHECK(filter.get_id(filter.find_index(id).value_or(filter.size())) ==
              (std::ranges::contains(filter.get_ids(), id) ? id : 0));
    }
}

TEST_CASE_FIXTURE(SearchFixture, "text is found in the fields of the chosen kind") {
    map.properties = {{"music", Properties{{"theme", FileValue{"/chest/chest.ogg"}}}}};
    CHECK(find_details({SearchKind::any_text, {"CHEST"}}) ==
          Details{"theme: chest.ogg", "name: Chest"});
    CHECK(find_details({SearchKind::property_value, {"old"}}) == Details{"note: Old chest"});
    CHECK(find_details({SearchKind::property_name, {"old"}}) == Details{"property: gold"});
    CHECK(find_details({SearchKind::name, {"wall"}}) == Details{"name: Walls"});
    CHECK(find_details({SearchKind::class_name, {"loot"}, true}) == Details{"class: loot"});
    CHECK(find_details({SearchKind::class_name, {"Loot"}, true}).empty());
    CHECK(find_details({SearchKind::property_value, {"1"}}).empty());
    CHECK(find_details({}).empty());

    CHECK(replace_all({SearchKind::any_text, {"chest"}}, {"box"}) == 2);
    CHECK(map.properties ==
          Properties{{"music", Properties{{"theme", FileValue{"/chest/box.ogg"}}}}});
    replace_all({SearchKind::property_value, {"10"}}, {"25"});
    CHECK(map.find_object(2)->properties ==
          Properties{{"gold", std::int64_t{25}}, {"note", std::string("Old box")}});
}

TEST_CASE_FIXTURE(SearchFixture, "replacing text handles case folding that changes the length") {
    map.class_name = "Größe GRÖSSE gröss";
    replace_all({SearchKind::class_name, {"grösse"}}, {"grösse!"});
    CHECK(map.class_name == "grösse! grösse! gröss");
}

TEST_CASE_FIXTURE(SearchFixture, "a replacement that would lose a property is refused") {
    CHECK_THROWS_AS(replace_all({SearchKind::property_name, {"gold"}}, {"note"}), Error);
    CHECK_THROWS_AS(replace_all({SearchKind::property_value, {"10"}}, {"ten"}), Error);
}

TEST_CASE_FIXTURE(SearchFixture,
                  "tiles are found and replaced with their flips, objects included") {
    const TilesetPtr tileset = map.get_tilesets().front();
    const SheetTile old_tile = SheetTile::from_cell(0, {1, 1});
    const SheetTile new_tile = SheetTile::from_cell(0, {7, 7});
    TileGrid& tiles = map.layers[1].as<TileLayer>()->tiles;
    tiles.fill(PointSet(Rect{9, 9, 2, 1}), old_tile.get_flipped({.vertical = true}));
    get_props().set({.id = 9, .art = old_tile});
    const SearchQuery query{SearchKind::tile, {"", tileset, old_tile}};
    CHECK(find_details(query) == Details{"Props", "Walls, at 2, 2", "Walls, at 9, 9"});
    CHECK(replace_all(query, {"", tileset, new_tile}) == 3);
    CHECK(tiles.at({10, 9}) == new_tile.get_flipped({.vertical = true}));
    CHECK(std::get<SheetTile>(map.find_object(9)->art) == new_tile);
    CHECK(find_details(query).empty());
}

TEST_CASE_FIXTURE(SearchFixture, "props are replaced, except on a locked layer") {
    map.layers[3].as<ObjectLayer>()->objects.set(test::make_test_prop(9, "tree", {}));
    map.layers[3].style.locked = true;
    CHECK(replace_all({SearchKind::prop, {"tree"}}, {"oak"}) == 1);
    CHECK(find_details({SearchKind::prop, {"oak"}}) == Details{"Props"});
    CHECK(find_details({SearchKind::prop, {"tree"}}) == Details{"Triggers"});
}

TEST_CASE_FIXTURE(SearchFixture,
                  "replacing one area of terrain keeps the map legal, on cells and corners") {
    for (const char* name : {"meadow", "meadow-dual"}) {
        map = create_map({24, 9}, load_tileset_by_name(name), 2);
        TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
        layer.paint(layer.get_rules(), 3, PointSet(Rect{3, 3, 2, 2}) | PointSet(Rect{15, 3, 2, 2}));
        const SearchQuery query{SearchKind::terrain, {"wood"}};
        const std::vector<SearchMatch> matches = find_matches(map, query);
        REQUIRE(matches.size() == 2);
        replace_matches(map, query, {"water"}, std::span(matches).last(1));
        CHECK(layer.field.at({3, 3}) == 3);
        CHECK(layer.field.at({16, 4}) == 0);
        CHECK(layer.find_illegal_points().empty());
    }
}

} // namespace ecotone
