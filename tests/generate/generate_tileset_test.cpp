#include "generate/tileset/generate_tileset.hpp"

#include "detect/seam_check.hpp"
#include "io/layout_file.hpp"
#include "support/fixtures.hpp"
#include "tileset/composer.hpp"

#include <doctest/doctest.h>

namespace ecotone {
namespace {

std::vector<Layout> get_all_layouts() {
    std::vector<Layout> layouts = get_built_in_layouts();
    layouts.push_back(make_base_n_layout(2));
    return layouts;
}

/// Returns an empty string if there are no seams.
std::string describe_first_seam(const Tileset& tileset) {
    const std::vector<Seam> seams = find_seams(make_shared_tileset(tileset));
    return seams.empty() ? "" : describe_seam(seams.front(), tileset);
}

void check_seamless_in_every_layout(TilesetOptions options) {
    for (const Layout& layout : get_all_layouts()) {
        INFO(layout.name);
        options.layout = layout;
        CHECK(describe_first_seam(generate_tileset(options)) == "");
    }
}

/// Brightness increases along x and y, so opposite sides do not match.
Image make_gradient(Size size, Color color) {
    Image image(size);
    for_each_point(image.get_bounds(), [&](Point p) {
        const auto light = std::uint8_t(90 * p.x / size.width + 90 * p.y / size.height);
        image[p] = blend_over(Color::from_rgb(0xFFFFFF, light), color);
    });
    return image;
}

const Image& get_first_sheet_image(const Tileset& tileset) {
    return tileset.sheets.front().image.get_image();
}

TEST_CASE("a generated chain is seamless in every layout") {
    for (const int side : {16, 32}) {
        INFO(side, " pixels");
        check_seamless_in_every_layout({.tile_size = {side, side}, .variants = 2});
    }
}

TEST_CASE("a generated tree is seamless in every layout") {
    check_seamless_in_every_layout(
        {.terrains = parse_terrain_list("grass,water,forest:grass"), .variants = 1});
}

TEST_CASE("a raised terrain is seamless in every layout") {
    TilesetOptions options{.terrains = parse_terrain_list("grass,plateau"), .variants = 2};
    options.terrains[1].face.height = 2;
    check_seamless_in_every_layout(options);
}

TEST_CASE("stacked sets and sets over empty terrain are seamless in every layout") {
    check_seamless_in_every_layout({.terrains = parse_terrain_list("dirt,snow,lava"),
                                    .tile_size = {16, 16},
                                    .any_borders = true,
                                    .variants = 1});
    check_seamless_in_every_layout(
        {.terrains = parse_terrain_list("empty,stone"), .tile_size = {24, 16}, .variants = 1});
}

TEST_CASE("non-tileable textures produce seamless sets in every layout") {
    check_seamless_in_every_layout(
        {.terrains = parse_terrain_list("low,high"),
         .textures = {{0, make_gradient({50, 41}, Color::from_rgb(0x702010))},
                      {1, make_gradient({32, 32}, Color::from_rgb(0x104080))}},
         .variants = 1});
}

TEST_CASE("random materials, styles, sizes and seeds produce seamless sets") {
    const std::vector<Layout> layouts = get_all_layouts();
    // Stairs, ladders and bridges have the fills and borders of stone and boards.
    std::vector<std::string_view> names = get_material_names();
    names.erase(names.begin(), std::ranges::find(names, "deep"));
    test::RandomGenerator rng(1);
    const auto random_fraction = [&] { return rng.next_below(5) / 4.0; };
    const auto random_material = [&] {
        return std::string(names[rng.next_below(int(names.size()))]);
    };
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const int side = std::array{16, 24, 32, 33, 48}[rng.next_below(5)];
        const TilesetOptions options{
            .layout = layouts[seed % layouts.size()],
            .terrains = parse_terrain_list("low,high"),
            .tile_size = {side, side},
            .materials = {{0, random_material()}, {1, random_material()}},
            .edges = {random_fraction(), random_fraction(), random_fraction(), random_fraction()},
            .variants = 1 + rng.next_below(2),
            .seed = seed};
        INFO("seed ", seed, ": ", options.materials.at(1), " over ", options.materials.at(0), ", ",
             options.layout.name, ", ", side, " pixels");
        CHECK(describe_first_seam(generate_tileset(options)) == "");
    }
}

TEST_CASE("a generated sheet with two slots swapped has seams") {
    for (const std::string name : {"godot-12x4", "corners-4x4", "sides-16"}) {
        INFO(name);
        Tileset tileset = generate_tileset({.layout = get_built_in_layout(name), .variants = 1});
        Sheet& sheet = tileset.sheets.front();
        const Point origin = tileset.terrains[1].blocks.front().origin;
        const Point a = origin + Point{1, 0};
        const Point b = origin + Point{3, 2};
        Image image = sheet.image.get_image();
        image.paste(sheet.get_tile_image(a), sheet.grid.get_cell_rect(b).get_origin());
        image.paste(sheet.get_tile_image(b), sheet.grid.get_cell_rect(a).get_origin());
        sheet.image = LazyImage(image);

        const std::vector<Seam> seams = find_seams(make_shared_tileset(tileset));
        CHECK(!seams.empty());
        for (const Seam& seam : seams) {
            CHECK((seam.tile.get_cell() == a || seam.tile.get_cell() == b));
        }
    }
}

TEST_CASE("the ternary sheet draws all 243 keys") {
    const TilesetPtr tileset =
        make_shared_tileset(generate_tileset({.layout = make_base_n_layout(3),
                                              .terrains = parse_terrain_list("grass,water,forest"),
                                              .any_borders = true}));
    TileComposer composer(tileset, Scheme::base_n);
    for (Key key = 0; key < 243; ++key) {
        INFO(key);
        const Variant variant = composer.compose(make_base_n_pattern(3, key)).front();
        CHECK(variant.origin == TileOrigin::drawn);
        CHECK(render_recipe(*tileset, variant.recipe).is_opaque());
    }
}

TEST_CASE("a tileable texture of the tile size is copied unchanged") {
    Image checkerboard({32, 32});
    for_each_point(checkerboard.get_bounds(), [&](Point p) {
        checkerboard[p] = Color::from_rgb((p.x / 4 + p.y / 4) % 2 == 0 ? 0x884422 : 0x226688);
    });
    const Tileset tileset = generate_tileset({.textures = {{0, checkerboard}}});
    CHECK(tileset.get_tile_image(tileset.terrains[0].fills.front()) == checkerboard);
}

TEST_CASE(
    "the generated sheet is deterministic and depends on the seed and each EdgeStyle member") {
    const TilesetOptions base_options{.layout = get_built_in_layout("corners-4x4"), .variants = 1};
    const Image base_image = get_first_sheet_image(generate_tileset(base_options));
    CHECK(get_first_sheet_image(generate_tileset(base_options)) == base_image);

    TilesetOptions reseeded_options = base_options;
    reseeded_options.seed = 1;
    CHECK(get_first_sheet_image(generate_tileset(reseeded_options)) != base_image);
    for (const auto member :
         {&EdgeStyle::roughness, &EdgeStyle::rounding, &EdgeStyle::outline, &EdgeStyle::shadow}) {
        TilesetOptions restyled_options = base_options;
        restyled_options.edges.*member = 0.1;
        CHECK(get_first_sheet_image(generate_tileset(restyled_options)) != base_image);
    }
}

TEST_CASE("prop footprints contain the foot and prop regions are valid at any tile size") {
    for (const int side : {4, 16, 32, 50}) {
        const Tileset tileset =
            generate_tileset({.tile_size = {side, side}, .props = true, .variants = 1});
        REQUIRE(!tileset.props.empty());
        for (const Prop& prop : tileset.props) {
            INFO(prop.name, " at ", side);
            CHECK(prop.footprint.contains(prop.anchor));
            CHECK((prop.region & get_first_sheet_image(tileset).get_bounds()) == prop.region);
            CHECK(!get_first_sheet_image(tileset).get_cropped(prop.region).is_fully_transparent());
        }
    }
}

TEST_CASE("generate_tileset rejects invalid options") {
    const auto check_rejected = [](const TilesetOptions& options, const char* expected_message) {
        CHECK_THROWS_WITH(generate_tileset(options), doctest::Contains(expected_message));
    };
    check_rejected({.terrains = parse_terrain_list("grass")}, "two terrains");
    check_rejected({.tile_size = {3, 3}}, "4 to 256");
    check_rejected({.paths = true}, "layout of sides");
    check_rejected({.materials = {{1, "cheese"}}}, "no material \"cheese\"");
    check_rejected({.textures = {{1, Image({8, 8})}}}, "nothing in it");
    check_rejected({.edges = {.shadow = 2}}, "from 0 to 1");
    check_rejected({.variants = 0}, "1 to 8 variants");
    check_rejected({.layout = make_base_n_layout(8),
                    .terrains = parse_terrain_list("a,b,c,d,e,f,g,h"),
                    .tile_size = {256, 256}},
                   "use smaller tiles");
}

} // namespace
TEST_CASE("a texture for a terrain that is not listed is an error") {
    TilesetOptions options;
    options.textures[9] = Image({4, 4});
    CHECK_THROWS_WITH_AS(generate_tileset(options), doctest::Contains("terrain 9"), Error);
}

} // namespace ecotone
