#include "detect/level_learning.hpp"
#include "formats/import.hpp"
#include "render/renderer.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

CORPUS_TESTS {

    TEST_CASE("terrains are learned from every hand-tiled map, whose pixels do not change") {
        for (const auto& [file, terrain_name] :
             {std::pair("kidscancode-zombies/maps/level1.tmx", "grass"),
              {"mana-world-woodland/maps/011-1.tmx", "water"},
              {"phaser-industrial/tilemaps/platformer.tmx", "stone"},
              {"phaser-slopes/tilemaps/level.tmx", "lava"},
              {"tiled-sewers/sewers.tmx", "stone"}}) {
            INFO(std::string(file));
            Map map = import_map(get_corpus_directory() / "hand-tiled" / file).map;
            const Image original = render_map(map);
            const std::vector<TilesetPtr> tilesets = learn_terrains(map);
            CHECK(tilesets.front()->find_terrain(terrain_name));
            CHECK(render_map(map) == original);
        }
    }
}
