#include "convert/convert.hpp"
#include "generate/sample_map.hpp"
#include "io/layout_file.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"
#include "tileset/coverage.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

Image render_sample_map(const TilesetPtr& tileset, std::int64_t milliseconds = 0) {
    const Map map = make_sample_map(tileset);
    Renderer renderer;
    renderer.set_map(map);
    Image image(map.get_pixel_size());
    renderer.draw({.time_ms = milliseconds}, image);
    return image;
}

ConversionResult convert_to_layout(const TilesetPtr& source, std::string_view layout) {
    return convert_tileset(source, get_layout_by_name(layout, int(source->terrains.size())));
}

/// Makes every pixel distinct, so that a misplaced quarter is detectable.
Tileset randomize_pixels(Tileset tileset, test::RandomGenerator& rng) {
    Image image = tileset.sheets[0].image.get_image();
    for (Color& pixel : image.get_pixels()) {
        pixel = Color::from_rgb(rng.next_below(1 << 24), rng.next_bool(40) ? 100 : 255);
    }
    tileset.sheets[0].image = LazyImage(image);
    return tileset;
}

Tileset make_random_tileset(const Layout& layout, test::RandomGenerator& rng) {
    Tileset tileset = test::make_sample_tileset(layout.scheme, TerrainRules::make_chain(3));
    const Size cells{2 * layout.size.width, 2 * layout.size.height + 1};
    tileset.sheets[0].image = LazyImage(Image({cells.width * 4, cells.height * 4}));
    tileset.terrains[0].fills = {SheetTile::from_cell(0, {0, cells.height - 1})};
    tileset.terrains[1].blocks = {{0, {}, layout}, {0, {layout.size.width, 0}, layout}};
    tileset.terrains[2].blocks = {{0, {0, layout.size.height}, layout}};
    return randomize_pixels(tileset, rng);
}

} // namespace

TEST_CASE("conversion between layouts of the same scheme is pixel-exact") {
    test::RandomGenerator rng(33);
    for (const Layout& source_layout : get_built_in_layouts()) {
        const TilesetPtr source = make_shared_tileset(make_random_tileset(source_layout, rng));
        const Image expected = render_sample_map(source);
        for (const Layout& target_layout : get_built_in_layouts()) {
            if (target_layout.scheme == source_layout.scheme) {
                CAPTURE(source_layout.name);
                CAPTURE(target_layout.name);
                CHECK(render_sample_map(make_shared_tileset(
                          convert_tileset(source, target_layout).tileset)) == expected);
            }
        }
    }
}

TEST_CASE("conversion preserves weights, animation, flips and missing tiles") {
    test::RandomGenerator rng(34);
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        Tileset tileset =
            randomize_pixels(test::make_sample_tileset(scheme, TerrainRules({0, 0, 0})), rng);
        Block& block = tileset.terrains[scheme == Scheme::base_n ? 0 : 1].blocks[0];
        const Layout layout = block.layout;
        const Rect cells = Rect::from_size(layout.size);
        for (int iteration = 0; iteration < 4; ++iteration) {
            block.layout.at(rng.next_point(cells)) = {};
            tileset.sheets[0].tile_metadata[rng.next_point(cells)].weight = rng.next_below(4);
            tileset.sheets[0].tile_metadata[rng.next_point(cells)].animation = {
                {rng.next_point(cells), 100}, {rng.next_point(cells), 50}};
        }
        tileset.transforms = {.flip_horizontally = true, .prefer_untransformed = false};
        const TilesetPtr source = make_shared_tileset(tileset);
        const TilesetPtr result = make_shared_tileset(convert_tileset(source, layout).tileset);
        CHECK(render_sample_map(result) == render_sample_map(source));
        CHECK(render_sample_map(result, 120) == render_sample_map(source, 120));
    }
}

TEST_CASE("a conversion reports warnings only when it is lossy") {
    test::RandomGenerator rng(35);
    const TilesetPtr quarters =
        make_shared_tileset(make_random_tileset(get_layout_by_name("rpgmaker-a2", 3), rng));
    const ConversionResult conversion = convert_to_layout(quarters, "godot-12x4");
    CHECK(conversion.warnings.empty());
    CHECK(
        convert_to_layout(make_shared_tileset(conversion.tileset), "rpgmaker-a2").warnings.empty());

    const TilesetPtr blob =
        make_shared_tileset(randomize_pixels(test::make_sample_tileset(Scheme::blob), rng));
    CHECK(convert_to_layout(blob, "rpgmaker-a2")
              .warnings.at(0)
              .starts_with("rpgmaker-a2 cannot hold"));
    CHECK(convert_to_layout(blob, "sides-16")
              .warnings.at(0)
              .starts_with("The inner corners are lost"));
    CHECK_THROWS_WITH(convert_to_layout(blob, "overlay-32"), doctest::Contains("cannot be cut"));
}

