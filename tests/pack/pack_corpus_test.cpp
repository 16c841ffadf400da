#include "formats/image/image_file.hpp"
#include "formats/source/source_art.hpp"
#include "pack/pack_import.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

CORPUS_TESTS {
    TEST_CASE("real Aseprite files equal their own exports") {
        const Path directory = test::get_corpus_directory() / "aseprite";
        const auto check_frame = [&](const Path& sprite, int frame_index, const Path& exported) {
            Image expected = load_image(directory / exported);
            std::ranges::replace_if(
                expected.get_pixels(), [](Color color) { return color.a == 0; }, Color{});
            CHECK(load_source_arts(directory / sprite).at(0).frames.at(frame_index).get_image() ==
                  expected);
        };
        check_frame("asefile-tilemap/tilemap_multi.aseprite", 0,
                    "asefile-tilemap/tilemap_multi.png");
        check_frame("gameoff2019/tile_auto_grass.ase", 0, "gameoff2019/tile_auto_grass.png");
        check_frame("gameoff2019/tile_anim_lava.ase", 1, "gameoff2019/tile_anim_lava2.png");
    }

    TEST_CASE("a pack takes the tile size of its terrain sheet, and its water is solid") {
        const Path directory = test::get_corpus_directory() / "packs/lpc-revised";
        const std::array paths{directory / "Structure/Fences/Ornamental Fence A.png",
                               directory / "Terrain/terrain_summer.png"};
        const Tileset tileset = import_pack(paths).at(0);
        CHECK(tileset.tile_size == Size{32, 32});
        CHECK(tileset.terrains[tileset.find_terrain("water").value()].collision ==
              Collision::solid);
        CHECK(tileset.terrains[tileset.find_terrain("grass").value()].collision == Collision::none);
    }
}
