#include "map/retarget.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

/// A map with all four terrains, illegal borders, a pin, a stamped tile and a tile object.
struct RetargetFixture {
    RetargetFixture() {
        map.layers[0].as<TerrainLayer>()->field.points = test::parse_grid({"0312"});
        map.layers[0].as<TerrainLayer>()->pins.set({}, tile);
        map.add_layer("Tiles", TileLayer{tileset, TileGrid(map.size, tile)});
        map.add_layer("Objects", ObjectLayer{tileset, ObjectStore({{.id = 1, .art = tile}})});
    }

    const TerrainLayer& get_terrain() const { return *map.layers[0].as<TerrainLayer>(); }

    TilesetPtr tileset = make_shared_tileset(test::make_sample_tileset(Scheme::blob));
    SheetTile tile = SheetTile::from_cell(0, {1, 2});
    Map map = create_map({4, 1}, tileset);
};

} // namespace

TEST_CASE_FIXTURE(RetargetFixture,
                  "rebinding keeps what a version lacks, and binding back restores the map") {
    const Map original = map;
    Tileset other = *tileset;
    other.terrains[3] = {.name = "lava"};
    other.terrains[2].name = "t3";
    other.sheets[0].id = "other";
    const TilesetPtr bound = rebind_tileset(map, tileset, make_shared_tileset(other));

    CHECK(test::format_grid(get_terrain().field.points) == std::vector<std::string>{"0412"});
    CHECK(bound->terrains.at(4).is_orphaned);
    CHECK(bound->sheets.at(1).is_orphaned);
    const SheetTile renumbered_tile = SheetTile::from_cell(1, {1, 2});
    CHECK(get_terrain().pins.at({}) == renumbered_tile);
    CHECK(map.layers[1].as<TileLayer>()->tiles.at({3, 0}) == renumbered_tile);
    CHECK(std::get<SheetTile>(map.find_object(1)->art) == renumbered_tile);

    CHECK(rebind_tileset(map, bound, tileset) == tileset);
    CHECK(map == original);
}

TEST_CASE_FIXTURE(RetargetFixture,
                  "rebinding to a scheme with another grid throws and changes nothing") {
    const Map original = map;
    CHECK_THROWS_WITH(
        rebind_tileset(map, tileset,
                       make_shared_tileset(test::make_sample_tileset(Scheme::corners))),
        doctest::Contains("from blob to corners"));
    CHECK(map == original);
}

TEST_CASE_FIXTURE(RetargetFixture,
                  "switching tilesets keeps a pin only for the same image and grid") {
    Tileset other = *tileset;
    bool expects_pin = false;
    SUBCASE("same image with another id") {
        other.sheets[0].id = "other";
        expects_pin = true;
    }
    SUBCASE("another unsaved image with the same id") {
        other.sheets[0].image = LazyImage(Image({4, 4}));
    }
    SUBCASE("another grid") {
        other.sheets[0].grid.spacing = 1;
    }
    switch_tileset(map, tileset, make_shared_tileset(other),
                   match_terrains_by_name(*tileset, other));
    CHECK(get_terrain().pins.at({}).is_set() == expects_pin);
}
