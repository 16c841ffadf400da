// An imported map must render identically to the output of Tiled's rasterizer.

#include "formats/export.hpp"
#include "formats/tiled/samples.hpp"
#include "io/image_file.hpp"
#include "io/map_file.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;
using namespace ecotone::test;

namespace {

constexpr Size map_size{9, 7};

/// Returns CSV of random GIDs from 1 to `max_gid`, with random flips and empty cells.
std::string make_random_cells(RandomGenerator& rng, Size layer_size, int max_gid) {
    std::string cells;
    for (int i = 0; i < layer_size.get_area(); ++i) {
        const unsigned gid = unsigned(rng.next_in_range(1, max_gid)) | unsigned(rng.next_below(8))
                                                                           << 29;
        cells += std::format("{}{}", i == 0 ? "" : ",", rng.next_bool(3) ? 0 : gid);
    }
    return cells;
}

Map import_and_verify(const TiledDirectory& directory, const Path& file) {
    Map map = tiled::import_map(file).map;
    CHECK(count_tiled_pixel_mismatches(map, file) == 0);
    save_map(map, directory / "map.ecomap");
    CHECK(render_map(load_map(directory / "map.ecomap")) == render_map(map));
    return map;
}

} // namespace

TEST_CASE("margins, spacing, color keys, flips, groups and image layers render as in Tiled") {
    const TiledDirectory directory;
    RandomGenerator rng(1);
    Image color_keyed_image = make_noise_image({45, 37}, 2);
    color_keyed_image.fill({5, 5, 20, 9}, Color::from_rgb(0xFF00FF));
    directory.write("art/keyed sheet.PNG", encode_png(color_keyed_image));
    directory.write("art/keyed.tsx",
                    "<tileset name='k' tilewidth='8' tileheight='8' margin='3' "
                    "spacing='2'><image source='keyed sheet.PNG' trans='ff00ff'/></tileset>");
    import_and_verify(
        directory,
        directory.write_tmx(
            map_size,
            make_tileset_xml() + "<tileset firstgid='65' source='art/keyed.tsx'/>" +
                "<imagelayer offsetx='5' offsety='3'><image source='art/keyed "
                "sheet.PNG' trans='#ff00ff'/></imagelayer>" +
                make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 76)) +
                "<group offsetx='3'>" +
                make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 76), "offsety='2'") +
                make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 76), "visible='0'") +
                make_csv_layer_xml({3, 2}, "1,2,3,4,5,6", "x='2' y='4'") + "</group>"));
}

TEST_CASE("opacity and tint render as in Tiled") {
    const TiledDirectory directory;
    RandomGenerator rng(2);
    Image opaque_image = make_noise_image({8, 8}, 3);
    for (Color& pixel : opaque_image.get_pixels()) {
        pixel.a = 255;
    }
    Image translucent_image = make_noise_image({64, 64}, 4);
    for (Color& pixel : translucent_image.get_pixels()) {
        pixel.a = std::uint8_t(rng.next_below(256));
    }
    directory.write("ground.png", encode_png(opaque_image));
    std::string background_cells = "65";
    for (int i = 1; i < map_size.get_area(); ++i) {
        background_cells += ",65";
    }
    const std::string base = make_tileset_xml() +
                             "<tileset firstgid='65' tilewidth='8' tileheight='8'><image "
                             "source='ground.png'/></tileset>" +
                             make_csv_layer_xml(map_size, background_cells);
    const auto count_mismatches = [&](std::string_view attributes, int tolerance) {
        const Path file = directory.write_tmx(
            map_size,
            base + make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 64), attributes));
        return count_tiled_pixel_mismatches(tiled::import_map(file).map, file, tolerance);
    };
    CHECK(count_mismatches("opacity='0.5'", 0) == 0);
    CHECK(count_mismatches("opacity='0.37'", 0) == 0);
    CHECK(count_mismatches("tintcolor='#80c0ff'", 0) == 0);
    // Tiled rounds differently when two alpha values are multiplied.
    CHECK(count_mismatches("tintcolor='#90ff4020' opacity='0.8'", 2) == 0);
    directory.write("sheet.png", encode_png(translucent_image));
    CHECK(count_mismatches("", 1) == 0);
    CHECK(count_mismatches("opacity='0.9'", 1) == 0);
}

