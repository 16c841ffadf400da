#include "core/text.hpp"
#include "formats/export.hpp"
#include "formats/tiled/gid.hpp"
#include "formats/tiled/samples.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;
using namespace ecotone::test;

namespace {

/// Builds a Wang set on sheet.png, one transition at a time.
struct WangSetBuilder {
    Scheme scheme;
    std::vector<std::string> color_names;
    std::vector<Pattern> tiles{};

    WangSetBuilder& add_fill(Terrain color) {
        if (color != 0 && std::ranges::count(tiles, Pattern::make_uniform(color)) == 0) {
            tiles.push_back(Pattern::make_uniform(color));
        }
        return *this;
    }

    WangSetBuilder& add_transition(Terrain high, Terrain low) {
        for (const Key key : get_transition_keys(scheme)) {
            const Pattern pattern = make_transition_pattern(scheme, high, low, key);
            if (key != 0 && !pattern.is_uniform()) {
                tiles.push_back(pattern);
            }
        }
        return add_fill(high).add_fill(low);
    }

    std::string to_xml(std::string_view extra_tiles_xml = {}) const {
        std::string xml = "<wangsets><wangset name='land'>";
        for (const std::string& name : color_names) {
            xml += std::format("<wangcolor name='{}' color='#123456'/>", name);
        }
        for (int id = 0; const Pattern& tile : tiles) {
            std::vector<int> wang_id;
            for (const Direction direction : tiled::wang_id_order) {
                const bool is_used =
                    direction < north_east ? !has_corner_tiles(scheme) : !ignores_corners(scheme);
                wang_id.push_back(is_used ? tile[direction] : 0);
            }
            xml += std::format("<wangtile tileid='{}' wangid='{}'/>", id++,
                               ecotone::join(wang_id, ","));
        }
        return make_tileset_xml(std::format("{}{}</wangset></wangsets>", xml, extra_tiles_xml));
    }

    int find_gid(const Pattern& pattern) const {
        const auto it = std::ranges::find(tiles, pattern);
        return it == tiles.end() ? 0 : int(it - tiles.begin()) + 1;
    }
};

/// Returns a string such as "water, sand:water".
std::string format_terrain_tree(const Tileset& tileset) {
    std::string text = tileset.terrains[0].name;
    for (const TerrainDefinition& kind : std::span(tileset.terrains).subspan(1)) {
        text += std::format(", {}:{}", kind.name, tileset.terrains[kind.junior].name);
    }
    return text;
}

tiled::TilesetImportResult import_tilesets_from_xml(const std::string& text) {
    const TiledDirectory directory;
    return tiled::import_tilesets(directory.write("set.tsx", text));
}

} // namespace

TEST_CASE("a layer drawn with a Wang set imports as terrain with no pins") {
    const TiledDirectory directory;
    const Size size{70, 9};
    for (RandomGenerator rng(1);
         const Scheme scheme : {Scheme::corners, Scheme::blob, Scheme::paths}) {
        CAPTURE(get_name(scheme));
        WangSetBuilder set{scheme, {"road"}};
        set.add_transition(1, 0);
        const TerrainRules rules = TerrainRules::make_chain(2);
        TerrainField field{scheme, rng.make_grid(to_point_grid_size(scheme, size), rules)};
        std::vector<int> gids;
        for_each_point(Rect::from_size(size), [&](Point position) {
            gids.push_back(
                set.find_gid(normalize_pattern(scheme, rules, field.get_neighborhood(position))));
        });
        const Path file =
            directory.write_tmx(size, set.to_xml() + make_csv_layer_xml(size, join(gids, ",")));
        const Map map = tiled::import_map(file).map;
        const TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
        CHECK(layer.field.scheme == scheme);
        CHECK(count_tiled_pixel_mismatches(map, file) == 0);
        // Tiled has no label for a lone blob tile, so those were never drawn.
        for_each_point(Rect::from_size(size), [&](Point position) {
            const Pattern expected =
                normalize_pattern(scheme, rules, field.get_neighborhood(position));
            if (set.find_gid(expected) != 0) {
                CHECK(normalize_pattern(scheme, rules, layer.field.get_neighborhood(position)) ==
                      expected);
                CHECK(!layer.pins.at(position).is_set());
            }
        });
    }
}

