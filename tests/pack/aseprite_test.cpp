#include "formats/aseprite/sprite.hpp"
#include "formats/image/decoders.hpp"
#include "formats/source/sheet_update.hpp"
#include "formats/tiled/read/import.hpp"
#include "io/file_io.hpp"
#include "pack/pack_import.hpp"
#include "support/fixtures.hpp"
#include "support/sprite_builder.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using test::SpriteBuilder;

namespace {

constexpr Color opaque_red = Color::from_rgb(0xFF0000);
constexpr Color opaque_green = Color::from_rgb(0x00FF00);
constexpr Color opaque_blue = Color::from_rgb(0x0000FF);

Image decode_sprite(const SpriteBuilder& sprite) {
    return decode_image(sprite.encode(), ".aseprite");
}

Image make_pixel(Color color) {
    return Image({1, 1}, color);
}

Tileset import_sprite(const test::TempDirectory& directory, const SpriteBuilder& sprite) {
    write_file(directory / "art.aseprite", sprite.encode());
    return *make_shared_tileset(import_pack(std::array{directory / "art.aseprite"}).front());
}

} // namespace

TEST_CASE("a sprite shows only its visible layers") {
    SpriteBuilder sprite({4, 1});
    sprite.add_frame().add_layer().add_layer({.flags = 0}).add_layer({.flags = 0, .type = 1});
    sprite.add_layer({.depth = 1})
        .add_layer({.flags = 65})
        .add_layer({.type = 1})
        .add_layer({.depth = 1});
    sprite.add_cel(0, Image({9, 3}, opaque_red), {.position = {-2, -1}});
    for (const auto& [layer_index, x] : {std::pair(1, 0), {3, 1}, {4, 2}, {6, 3}}) {
        sprite.add_cel(layer_index, make_pixel(opaque_blue), {.position = {x, 0}});
    }
    Image expected({4, 1}, opaque_red);
    expected[{3, 0}] = opaque_blue;
    CHECK(decode_sprite(sprite) == expected);
}

TEST_CASE("the opacities of a cel, its layer and a separately composited group multiply") {
    SpriteBuilder sprite({1, 1});
    sprite.add_frame()
        .add_layer({.type = 1, .opacity = 128})
        .add_layer({.depth = 1, .opacity = 128});
    sprite.add_cel(1, make_pixel(opaque_red), {.opacity = 128});
    for (const auto& [header_flags, alpha] : {std::pair(0, 128), {1, 64}, {3, 32}}) {
        sprite.header_flags = header_flags;
        CHECK(decode_sprite(sprite)[{0, 0}] == Color::from_rgb(0xFF0000, std::uint8_t(alpha)));
    }
}

TEST_CASE("a cel's z-index moves it past other layers") {
    SpriteBuilder sprite({1, 1});
    sprite.add_frame().add_layer().add_layer();
    sprite.add_cel(0, make_pixel(opaque_red), {.z_index = 1}).add_cel(1, make_pixel(opaque_blue));
    CHECK(decode_sprite(sprite) == make_pixel(opaque_red));
}

TEST_CASE("each blend mode gives the result of its formula") {
    // For a backdrop of (0.8, 0.4, 0.2) and a source of (0.2, 0.6, 0.4).
    constexpr auto expected_colors = std::to_array<std::uint32_t>(
        {0x339966, 0x293D14, 0xD6C285, 0xAD7A29, 0x336633, 0xCC9966, 0xFFFF55, 0x000000, 0x528529,
         0xB4722B, 0x993333, 0xAD8570, 0x1CB569, 0xB26E4C, 0x3DA370, 0xC25C29, 0xFFFF99, 0x990000,
         0xFFAA80});
    for (int mode = 0; const std::uint32_t expected : expected_colors) {
        SpriteBuilder sprite({2, 1});
        sprite.add_frame().add_layer().add_layer({.blend_mode = mode++});
        sprite.add_cel(0, make_pixel(Color::from_rgb(0xCC6633)))
            .add_cel(1, Image({2, 1}, Color::from_rgb(0x339966)));
        const Image image = decode_sprite(sprite);
        CAPTURE(mode);
        CHECK(to_hex(image[{0, 0}]) == to_hex(Color::from_rgb(expected)));
        CHECK(image[{1, 0}] == Color::from_rgb(0x339966));
    }
}

