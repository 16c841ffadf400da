#include "formats/export.hpp"
#include "formats/tiled/samples.hpp"
#include "io/map_file.hpp"
#include "render/renderer.hpp"
#include "tileset/retiler.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

std::vector<Path> find_orthogonal_maps() {
    std::vector<Path> maps;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(get_corpus_directory() / "tiled")) {
        const std::string extension = get_extension(entry.path());
        if ((extension == ".tmx" || extension == ".tmj") &&
            !to_utf8(entry.path().filename()).starts_with("isometric")) {
            maps.push_back(entry.path());
        }
    }
    return maps;
}

/// Paints `stroke` with `terrain`, and returns the number of tiles in `layer` that are blank or a
/// flat color.
int paint_and_count_gaps(TerrainLayer& layer, std::string_view terrain, Rect stroke) {
    layer.paint(layer.get_rules(), layer.tileset->resolve_terrain(terrain), PointSet(stroke));
    Retiler retiler(std::make_shared<Atlas>(layer.tileset, layer.field.scheme),
                    layer.field.get_size_in_tiles());
    int gap_count = 0;
    for_each_point(layer.pins.get_bounds(), [&](Point position) {
        const TileId id = retiler.at(layer, position);
        gap_count +=
            id == blank_tile || retiler.get_atlas().get_tile(id).variant.origin == TileOrigin::flat
                ? 1
                : 0;
    });
    return gap_count;
}

} // namespace

CORPUS_TESTS {
    TEST_CASE("every orthogonal Tiled map renders as in Tiled after import, save and export") {
        const std::vector<Path> maps = find_orthogonal_maps();
        CHECK(maps.size() > 20);
        for (const Path& file : maps) {
            CAPTURE(file);
            const Map map = tiled::import_map(file).map;
            CHECK(count_tiled_pixel_mismatches(map, file) == 0);
            for (const ResolvedLayer& resolved : map.flatten_layers()) {
                const auto* terrain = resolved.layer->as<TerrainLayer>();
                CHECK((terrain == nullptr || terrain->find_illegal_points().empty()));
            }
            const TempDirectory directory;
            save_map(map, directory / "map.ecomap");
            const Map loaded = load_map(directory / "map.ecomap");
            CHECK(render_map(loaded) == render_map(map));

            export_map(loaded, directory / "back.tmx");
            CHECK(count_tiled_pixel_mismatches(map, directory / "back.tmx") == 0);
            check_equal_ignoring_tiles(tiled::import_map(directory / "back.tmx").map, map);
        }
    }

    TEST_CASE("isometric and staggered maps are rejected") {
        for (const char* name :
             {"isometric_grass_and_water.tmx", "isometric_staggered_grass_and_water.tmx"}) {
            CHECK(contains_substring(
                {TiledDirectory::get_import_error(get_corpus_directory() /
                                                  "tiled/isometric-grass-water" / name)},
                "only orthogonal"));
        }
    }

    TEST_CASE("painting Puny World's sea leaves no gaps, and its trees paint on an empty layer") {
        Map map = tiled::import_map(get_corpus_directory() / "tiled/punyworld/generated.tmx").map;
        REQUIRE(map.layers.size() == 3);
        TerrainLayer& ground = *map.layers[0].as<TerrainLayer>();
        for (int step = 0; step < 8; ++step) {
            CHECK(paint_and_count_gaps(ground, "seawater-deep", {3 * step, 2 * step, 2, 1}) == 0);
        }
        CHECK(ground.find_illegal_points().empty());
        CHECK(paint_and_count_gaps(*map.layers[1].as<TerrainLayer>(), "trees", {3, 3, 4, 1}) ==
              24 * 16 - 5 * 2);
        CHECK(map.layers[2].as<TerrainLayer>()->is_path_layer());
    }

    TEST_CASE("Buch's terrain cycles import as further borders from both file versions") {
        for (const char* name : {"orthogonal-outside.tmx", "orthogonal-outside-pre1.5.tmx"}) {
            Map map = tiled::import_map(get_corpus_directory() / "tiled/buch-outdoor" / name).map;
            TerrainLayer& ground = *map.layers[0].as<TerrainLayer>();
            CHECK(ground.tileset->terrains.size() == 4);
            CHECK(ground.tileset->extra_borders.pairs.size() == 2);
            CHECK(paint_and_count_gaps(ground, "water", {0, 15, 45, 1}) == 0);
        }
    }

    TEST_CASE("each of the LPC set's terrains can be painted across the others") {
        const Map map =
            tiled::import_map(get_corpus_directory() / "tiled/lpc-terrains-v7/generated.tmx").map;
        const TerrainLayer& ground = *map.layers[0].as<TerrainLayer>();
        for (const TerrainDefinition& kind : ground.tileset->terrains) {
            CAPTURE(kind.name);
            TerrainLayer layer = ground;
            CHECK(paint_and_count_gaps(layer, kind.name, {2, 7, 20, 2}) == 0);
        }
    }

    TEST_CASE("a blob sheet's mixed set becomes a blob tileset") {
        const Map map =
            tiled::import_map(get_corpus_directory() / "tiled/wangblob/generated.tmx").map;
        REQUIRE(map.layers.size() == 1);
        const Tileset& tileset = **map.layers[0].get_tileset();
        CHECK(tileset.scheme == Scheme::blob);
        CHECK(tileset.terrains[1].name == "Yellow");
    }
}
