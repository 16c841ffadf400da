#include "core/text.hpp"
#include "map/validation.hpp"

#include <doctest/doctest.h>
#include <ranges>

using namespace ecotone;

namespace {

/// One sheet of 4×2 tiles.
Tileset make_small_tileset() {
    return {.name = "small",
            .tile_size = {4, 4},
            .sheets = {{.image = LazyImage(Image({16, 8})), .grid = {{4, 4}}}},
            .terrains = {{.name = "water", .fills = {SheetTile::from_cell(0, {3, 1})}},
                         {.name = "sand"}},
            .props = {{.name = "tree", .region = {0, 0, 8, 8}, .id = "tree"}}};
}

std::string describe_problems(const Map& map) {
    const std::vector<DanglingReference> references = find_dangling_references(map);
    return join(references | std::views::transform(&DanglingReference::message), "\n");
}

} // namespace

TEST_CASE("tiles and pins outside their sheet are counted, with the first position") {
    Tileset tileset = make_small_tileset();
    tileset.sheets.push_back({.grid = {{4, 4}}, .id = "lost", .is_orphaned = true});
    Map map = create_map({200, 100}, make_shared_tileset(tileset));
    map.layers[0].name = "Ground";
    TileLayer stamps{map.get_tilesets().front(),
                     TileGrid(map.size, SheetTile::from_cell(0, {3, 1}))};
    stamps.tiles.set({0, 0}, SheetTile::make_hole());
    auto& tiles = map.add_layer("Stamps", stamps).as<TileLayer>()->tiles;
    CHECK(describe_problems(map) == "");

    tiles.fill(PointSet(Rect{60, 70, 10, 3}), SheetTile::from_cell(0, {0, 2}));
    map.layers[0].as<TerrainLayer>()->pins.set({5, 6}, SheetTile::from_cell(1, {0, 0}));
    CHECK(describe_problems(map) ==
          "layer \"Ground\" has 1 pin on a sheet that the tileset \"small\" does not have, at 5,6\n"
          "layer \"Stamps\" has 30 tiles past the end of sheet 0 of the tileset \"small\" (4x2 "
          "tiles), the first at 60,70");
}

TEST_CASE("a lost or cropped terrain is reported only where it is used") {
    Tileset tileset = make_small_tileset();
    tileset.terrains[1].fills = {SheetTile::from_cell(0, {4, 0})};
    tileset.terrains.push_back({.name = "lava", .is_orphaned = true});
    CHECK(find_dangling_references(tileset).size() == 1);
    Map map = create_map({9, 9}, make_shared_tileset(tileset));
    map.layers[0].name = "Ground";
    CHECK(describe_problems(map) == "");

    TerrainGrid& points = map.layers[0].as<TerrainLayer>()->field.points;
    points.set({1, 2}, 1);
    points.set({7, 8}, 2);
    CHECK(describe_problems(map) ==
          "layer \"Ground\" has 1 point of \"lava\", which the tileset \"small\" does not have, at "
          "7,8\n"
          "layer \"Ground\" has 1 point of \"sand\", whose art is past the end of sheet 0 of the "
          "tileset \"small\" (4x2 tiles), at 1,2");
}

TEST_CASE("lost props, tile objects and references to deleted objects are reported") {
    const TilesetPtr tileset = make_shared_tileset(make_small_tileset());
    Map map = create_map({9, 9}, tileset);
    const auto make_reference = [](ObjectId id) {
        return Properties{{"door", Properties{{"key", ObjectValue{id}}, {"none", ObjectValue{}}}}};
    };
    map.properties = make_reference(1);
    const ObjectStore valid_objects(
        {{.id = 1, .art = PropArt{"tree"}, .properties = make_reference(1)}});
    Layer& layer = map.add_layer("Things", ObjectLayer{tileset, valid_objects});
    layer.properties = make_reference(1);
    CHECK(describe_problems(map) == "");

    layer.as<ObjectLayer>()->objects = ObjectStore(
        {{.id = 2, .shape = {.position = {3, 4}}, .art = PropArt{"well"}},
         {.id = 3, .art = SheetTile::from_cell(7, {0, 0}), .properties = make_reference(1)}});
    CHECK(
        describe_problems(map) ==
        "the map has 1 reference to a deleted object, in the property \"key\" (object id 1)\n"
        "layer \"Things\" has 1 prop \"well\", which the tileset \"small\" does not have, at pixel "
        "3,4 (object 2)\n"
        "layer \"Things\" has 1 tile object on a sheet that the tileset \"small\" does not have, "
        "at pixel 0,0 (object 3)\n"
        "layer \"Things\" has 2 references to a deleted object, the first in the property \"key\" "
        "(object id 1)");
}

TEST_CASE("face and slope tiles past the end of their sheet are reported") {
    Tileset tileset = make_small_tileset();
    tileset.terrains[1].face = {1, {{.tile = SheetTile::from_cell(0, {4, 0})}}};
    tileset.terrains.push_back({.name = "dune",
                                .junior = 1,
                                .role = TerrainRole::slope,
                                .slope_tiles = {{.tile = SheetTile::from_cell(0, {0, 2})}}});
    const std::string cause = R"(is past the end of sheet 0 of the tileset "small" (4x2 tiles))";
    CHECK(find_dangling_references(tileset) ==
          std::vector{R"(the art of the terrain "sand" )" + cause,
                      R"(the art of the terrain "dune" )" + cause});
}