TEST_CASE("tiles that differ from the grid size render as in Tiled in every render order") {
    const TiledDirectory directory;
    RandomGenerator rng(3);
    directory.write("tree.png", encode_png(make_noise_image({14, 22}, 5)));
    directory.write("pebble.png", encode_png(make_noise_image({4, 6}, 6)));
    const std::string tilesets =
        "<tileset firstgid='1' tilewidth='14' tileheight='22'>"
        "<tile id='0'><image source='tree.png'/></tile><tile id='1'><image "
        "source='pebble.png'/></tile>"
        "</tileset><tileset firstgid='3' tilewidth='32' tileheight='24'><tileoffset x='-3' y='5'/>"
        "<image source='sheet.png'/></tileset>"
        "<tileset firstgid='7' tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>";
    for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
        const Map map = import_and_verify(
            directory,
            directory.write_tmx(
                map_size,
                tilesets + make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 40)),
                std::format("renderorder='{}'", order)));
        CHECK(map.layers[0].as<Group>() != nullptr);
    }
}

TEST_CASE("tiles with a uniform offset import as a tile layer") {
    const TiledDirectory directory;
    RandomGenerator rng(4);
    const Map map = import_and_verify(
        directory,
        directory.write_tmx(
            map_size, make_tileset_xml("<tileoffset x='2' y='-3'/>") +
                          make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 64))));
    CHECK(map.layers[0].as<TileLayer>() != nullptr);
}

TEST_CASE("non-square offset tiles render as in Tiled, with and without rotation") {
    const TiledDirectory directory;
    RandomGenerator rng(6);
    import_and_verify(
        directory,
        directory.write("wide.tmx",
                        "<map orientation='orthogonal' width='9' height='7' tilewidth='8' "
                        "tileheight='4'><tileset firstgid='1' tilewidth='8' tileheight='4'>"
                        "<tileoffset x='3' y='7'/><image source='sheet.png'/></tileset>" +
                            make_csv_layer_xml(map_size, make_random_cells(rng, map_size, 64)) +
                            "</map>"));
}

TEST_CASE("a fractional layer offset rounds as in Tiled") {
    const TiledDirectory directory;
    for (const char* offset : {"offsetx='0.5' offsety='2.5'", "offsetx='1.3' offsety='0.75'"}) {
        import_and_verify(
            directory,
            directory.write_tmx(map_size, make_tileset_xml() +
                                              make_csv_layer_xml({2, 2}, "1,2,3,4", offset)));
    }
}

TEST_CASE("tile objects render as in Tiled for every object alignment") {
    const TiledDirectory directory;
    for (const char* alignment : {"unspecified", "topleft", "center", "right", "bottom"}) {
        import_and_verify(
            directory,
            directory.write_tmx(
                map_size,
                make_tileset_xml("<tileoffset x='1' y='2'/>",
                                 std::format("objectalignment='{}'", alignment)) +
                    "<objectgroup><object gid='3' x='20' y='30' width='16' height='24'/>"
                    "<object gid='2147483652' x='24' y='22'/>"
                    "<object gid='1073741829' x='50' y='30' rotation='90'/></objectgroup>"));
    }
}

TEST_CASE("animated tiles render as in Tiled, and image collection frames are imported") {
    const TiledDirectory directory;
    directory.write("a.png", encode_png(make_noise_image({8, 8}, 7)));
    directory.write("b.png", encode_png(make_noise_image({8, 8}, 8)));
    const Map map = import_and_verify(
        directory,
        directory.write_tmx(
            {2, 1}, make_tileset_xml("<tile id='0'><animation><frame tileid='5' duration='9'/>"
                                     "<frame tileid='6' duration='9'/></animation></tile>") +
                        "<tileset firstgid='65'><tile id='0'><image source='a.png'/><animation>"
                        "<frame tileid='0' duration='10'/><frame tileid='4' duration='10'/>"
                        "</animation></tile><tile id='4'><image source='b.png'/></tile></tileset>" +
                        make_csv_layer_xml({2, 1}, "1,65") +
                        "<objectgroup><object gid='1' x='4' y='12'/></objectgroup>"));
    const TileLayer& layer = *map.layers[0].as<TileLayer>();
    CHECK(layer.tileset->get_tile_image(get_frame_at(*layer.tileset, layer.tiles.at({1, 0}), 15)) ==
          make_noise_image({8, 8}, 8));
}

