#include "editor/tileset_editor/terrain_matching.hpp"

#include "io/tileset_file.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

std::string find_match_name(TerrainDefinition terrain, const char* target_name) {
    const TilesetPtr target = load_tileset_by_name(target_name);
    const TerrainMapping mapping =
        match_similar_terrains({.terrains = {std::move(terrain)}}, *target);
    return target->terrains[mapping[0].value()].name;
}

} // namespace

TEST_CASE("terrains match by name, then material, then color") {
    constexpr Color blue = Color::from_rgb(0x2060C0);
    CHECK(find_match_name({"Grass", blue}, "meadow") == "grass");
    CHECK(find_match_name({"dirt", blue}, "meadow") == "ground");
    CHECK(find_match_name({"deep water"}, "meadow") == "water");
    CHECK(find_match_name({"Deep_Forests2"}, "meadow") == "wood");
    CHECK(find_match_name({"cliffs"}, "meadow") == "plateau");
    CHECK(find_match_name({"Wasser", blue}, "meadow") == "water");
    CHECK(find_match_name({"sable", Color::from_rgb(0xE0C080)}, "meadow") == "ground");
}

TEST_CASE("only the empty terrain becomes empty, and only an opening becomes an opening") {
    CHECK(find_match_name({"empty"}, "stone") == "empty");
    CHECK(find_match_name({"night", Color::from_rgb(0x808080)}, "stone") != "empty");
    CHECK(find_match_name({"river"}, "meadow") == "water");
    CHECK(find_match_name({.name = "river", .role = TerrainRole::opening}, "meadow") ==
          "waterfall");
}

TEST_CASE("the color of a terrain is that of its art") {
    Tileset source = *load_tileset_by_name("meadow");
    for (TerrainDefinition& terrain : source.terrains) {
        terrain.name.clear();
        terrain.color = white;
    }
    const TerrainMapping mapping = match_similar_terrains(source, *load_tileset_by_name("meadow"));
    CHECK(TerrainMapping(mapping.begin(), mapping.begin() + 4) == TerrainMapping{0, 1, 2, 3});
}

TEST_CASE("the empty terrain becomes a terrain that no other becomes") {
    Tileset source = *load_tileset_by_name("stone");
    source.terrains[1].name = "water";
    const TerrainMapping mapping = match_similar_terrains(source, *load_tileset_by_name("meadow"));
    CHECK(mapping[1] == 0);
    CHECK(std::ranges::count(mapping, mapping[0]) == 1);
}