TEST_CASE("grayscale and indexed sprites are decoded") {
    SpriteBuilder gray({1, 1});
    gray.bits_per_pixel = 16;
    CHECK(decode_sprite(gray.add_frame().add_layer().add_raw_cel(0, "\x40\x20")) ==
          make_pixel({64, 64, 64, 32}));

    for (const bool is_background : {false, true}) {
        SpriteBuilder indexed({2, 1});
        indexed.bits_per_pixel = 8;
        indexed.transparent_index = 1;
        indexed.add_frame().add_palette({opaque_red, opaque_green, opaque_blue});
        indexed.add_chunk(0x0004, SpriteBuilder::encode_integers<1>(1, 0, 2, 1, 9, 9, 9));
        indexed.add_layer({.flags = is_background ? 9 : 1}).add_raw_cel(0, "\1\2");
        CHECK(decode_sprite(indexed)[{0, 0}] == (is_background ? opaque_green : Color{}));
        CHECK(decode_sprite(indexed)[{1, 0}] == opaque_blue);
    }

    SpriteBuilder old({1, 1});
    old.bits_per_pixel = 8;
    old.add_frame().add_chunk(0x0011, SpriteBuilder::encode_integers<1>(1, 0, 1, 1, 63, 0, 0));
    CHECK(decode_sprite(old.add_layer().add_raw_cel(0, "\1")) == make_pixel(opaque_red));
}

TEST_CASE("a tilemap layer draws its tiles with their flips") {
    Image tiles({2, 4});
    tiles[{1, 2}] = opaque_red;
    SpriteBuilder sprite({10, 2});
    sprite.add_frame().add_tileset(tiles).add_layer({.type = 2});
    sprite.add_tilemap_cel(
        0, SpriteBuilder::encode_integers<4>(1, 1 | 1U << 31, 1 | 1U << 30, 1 | 5U << 29, 7));
    Image expected({10, 2});
    for (const Point p : {Point{1, 0}, {2, 0}, {5, 1}, {7, 1}}) {
        expected[p] = opaque_red;
    }
    CHECK(decode_sprite(sprite) == expected);
}

TEST_CASE("frames animate only the tiles that change, with their durations") {
    const test::TempDirectory directory;
    SpriteBuilder sprite({16, 8});
    sprite.grid_cell = {0, 0, 8, 8};
    sprite.add_frame(50).add_layer().add_layer().add_cel(0, Image({16, 8}, opaque_red));
    sprite.add_frame(70).add_linked_cel(0, 0).add_cel(1, make_pixel(opaque_blue),
                                                      {.position = {9, 0}});
    const Sheet sheet = import_sprite(directory, sprite).sheets.at(0);
    CHECK(sheet.grid == SheetGrid{{8, 8}});
    CHECK(sheet.get_tile_metadata({0, 0}).animation.empty());
    CHECK(sheet.get_tile_metadata({1, 0}).animation ==
          std::vector<SheetFrame>{{{1, 0}, 50}, {{1, 1}, 70}});
    CHECK(sheet.get_tile_image({1, 1})[{0, 0}] == opaque_red);
    CHECK(sheet.get_tile_image({1, 1})[{1, 0}] == opaque_blue);
}

TEST_CASE("each tag is a sheet that plays in its direction and survives inserted frames") {
    const test::TempDirectory directory;
    const auto make_sprite = [](int first_tagged_frame) {
        std::vector<Image> frames;
        for (int index = -first_tagged_frame; index < 3; ++index) {
            frames.emplace_back(Size{16, 16}, make_distinct_color(index + 9));
        }
        return auto(test::make_simple_sprite(frames).add_tag("wave", first_tagged_frame,
                                                             first_tagged_frame + 2, 3));
    };
    const Tileset tileset = import_sprite(directory, make_sprite(1));
    REQUIRE(tileset.sheets.size() == 2);
    CHECK(tileset.sheets[0].tile_metadata.empty());
    CHECK(tileset.sheets[1].source.tag == "wave");
    CHECK(tileset.sheets[1].get_tile_metadata({}).animation ==
          std::vector<SheetFrame>{{{0, 2}}, {{0, 1}}, {{0, 0}}, {{0, 1}}});

    write_file(directory / "art.aseprite", make_sprite(2).encode());
    const Tileset refreshed = refresh_sheets(tileset);
    CHECK(refreshed.sheets[0].get_tile_metadata({}).animation.size() == 2);
    CHECK(refreshed.sheets[1].image == tileset.sheets[1].image);

    write_file(directory / "art.aseprite", make_sprite(1).encode());
    CHECK(refresh_sheets(refreshed).sheets[0].tile_metadata.empty());
}