TEST_CASE(
    "overlapping tile objects of any alignment, size sign, rotation and flip render as in Tiled") {
    const test::TiledDirectory directory;
    test::RandomGenerator rng(7);
    for (const char* alignment : {"unspecified", "center", "topright"}) {
        CAPTURE(alignment);
        std::string objects;
        for (int id = 1; id <= 60; ++id) {
            const auto pick_side = [&] { return std::array{8, 16, -8, -16}[rng.next_below(4)]; };
            const Size size{pick_side(), pick_side()};
            const Point position = rng.next_point({16, 16, 48, 48});
            const unsigned gid = unsigned(id) | unsigned(rng.next_below(8)) << 29;
            objects += std::format(
                "<object id='{}' gid='{}' x='{}' y='{}' width='{}' height='{}' rotation='{}'/>", id,
                gid, position.x, position.y, size.width, size.height, 90 * rng.next_below(4));
        }
        const Path file = directory.write_tmx(
            {10, 10}, test::make_tileset_xml("", std::format("objectalignment='{}'", alignment)) +
                          "<objectgroup>" + objects + "</objectgroup>");
        const auto [map, messages] = tiled::import_map(file);
        CHECK(test::contains_substring(messages, "no longer sorted by y"));
        CHECK(test::count_tiled_pixel_mismatches(map, file) == 0);
        for (const char* name : {"out.tmx", "out.tmj"}) {
            export_map(map, directory / name);
            CHECK(test::count_tiled_pixel_mismatches(map, directory / name) == 0);
        }
    }
}

TEST_CASE("an imported object layer stays sorted by y if alignment does not change its order") {
    const test::TiledDirectory directory;
    const Map map =
        tiled::import_map(
            directory.write_tmx({8, 8}, test::make_tileset_xml("", "objectalignment='center'") +
                                            "<objectgroup><object gid='1' x='9' y='12'/><object "
                                            "gid='2' x='9' y='9'/></objectgroup>"))
            .map;
    CHECK(map.layers[0].as<ObjectLayer>()->sort_by_y);
}

TEST_CASE("tilesets and image layers that use one image share its pixels") {
    const test::TiledDirectory directory;
    const Map map =
        tiled::import_map(
            directory.write_tmx({1, 1}, test::make_tileset_xml() +
                                            "<tileset firstgid='65' tilewidth='8' "
                                            "tileheight='8'><image source='sheet.png'/></tileset>"
                                            "<imagelayer><image source='sheet.png'/></imagelayer>" +
                                            test::make_csv_layer_xml({1, 1}, "65")))
            .map;
    const std::vector<Sheet>& sheets = map.get_tilesets().at(0)->sheets;
    CHECK(sheets.at(0).image == sheets.at(1).image);
    CHECK(sheets.at(0).image == map.layers[0].as<ImageLayer>()->image);
}

TEST_CASE("an infinite map is cropped to its chunks, and its objects are translated to match") {
    const TiledDirectory directory;
    RandomGenerator rng(5);
    const auto make_chunk = [&](Point position) {
        return std::format("<chunk x='{}' y='{}' width='8' height='4'>{}</chunk>", position.x,
                           position.y, make_random_cells(rng, {8, 4}, 64));
    };
    const Map map = import_and_verify(
        directory,
        directory.write_tmx(map_size,
                            make_tileset_xml() + "<layer><data encoding='csv'>" +
                                make_chunk({-24, 4}) + make_chunk({8, -8}) +
                                "</data></layer><layer><data encoding='csv'/></layer>" +
                                "<objectgroup><object gid='2' x='-5' y='9'/></objectgroup>",
                            "infinite='1'"));
    CHECK(map.size == Size{48, 32});
}

TEST_CASE("image sub-rectangles and grid-sized tile rendering are imported") {
    const TiledDirectory directory;
    const Map map =
        tiled::import_map(
            directory.write_tmx(
                {2, 1},
                "<tileset firstgid='1' tilerendersize='grid' "
                "fillmode='preserve-aspect-fit'>"
                "<tile id='0' x='8' y='4' width='16' height='16'><image source='sheet.png'/></tile>"
                "<tile id='1' width='8' height='16'><image source='sheet.png'/></tile></tileset>" +
                    make_csv_layer_xml({2, 1}, "1,2")))
            .map;
    const std::vector<Layer>& sublayers = map.layers[0].as<Group>()->layers;
    const TileLayer& tiles = *sublayers[0].as<TileLayer>();
    CHECK(tiles.tileset->get_tile_image(tiles.tiles.at({0, 0})) ==
          load_png(directory / "sheet.png").get_cropped({8, 4, 16, 16}));
    CHECK(test::list_objects(*sublayers[1].as<ObjectLayer>()).front().shape ==
          Shape{.position = {10, 8}, .size = {4, 8}});
}