TEST_CASE(
    "random Wang tiles, unlabeled tiles, flips and empty cells render as in Tiled and are legal") {
    const TiledDirectory directory;
    const Size size{12, 10};
    for (RandomGenerator rng(2);
         const Scheme scheme : {Scheme::corners, Scheme::blob, Scheme::paths}) {
        for (const Terrain base : {0, 1}) {
            CAPTURE(get_name(scheme));
            WangSetBuilder set{scheme, {"a", "b", "c", "d"}};
            set.add_transition(2, base).add_fill(4);
            if (scheme != Scheme::blob) {
                set.add_transition(3, 2);
            }
            std::vector<unsigned> gids(size.get_area());
            std::ranges::generate(
                gids, [&] { return rng.next_below(65) | rng.next_below(8) * 0x2000'0000U; });
            const Path file =
                directory.write_tmx(size, set.to_xml() + make_csv_layer_xml(size, join(gids, ",")));
            const Map map = tiled::import_map(file).map;
            CHECK(map.layers[0].as<TerrainLayer>()->find_illegal_points().empty());
            CHECK(count_tiled_pixel_mismatches(map, file) == 0);
        }
    }
}

TEST_CASE("nothing is drawn under a pinned tile of a transparent set") {
    const TiledDirectory directory;
    const Size size{30, 30};
    WangSetBuilder set{Scheme::corners, {"a", "b"}};
    set.add_transition(1, 0).add_transition(2, 0).add_transition(2, 1);
    RandomGenerator rng(3);
    std::vector<int> gids(size.get_area());
    std::ranges::generate(gids, [&] { return rng.next_in_range(1, int(set.tiles.size())); });
    const Path file =
        directory.write_tmx(size, set.to_xml() + make_csv_layer_xml(size, join(gids, ",")));
    CHECK(count_tiled_pixel_mismatches(tiled::import_map(file).map, file) == 0);
}

TEST_CASE("seniority follows the transitions, and a cycle is a further border") {
    WangSetBuilder set{Scheme::corners, {"deep", "grass", "sand", "", "grass", "unused"}};
    set.add_transition(3, 1)
        .add_transition(3, 2)
        .add_transition(4, 3)
        .add_transition(4, 2)
        .add_fill(5);
    const auto [tilesets, messages] = import_tilesets_from_xml(set.to_xml());
    REQUIRE(tilesets.size() == 1);
    CHECK(format_terrain_tree(tilesets[0]) ==
          "sand, deep:sand, grass:sand, land:sand, grass 2:sand");
    CHECK(tilesets[0].extra_borders.pairs == decltype(ExtraBorders::pairs){{2, 3}});
    CHECK(contains_substring(messages, "\"unused\""));
}

TEST_CASE("a terrain with no plain tile is not chosen as the root") {
    WangSetBuilder set{Scheme::corners, {"cliff", "grass"}};
    std::erase(set.add_transition(2, 1).tiles, Pattern::make_uniform(1));
    const auto [tilesets, messages] = import_tilesets_from_xml(set.to_xml());
    CHECK(format_terrain_tree(tilesets.at(0)) == "grass, cliff:grass");
    CHECK(contains_substring(messages, "\"cliff\" of set \"land\" has no plain tile"));
}

TEST_CASE("a blob terrain is senior to its background regardless of list order") {
    WangSetBuilder set{Scheme::blob, {"island", "sea"}};
    const Tileset tileset =
        import_tilesets_from_xml(set.add_transition(1, 2).to_xml()).tilesets.at(0);
    CHECK(tileset.scheme == Scheme::blob);
    CHECK(format_terrain_tree(tileset) == "sea, island:sea");
}

TEST_CASE("a non-blob mixed set imports with the corners scheme") {
    const Tileset tileset =
        import_tilesets_from_xml(WangSetBuilder{Scheme::blob, {"wall"}}.to_xml(
                                     "<wangtile tileid='0' wangid='1,1,0,0,0,0,0,1'/>"
                                     "<wangtile tileid='1' wangid='0,1,0,0,0,0,0,0'/>"))
            .tilesets.at(0);
    CHECK(tileset.scheme == Scheme::corners);
    CHECK(tileset.get_tile_metadata(SheetTile::from_cell(0, {1, 0})).pattern ==
          make_transition_pattern(Scheme::corners, 1, 0, 1));
}

TEST_CASE("a tile with no terrain at any corner is still rendered") {
    const TiledDirectory directory;
    const std::string set = WangSetBuilder{Scheme::blob, {"wall"}}.to_xml(
        "<wangtile tileid='0' wangid='0,1,0,0,0,1,0,0'/><wangtile tileid='1' "
        "wangid='0,1,0,0,0,0,0,0'/><wangtile tileid='2' wangid='1,0,0,0,0,0,0,0'/>");
    const Path file = directory.write_tmx({3, 1}, set + make_csv_layer_xml({3, 1}, "1,2,3"));
    CHECK(count_tiled_pixel_mismatches(tiled::import_map(file).map, file) == 0);
}

TEST_CASE("disconnected terrain groups get separate tilesets and layers") {
    WangSetBuilder set{Scheme::corners, {"grass", "dirt", "air", "trees"}};
    set.add_transition(2, 1).add_transition(4, 3);
    std::erase(set.tiles, Pattern::make_uniform(3));
    const std::string text = set.to_xml("<wangtile tileid='63' wangid='0,3,0,3,0,3,0,3'/>");
    const std::vector<Tileset> tilesets = import_tilesets_from_xml(text).tilesets;
    REQUIRE(tilesets.size() == 2);
    CHECK(format_terrain_tree(tilesets[0]) == "empty, trees:empty");
    CHECK(format_terrain_tree(tilesets[1]) == "grass, dirt:grass");

    const TiledDirectory directory;
    const int grass = set.find_gid(Pattern::make_uniform(1));
    const std::string ground = text + make_csv_layer_xml({2, 1}, std::format("{0},{0}", grass));
    for (const std::string& body : {ground, ground + make_csv_layer_xml({2, 1}, "0,0")}) {
        Map map = tiled::import_map(directory.write_tmx({2, 1}, body)).map;
        REQUIRE(map.layers.size() == 2);
        const Image before = render_map(map);
        TerrainLayer& upper = *map.layers[1].as<TerrainLayer>();
        upper.paint(upper.get_rules(), upper.tileset->resolve_terrain("trees"),
                    PointSet(Rect{1, 0, 1, 1}));
        CHECK(render_map(map) != before);
    }

    const std::string mixed_cells =
        std::format("{},{}", grass, set.find_gid(Pattern::make_uniform(4)));
    const Map mixed = tiled::import_map(directory.write_tmx(
                                            {2, 1}, text + make_csv_layer_xml({2, 1}, mixed_cells)))
                          .map;
    CHECK(format_terrain_tree(**mixed.layers[0].get_tileset()) ==
          "empty, trees:empty, grass:empty, dirt:grass");
}

TEST_CASE("tileset, terrain and tile properties of a terrain layer are exported back to Tiled") {
    const TiledDirectory directory;
    const auto make_property_xml = [](std::string_view name) {
        return std::format("<properties><property name='{}' value='kept'/></properties>", name);
    };
    const std::string tileset = make_tileset_xml(
        std::format("{}<tile id='0'>{}</tile><wangsets><wangset><wangcolor name='a'>{}</wangcolor>"
                    "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>",
                    make_property_xml("of-tileset"), make_property_xml("of-tile"),
                    make_property_xml("of-terrain")));
    const Map map =
        tiled::import_map(directory.write_tmx({1, 1}, tileset + make_csv_layer_xml({1, 1}, "1")))
            .map;
    REQUIRE(map.layers[0].as<TerrainLayer>() != nullptr);
    export_map(map, directory / "back.tmx");
    for (const char* name : {"\"of-tileset\"", "\"of-tile\"", "\"of-terrain\""}) {
        CHECK(contains_substring({read_file(directory / "back.tmx")}, name));
    }
}

TEST_CASE("empty cells in an opaque terrain layer can be painted") {
    const TiledDirectory directory;
    WangSetBuilder set{Scheme::corners, {"grass", "dirt"}};
    const std::string cells =
        std::format("{},0,0,0,0", set.add_transition(2, 1).find_gid(Pattern::make_uniform(1)));
    Map map = tiled::import_map(
                  directory.write_tmx({5, 1}, set.to_xml() + make_csv_layer_xml({5, 1}, cells)))
                  .map;
    TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
    CHECK(render_map(map).get_cropped({8, 0, 32, 8}).is_fully_transparent());
    layer.paint(layer.get_rules(), layer.tileset->resolve_terrain("grass"),
                PointSet(Rect{4, 0, 2, 2}));
    CHECK(render_map(map).get_cropped({32, 0, 8, 8}) == render_map(map).get_cropped({0, 0, 8, 8}));
}

TEST_CASE("Wang sets from before Tiled 1.5 index edge and corner colors separately") {
    const Tileset tileset =
        import_tilesets_from_xml(
            make_tileset_xml("<wangsets><wangset><wangedgecolor name='fence'/>"
                             "<wangcornercolor name='sand'/><wangcornercolor name='sea'/>"
                             "<wangtile tileid='0' wangid='0x10101020' hflip='true'/>"
                             "</wangset></wangsets>"))
            .tilesets.at(0);
    CHECK(format_terrain_tree(tileset) == "sand, sea:sand");
    CHECK(tileset.get_tile_metadata(SheetTile::from_cell(0, {})).pattern ==
          make_transition_pattern(Scheme::corners, 1, 0, 8));
}

TEST_CASE("a Wang ID outside the set's colors is rejected") {
    CHECK_THROWS_WITH_AS(import_tilesets_from_xml(WangSetBuilder{Scheme::corners, {"a"}}.to_xml(
                             "<wangtile tileid='0' wangid='0,2,0,1,0,1,0,1'/>")),
                         doctest::Contains("wangid"), FileError);
}
