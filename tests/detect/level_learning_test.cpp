#include "detect/level_learning.hpp"

#include "core/error.hpp"
#include "detect/sheet_fixtures.hpp"
#include "render/renderer.hpp"
#include "tileset/tile_picker.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

void paint_rect(Map& map, Terrain terrain, Rect area) {
    TerrainLayer& layer = *map.layers.front().as<TerrainLayer>();
    PointSet::Builder points;
    for_each_point(area, [&](Point p) { points.add(p); });
    layer.paint(layer.get_rules(), terrain, std::move(points).build());
}

/// The same picture as a tile layer, whose tileset has no labels.
Map convert_to_hand_tiled(const Map& map) {
    const TerrainLayer& layer = *map.layers.front().as<TerrainLayer>();
    TilePicker picker(std::make_shared<Atlas>(layer.tileset, layer.field.scheme));
    TileGrid tiles(map.size);
    for_each_point(tiles.get_bounds(), [&](Point cell) {
        const TileId id = picker.pick_tile(layer, cell);
        tiles.set(cell, picker.get_atlas().get_tile(id).variant.source);
    });
    Map result = map;
    result.layers.front().content = TileLayer{
        make_shared_tileset({.tile_size = map.tile_size, .sheets = layer.tileset->sheets}), tiles};
    return result;
}

} // namespace

TEST_CASE("a learned level keeps its pixels, and a new stroke has the tiles of the original set") {
    for (const std::string_view terrains : {"grass,water", "empty,stone", "water,sand"}) {
        INFO(terrains);
        Tileset tileset = generate_tileset(make_basic_options("godot-12x4", terrains, {16, 16}));
        // One fill for each terrain makes the expected picture independent of the variants.
        for (TerrainDefinition& definition : tileset.terrains) {
            definition.fills.resize(
                definition.blocks.empty() ? std::min(definition.fills.size(), 1UZ) : 0);
        }
        Map original = create_map({24, 20}, make_shared_tileset(tileset));
        paint_rect(original, 1, {4, 1, 4, 10});
        paint_rect(original, 1, {1, 4, 10, 4});
        Map learned = convert_to_hand_tiled(original);
        const std::vector<TilesetPtr> tilesets = learn_terrains(learned);
        REQUIRE(tilesets.size() == 1);
        CHECK(tilesets.front()->terrains.size() == (terrains.starts_with("empty") ? 2 : 3));
        CHECK(render_map(learned) == render_map(original));

        const Terrain terrain = learned.layers.front().as<TerrainLayer>()->field.at({5, 5});
        for (const Rect stroke : {Rect{9, 4, 8, 4}, Rect{13, 6, 5, 9}}) {
            paint_rect(original, 1, stroke);
            paint_rect(learned, terrain, stroke);
        }
        CHECK(render_map(learned) == render_map(original));
    }
}

TEST_CASE("a level of scattered tiles has no terrain, and stays unchanged") {
    Map map = convert_to_hand_tiled(
        create_map({12, 12}, make_shared_tileset(generate_tileset(
                                 make_basic_options("godot-12x4", "empty,stone", {16, 16})))));
    for_each_point({0, 0, 4, 4}, [&](Point p) {
        map.layers.front().as<TileLayer>()->tiles.set({3 * p.x, 3 * p.y},
                                                      SheetTile::from_cell(0, p));
    });
    const Map original = map;
    CHECK_THROWS_AS(learn_terrains(map), Error);
    CHECK(map == original);
}
