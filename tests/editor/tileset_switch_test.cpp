#include "editor/editor_fixture.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/tileset_switch.hpp"

using namespace ecotone;

TEST_CASE("switching tilesets converts stamped tiles and tile objects, and reports the losses") {
    const TilesetPtr source = make_shared_tileset(test::make_sample_tileset(Scheme::blob));
    Tileset reordered = test::make_sample_tileset(Scheme::blob);
    std::swap(reordered.terrains[1].blocks, reordered.terrains[2].blocks);
    reordered.terrains[3].blocks.clear();
    const TilesetPtr target = make_shared_tileset(reordered);
    const auto get_tile = [](const TilesetPtr& tileset, Terrain terrain) {
        return tileset->terrains[terrain].blocks[0].get_tile({1, 0}).get_flipped(
            Flips::from_bits(1));
    };
    Map map = create_map({4, 4}, source);
    map.layers[0].as<TerrainLayer>()->pins.set({0, 0}, get_tile(source, 1));
    TileGrid tiles(map.size);
    tiles.set({0, 0}, get_tile(source, 1));
    tiles.set({1, 0}, get_tile(source, 3));
    map.add_layer("Tiles", TileLayer{source, tiles});
    for (const Terrain terrain : {1, 3}) {
        ObjectLayer layer{source};
        layer.objects.append({.id = terrain, .art = get_tile(source, terrain)});
        map.add_layer("Objects " + std::to_string(terrain), layer);
    }

    CHECK(switch_map_tileset(map, source, target, {0, 1, 2, 3}) ==
          TilesetSwitchLosses{1, 1, {"Objects 3"}});
    CHECK(map.layers[1].as<TileLayer>()->tileset == target);
    CHECK(map.layers[1].as<TileLayer>()->tiles.at({0, 0}) == get_tile(target, 1));
    CHECK_FALSE(map.layers[1].as<TileLayer>()->tiles.at({1, 0}).is_set());
    CHECK(std::get<SheetTile>(map.find_object(1)->art) == get_tile(target, 1));
    CHECK(*map.layers[3].get_tileset() == source);
}

TEST_CASE("a tile layer of a plain sheet keeps its positions in a sheet of the same width") {
    const auto make_tileset = [](Size size) {
        return make_shared_tileset(
            {.tile_size = {4, 4}, .sheets = {{LazyImage(Image(size)), {{4, 4}}}}});
    };
    const TilesetPtr source = make_tileset({16, 16});
    TileGrid tiles(Size{2, 1});
    tiles.set({0, 0}, SheetTile::from_cell(0, {3, 0}));
    tiles.set({1, 0}, SheetTile::from_cell(0, {0, 3}));
    Map map{.size = {2, 1}};
    map.add_layer("Tiles", TileLayer{source, tiles});
    CHECK(switch_map_tileset(map, source, make_tileset({16, 8}), {0}).removed_tile_count == 1);
    CHECK(map.layers[0].as<TileLayer>()->tiles.at({0, 0}) == tiles.at({0, 0}));
}

TEST_CASE_FIXTURE(test::EditorFixture,
                  "a prop layer switches only to a tileset that has its props") {
    const TilesetPtr meadow = get_main_tileset(get_map());
    select_prop(editor, meadow, meadow->find_prop_by_name("hut")->id, false);
    draw_stroke({{2, 2}});
    const auto get_name_after_switch = [&](const char* tileset_name) {
        Map map = get_map();
        switch_map_tileset(map, meadow, load_tileset_by_name(tileset_name), {0, 1, 1, 1});
        return (*map.get_layer_by_name("Objects").get_tileset())->name;
    };
    CHECK(get_name_after_switch("stone") == "meadow");
    CHECK(get_name_after_switch("meadow-dual") == "meadow-dual");
}
