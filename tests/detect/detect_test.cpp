#include "core/error.hpp"
#include "detect/grid_guesses.hpp"
#include "detect/sheet_fixtures.hpp"
#include "generate/sample_map.hpp"
#include "io/layout_file.hpp"
#include "render/renderer.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

KnownSheet make_sand_sheet(std::string_view layout, Size tile_size = {16, 16}) {
    return make_known_sheet(generate_tileset(make_basic_options(layout, "water,sand", tile_size)));
}

void check_detected(const KnownSheet& sheet) {
    CHECK(format_summary(detect_sheet(sheet.image)) == format_summary(sheet.expected));
}

Image make_noise_image(Size size, unsigned seed) {
    RandomGenerator rng(seed);
    Image image(size);
    std::ranges::generate(image.get_pixels(),
                          [&] { return Color::from_rgb(rng.next_below(1 << 24)); });
    return image;
}

} // namespace

TEST_CASE("every layout is detected with confidence") {
    std::vector<Layout> layouts = get_built_in_layouts();
    layouts.push_back(make_base_n_layout(2));
    for (const Layout& layout : layouts) {
        const KnownSheet sheet = make_sand_sheet(layout.name);
        const Detection detection = detect_sheet(sheet.image);
        CHECK(format_summary(detection) == format_summary(sheet.expected));
        CHECK(detection.is_confident);
    }
}

TEST_CASE("a sheet is detected with any style, margin, spacing, offset and scale") {
    RandomGenerator rng(1);
    for (const Layout& layout : get_built_in_layouts()) {
        const KnownSheet sheet =
            make_known_sheet(generate_tileset(make_random_options(rng, layout.name)));
        check_detected(repack_sheet(sheet, make_random_packing(rng)));
    }
}

TEST_CASE("extruded tiles are detected, also if the art is upscaled") {
    for (const int scale : {1, 2, 3}) {
        INFO(scale);
        KnownSheet sheet = repack_sheet(make_sand_sheet("corners-4x4"),
                                        {.margin = {1, 1}, .spacing = 2, .scale = scale});
        const SheetGrid& grid = sheet.expected.grid;
        for_each_point(
            Rect::from_size(grid.get_size_in_cells(sheet.image.size())), [&](Point cell) {
                const Rect tile = grid.get_cell_rect(cell);
                for_each_point(tile.get_expanded(1),
                               [&](Point p) { sheet.image[p] = sheet.image[tile.clamp_point(p)]; });
            });
        const std::vector<GridGuess> guesses = guess_grids(sheet.image, {});
        const auto guess = std::ranges::find(guesses, grid, &GridGuess::grid);
        REQUIRE(guess != guesses.end());
        CHECK(guess->prior > 1);
        check_detected(sheet);
    }
}

TEST_CASE("two stacked sides sets are not detected as a base-n block") {
    for (const Size tile : {Size{12, 12}, Size{24, 16}, Size{32, 32}}) {
        check_detected(make_known_sheet(
            generate_tileset(make_basic_options("sides-16", "water,ground,grass", tile))));
    }
}

TEST_CASE("non-square tiles are detected") {
    check_detected(make_sand_sheet("corners-4x4", {32, 16}));
    check_detected(make_sand_sheet("rpgmaker-a2", {16, 24}));
}

TEST_CASE("detection tolerates lossy compression noise") {
    RandomGenerator rng(2);
    KnownSheet sheet = make_sand_sheet("ring-15");
    for (Color& pixel : sheet.image.get_pixels()) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            pixel.*channel =
                std::uint8_t(std::clamp(pixel.*channel + rng.next_in_range(-9, 9), 0, 255));
        }
    }
    check_detected(sheet);
}

TEST_CASE("magenta is detected as the color key") {
    const Color magenta = Color::from_rgb(0xFF00FF);
    const KnownSheet sheet =
        repack_sheet(make_sand_sheet("sides-4x4"), {.spacing = 2, .background = magenta});
    const Detection detection = detect_sheet(sheet.image);
    REQUIRE(format_summary(detection) == format_summary(sheet.expected));
    CHECK(detection.candidates.front().color_key == magenta);
}

TEST_CASE("a ring is gathered with inner corners located elsewhere on the sheet") {
    const KnownSheet ring = make_sand_sheet("ring-13");
    const SheetGrid grid = ring.expected.grid;
    Image asset_pack({8 * 16, 6 * 16});
    asset_pack.paste(ring.image.get_cropped(grid.get_block_rect({0, 0, 3, 3})),
                     grid.get_cell_rect({4, 3}).get_origin());
    asset_pack.paste(ring.image.get_cropped(grid.get_block_rect({3, 0, 2, 2})),
                     grid.get_cell_rect({1, 1}).get_origin());

    const Detection detection = detect_sheet(asset_pack);
    REQUIRE(format_summary(detection) == "gathered 16x16 at 16,16");
    const Layout& gathered_layout = detection.candidates.front().blocks.front().layout;
    const Layout& original_layout = ring.expected.blocks.front().layout;
    for_each_point({0, 0, 3, 3}, [&](Point p) {
        CHECK(gathered_layout.at(p + Point{3, 2}) == original_layout.at(p));
    });
    for_each_point({0, 0, 2, 2}, [&](Point p) {
        CHECK(gathered_layout.at(p) == original_layout.at(p + Point{3, 0}));
    });
}

TEST_CASE("images that are not sheets yield no candidates") {
    Image circles({96, 96});
    Image gradient({96, 64});
    for_each_point(circles.get_bounds(), [&](Point p) {
        circles[p] = std::hypot(p.x % 32 - 15.5, p.y % 32 - 15.5) < 13 ? white : Color{};
    });
    for_each_point(gradient.get_bounds(),
                   [&](Point p) { gradient[p] = Color::from_rgb(p.x << 17 | p.y << 2); });
    const TilesetPtr tileset = make_shared_tileset(
        generate_tileset(make_basic_options("corners-4x4", "water,sand", {8, 8})));

    for (const Image& image :
         {Image(), Image({1, 1}, white), Image({64, 64}), Image({64, 64}, white),
          make_noise_image({64, 96}, 3), make_noise_image({4, 4}, 4).get_resized({64, 64}), circles,
          gradient, render_map(make_island_map(tileset, {14, 12}))}) {
        CHECK(format_summary(detect_sheet(image)) == "nothing");
    }
}

TEST_CASE("a hinted layout is accepted with low confidence when it does not match") {
    const Layout layout = get_layout_by_name("corners-4x4", 2);
    const Detection detection =
        detect_sheet(make_noise_image({80, 40}, 5), {{layout}, Size{10, 10}});
    CHECK(format_summary(detection) == "corners-4x4 10x10 at 0,0\ncorners-4x4 10x10 at 40,0");
    CHECK_FALSE(detection.is_confident);
    CHECK(format_summary(detect_sheet(make_noise_image({30, 30}, 5), {{layout}, Size{10, 10}})) ==
          "nothing");
}

TEST_CASE("out-of-range hints are rejected") {
    const Image image({64, 64});
    CHECK_THROWS_AS(detect_sheet(image, {.tile_size = Size{0, 16}}), Error);
    CHECK_THROWS_AS(detect_sheet(image, {.spacing = -1}), Error);
    CHECK_THROWS_AS(detect_sheet(image, {.origin = Point{1'000'000'000, 0}}), Error);
}
