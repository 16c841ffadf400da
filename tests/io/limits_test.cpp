#include "core/limits.hpp"
#include "image/png.hpp"
#include "io/map_file.hpp"
#include "io/tileset_file.hpp"
#include "map/layer_cast.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;
using doctest::Contains;

namespace {

std::string repeat_entries(std::string_view entries, int count) {
    std::string list(entries);
    for (int i = 1; i < count; ++i) {
        list.append(",").append(entries);
    }
    return list;
}

Map parse_map_with_layers(int side, std::string_view layers) {
    return parse_map(std::format(R"({{"format": "ecomap", "version": 1, "size": [{0}, {0}],
        "tile_size": [8, 8], "layers": [{1}], "tilesets": [
        {{"scheme": "blob", "tile_size": [8, 8], "terrains": [{{"name": "a"}}]}}]}})",
                                 side, layers),
                     "level.ecomap");
}

std::string make_tile_layer_json(std::string_view rows) {
    return std::format(
        R"({{"id": 1, "kind": "tile", "tileset": 0, "palette": [[0, 0, 0]], "rows": [{}]}})", rows);
}

} // namespace

TEST_CASE("random grids round-trip through run-length encoding") {
    const test::TempDirectory directory;
    test::RandomGenerator rng(3);
    const TilesetPtr tileset = load_tileset_by_name("meadow");
    for (int i = 0; i < 30; ++i) {
        Map map = create_map({rng.next_in_range(1, 200), rng.next_in_range(1, 200)}, tileset);
        TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
        const Rect map_bounds = Rect::from_size(map.size);
        for (int band = rng.next_below(4); band > 0; --band) {
            layer.field.points.fill(PointSet(map_bounds & Rect{0, 32 * rng.next_below(6), 200,
                                                               32 * rng.next_in_range(1, 4)}),
                                    Terrain(rng.next_below(4)));
        }
        for (int patch_count = rng.next_below(3); patch_count > 0; --patch_count) {
            layer.field.points.fill(rng.make_points(map_bounds).get_clipped(map_bounds),
                                    Terrain(rng.next_below(4)));
        }
        for (int pin = rng.next_below(800); pin > 0; --pin) {
            layer.pins.set(rng.next_point(map_bounds), SheetTile::from_cell(0, {pin, 0}));
        }
        save_map(map, directory / "level.ecomap");
        const Map loaded = load_map(directory / "level.ecomap");
        CHECK(get_terrain_layer(loaded.layers[0]).field == layer.field);
        CHECK(get_terrain_layer(loaded.layers[0]).pins == layer.pins);
    }
}

TEST_CASE("large sparse layers load with little memory") {
    const std::string sparse_layer =
        make_tile_layer_json(R"("BA16383",)" + repeat_entries(R"("A16384")", 16'383));
    const Map map = parse_map_with_layers(
        16'384, repeat_entries(sparse_layer, 5) + "," +
                    repeat_entries(R"({"id": 1, "kind": "tile", "tileset": 0})",
                                   limits::max_layer_count - 5));
    const TileGrid& tiles = map.layers[4].as<TileLayer>()->tiles;
    CHECK(tiles.find_points([](SheetTile tile) { return tile.is_set(); }) == PointSet(Point{0, 0}));
    CHECK(tiles.count_unshared_bytes({}) < 2'000'000);
}

TEST_CASE("a small file that decodes past the memory limit is rejected") {
    const std::string striped_layer =
        make_tile_layer_json(repeat_entries(R"("A16384","B16384")", 16'384 / 2));
    CHECK_THROWS_WITH(parse_map_with_layers(16'384, repeat_entries(striped_layer, 5)),
                      Contains("level.ecomap: its layers take more than the limit of 8 GiB"));
}

TEST_CASE("malformed rows are rejected") {
    const auto parse_with_row = [](std::string_view row) {
        return parse_map_with_layers(2, make_tile_layer_json(std::format(R"("A2", "{}")", row)));
    };
    CHECK_THROWS_WITH(parse_with_row("A99999999999999999999999"),
                      Contains("rows[1]: has a run longer"));
    CHECK_THROWS_WITH(parse_with_row("B0A2"), Contains("a run of no length"));
    CHECK_THROWS_WITH(parse_with_row("AC"), Contains("at point 1, has a run that names none"));
    CHECK_THROWS_WITH(parse_with_row("zzzzzzzzzzzzzzzzzzzzA2"), Contains("names none"));
    CHECK_THROWS_WITH(parse_with_row("A"), Contains("has 1 points"));
    CHECK_THROWS_WITH(parse_map_with_layers(2, make_tile_layer_json(R"("A2")")),
                      Contains("has 1 entries, and needs 2"));
}

TEST_CASE("the layer limit counts layers in nested groups") {
    const std::string group = R"({"id": 1, "kind": "group", "layers": [)" +
                              repeat_entries(R"({"id": 1, "kind": "group"})", 600) + "]}";
    CHECK_THROWS_WITH(parse_map_with_layers(2, repeat_entries(group, 2)),
                      Contains("at most 1024 layers"));
}

TEST_CASE("saving fails if the map exceeds the nesting limit") {
    const test::TempDirectory directory;
    Map map = create_map({2, 2}, load_tileset_by_name("meadow"));
    const auto nest_and_save = [&] {
        for (int depth = 1; depth < limits::max_nesting_depth; ++depth) {
            map.layers = {{.id = 1 + depth, .content = Group{map.layers}}};
            save_map(map, directory / "level.ecomap");
        }
    };
    CHECK_THROWS_WITH(nest_and_save(), Contains("level.ecomap: has groups or properties nested"));
    CHECK(load_map(directory / "level.ecomap").flatten_layers().size() == 31);
}

TEST_CASE("a PNG truncated at any offset is rejected") {
    Image image({9, 7}, white);
    image[{3, 3}] = {};
    const std::string bytes = encode_png(image);
    CHECK(decode_png(bytes) == image);
    constexpr std::size_t trailer_size = 16;
    for (std::size_t length = 4; length < bytes.size() - trailer_size; ++length) {
        CHECK_THROWS_WITH(decode_png(bytes.substr(0, length)), Contains("cut short"));
    }
}
