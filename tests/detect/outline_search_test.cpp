#include "detect/keyed_cells.hpp"
#include "detect/sheet_import.hpp"
#include "io/image_file.hpp"
#include "support/test_paths.hpp"

#include <algorithm>
#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

Tileset import_pack_sheet(const Path& file) {
    const Image image = load_png(get_corpus_directory() / "packs" / file);
    const Detection detection = detect_sheet(image);
    REQUIRE_FALSE(detection.candidates.empty());
    return import_sheet(LazyImage(image), detection.candidates.front()).tileset;
}

KeyedCells get_terrain_cells(const TerrainDefinition& terrain) {
    return terrain.blocks.empty()
               ? KeyedCells{}
               : get_blob_cells({terrain.blocks.front().layout, terrain.blocks.front().origin});
}

/// The terrain whose north-west corner tile is at `cell`.
Terrain find_terrain_by_corner(const Tileset& tileset, Point cell) {
    const auto terrain =
        std::ranges::find_if(tileset.terrains, [&](const TerrainDefinition& definition) {
            return find_cell(get_terrain_cells(definition), make_border_key(north, west)) == cell;
        });
    REQUIRE(terrain != tileset.terrains.end());
    return Terrain(terrain - tileset.terrains.begin());
}

} // namespace

CORPUS_TESTS {

    TEST_CASE("each outlined ground among scenery is solid and has its own slopes") {
        const Tileset tileset = import_pack_sheet("pixelboy-prehistoric.png");
        CHECK(tileset.terrains.size() <= 20);
        for_each_point(Rect::from_size({4, 2}), [&](Point index) {
            const Rect area{10 * index.x, 16 + 9 * index.y, 10, 9};
            INFO(area.x, ",", area.y);
            const Terrain ground = find_terrain_by_corner(tileset, {area.x, area.y + 2});
            CHECK(tileset.terrains[ground].collision == Collision::solid);
            CHECK(tileset.terrains[ground].junior == 0);
            const auto slope =
                std::ranges::find(tileset.terrains, ground, &TerrainDefinition::junior);
            REQUIRE(slope != tileset.terrains.end());
            // One 1:1 tile and two 2:1 tiles, each with its backing.
            CHECK(slope->slope_tiles.size() == 6);
            for (const SlopeTile& slope_tile : slope->slope_tiles) {
                CHECK(area.contains(slope_tile.tile.get_cell()));
            }
        });
    }

    TEST_CASE("rings of thick wall are imported with their inner corners") {
        const Tileset tileset = import_pack_sheet("george/Cave_Tiles_by_George_.png");
        for (const int x : {0, 7}) {
            INFO(x);
            KeyedCells expected = label_patch({x, 0, 5, 4}, {x + 2, 1});
            expected[{x + 5, 1}] = make_border_key(south_west);
            expected[{x + 6, 1}] = make_border_key(south_east);
            const KeyedCells cells =
                get_terrain_cells(tileset.terrains[find_terrain_by_corner(tileset, {x, 0})]);
            CHECK(std::ranges::includes(cells, expected));
            // The sheet has several tiles that fit the northern inner corners.
            for (const Direction corner : {north_west, north_east}) {
                const auto cell = find_cell(cells, make_border_key(corner));
                CHECK(Rect{x + 5, 0, 2, 3}.contains(cell.value_or(Point{})));
            }
        }
    }

    TEST_CASE("top-down floors have no collision, unlike the water and the walls beside them") {
        const auto get_collision = [](const Tileset& tileset, const std::string& name) {
            return tileset.terrains[tileset.resolve_terrain(name)].collision;
        };
        const Tileset medieval = import_pack_sheet("pixelboy-medieval.png");
        CHECK(get_collision(medieval, "grass") == Collision::none);
        CHECK(get_collision(medieval, "dirt") == Collision::none);
        CHECK(get_collision(medieval, "water") == Collision::solid);
        const Tileset urban = import_pack_sheet("kenney-rpg-urban.png");
        CHECK(get_collision(urban, "grass") == Collision::none);
        CHECK(get_collision(urban, "stone") == Collision::none);
        CHECK(get_collision(urban, "clay") == Collision::solid);
    }
}