TEST_CASE("a slice is a prop that follows the slice") {
    const test::TempDirectory directory;
    SpriteBuilder sprite = test::make_simple_sprite({Image({32, 32}, opaque_red)});
    Tileset tileset =
        import_sprite(directory, auto(sprite).add_slice("chest", {2, 3, 8, 9}, {1, 7}));
    REQUIRE(tileset.props.size() == 1);
    CHECK(tileset.props[0].name == "chest");
    CHECK(tileset.props[0].anchor == Point{1, 7});

    tileset.props[0].name = "box";
    write_file(directory / "art.aseprite",
               sprite.add_slice("chest", {9, 3, 8, 9}, {1, 7}).encode());
    tileset = refresh_sheets(tileset);
    REQUIRE(tileset.props.size() == 1);
    CHECK(tileset.props[0].name == "box");
    CHECK(tileset.props[0].region == Rect{9, 3, 8, 9});
}

TEST_CASE("a Tiled tileset takes the first frame of an Aseprite image, and follows its changes") {
    const test::TempDirectory directory;
    const auto write_sprite = [&](Color color) {
        write_file(
            directory / "art.ase",
            test::make_simple_sprite({Image({16, 8}, color), Image({16, 8}, white)}).encode());
    };
    write_sprite(opaque_red);
    write_file(directory / "set.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='art.ase'/></tileset>");
    const Tileset tileset = tiled::import_tilesets(directory / "set.tsx").tilesets.at(0);
    CHECK(tileset.sheets.at(0).image.get_image() == Image({16, 8}, opaque_red));
    write_sprite(opaque_blue);
    CHECK(refresh_sheets(tileset).sheets.at(0).image.get_image() == Image({16, 8}, opaque_blue));
}

TEST_CASE("a truncated sprite is refused at every length, and a corrupt one never crashes") {
    SpriteBuilder sprite({4, 4});
    sprite.header_flags = 3;
    sprite.add_frame()
        .add_palette({white})
        .add_tileset(Image({2, 4}, white))
        .add_layer({.type = 1});
    sprite.add_layer({.type = 2, .depth = 1}).add_layer().add_cel(2, Image({2, 2}, white));
    sprite.add_tilemap_cel(1, SpriteBuilder::encode_integers<4>(1, 1))
        .add_slice("s", {0, 0, 2, 2}, {});
    const std::string bytes = sprite.add_tag("t", 0, 1).add_frame().add_linked_cel(2, 0).encode();
    for (std::size_t length = 6; length < bytes.size(); ++length) {
        CHECK_THROWS_WITH_AS(decode_image(bytes.substr(0, length), ".ase"),
                             doctest::Contains("truncated"), Error);
    }
    test::RandomGenerator rng(5);
    int refusal_count = 0;
    for (int trial = 0; trial < 500; ++trial) {
        std::string corrupt_bytes = bytes;
        corrupt_bytes[rng.next_in_range(128, int(bytes.size()) - 1)] = char(rng.next_below(256));
        try {
            CHECK(decode_image(corrupt_bytes, ".ase").size() == Size{4, 4});
        } catch (const Error&) {
            ++refusal_count;
        }
    }
    CHECK(refusal_count > 50);
}

TEST_CASE("a sprite that declares far more pixels than it holds is refused by name") {
    const test::TempDirectory directory;
    const auto check_refused = [&](const SpriteBuilder& sprite, const char* cause) {
        CHECK_THROWS_WITH_AS(import_sprite(directory, sprite), doctest::Contains(cause), FileError);
        CHECK_THROWS_WITH_AS(import_sprite(directory, sprite), doctest::Contains("art.aseprite: "),
                             FileError);
    };
    check_refused(SpriteBuilder({10'000, 10'000}).add_frame(), "10000x10000");
    check_refused(SpriteBuilder({4, 4}).add_frame().add_layer().add_chunk(
                      0x2005, SpriteBuilder::encode_integers<1>(0, 0, 0, 0, 0, 0, 255, 2) +
                                  std::string(8, '\0') +
                                  SpriteBuilder::encode_integers<2>(60'000, 60'000, 0)),
                  "60000x60000");
    SpriteBuilder long_sprite({2'000, 2'000});
    for (int index = 0; index < 300; ++index) {
        long_sprite.add_frame();
        if (index == 100) {
            check_refused(long_sprite, "101 frames");
        }
    }
    check_refused(long_sprite, "the limit is 256");
}