TEST_CASE("conversion among blob, sides and corners leaves no tile missing") {
    test::RandomGenerator rng(36);
    const std::array names{"rpgmaker-xp", "sides-4x4", "corners-4x4", "reduced-16"};
    for (const char* source_layout : names) {
        const TilesetPtr source =
            make_shared_tileset(make_random_tileset(get_layout_by_name(source_layout, 3), rng));
        for (const char* target_layout : names) {
            CAPTURE(std::string(source_layout) + " to " + target_layout);
            const Coverage coverage = compute_coverage(
                make_shared_tileset(convert_to_layout(source, target_layout).tileset));
            CHECK(coverage.count_keys(CoverageStatus::assembled) +
                      coverage.count_keys(CoverageStatus::missing) ==
                  0);
        }
    }
}

TEST_CASE("a blob set converted to the dual grid renders the same image offset by half a tile") {
    test::RandomGenerator rng(37);
    Tileset tileset = make_random_tileset(get_layout_by_name("rpgmaker-a2", 3), rng);
    tileset.terrains.pop_back();
    tileset.terrains[1].blocks.pop_back();
    const TilesetPtr blob = make_shared_tileset(tileset);
    const Map cell_map = make_sample_map(blob);

    Map dual_grid_map =
        create_map({cell_map.size.width - 1, cell_map.size.height - 1},
                   make_shared_tileset(convert_to_layout(blob, "corners-4x4").tileset));
    dual_grid_map.layers[0].as<TerrainLayer>()->field.points =
        cell_map.layers[0].as<TerrainLayer>()->field.points;
    CHECK(render_map(dual_grid_map) ==
          render_map(cell_map).get_cropped(
              Rect::from_size(cell_map.get_pixel_size()).get_expanded(-2)));
}

TEST_CASE("conversion keeps faces, openings, slopes, joins and blocks against other terrains") {
    test::RandomGenerator rng(35);
    Tileset tileset =
        randomize_pixels(test::make_sample_tileset(Scheme::blob, TerrainRules({0, 0, 0})), rng);
    tileset.terrains[2].blocks[1].against = 1;
    tileset.extra_borders.joins = {{1, 2}};
    tileset.terrains[1].face = {2, {{.tile = SheetTile::from_cell(0, {1, 1}, {true})}}};
    tileset.terrains.push_back({.name = "stairs",
                                .junior = 1,
                                .role = TerrainRole::opening,
                                .face = {0, {{.tile = SheetTile::from_cell(0, {2, 1})}}}});
    tileset.terrains.push_back({.name = "slope",
                                .junior = 1,
                                .role = TerrainRole::slope,
                                .slope_tiles = {{.tile = SheetTile::from_cell(0, {3, 1})}}});
    const TilesetPtr source = make_shared_tileset(tileset);
    const auto render_terrain = [](const TilesetPtr& map_tileset) {
        Map map = create_map({8, 8}, map_tileset);
        map.layers[0].as<TerrainLayer>()->field.points =
            test::parse_grid({"00040000", "00444000", "01111220", "01131220", "00000000",
                              "00000000", "00000000", "00000000"});
        return render_map(map);
    };
    for (const Layout& layout : get_built_in_layouts()) {
        if (!can_convert(Scheme::blob, layout)) {
            continue;
        }
        CAPTURE(layout.name);
        const auto [converted, warnings] = convert_tileset(source, layout);
        CHECK_NOTHROW(converted.validate());
        CHECK(converted.extra_borders == source->extra_borders);
        CHECK(converted.terrains[2].blocks.back().against == 1);
        CHECK(converted.terrains[3].blocks.empty());
        CHECK(converted.get_tile_image(converted.terrains[1].face.tiles.at(0).tile) ==
              source->get_tile_image(source->terrains[1].face.tiles[0].tile));
        CHECK(std::ranges::any_of(warnings, [](const std::string& warning) {
                  return warning.starts_with(R"(The slopes of "slope" are lost)");
              }) == has_corner_tiles(layout.scheme));
        if (layout.scheme == Scheme::blob) {
            CHECK(render_terrain(make_shared_tileset(converted)) == render_terrain(source));
        }
    }
}
