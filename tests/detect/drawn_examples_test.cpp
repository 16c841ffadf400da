#include "detect/keyed_cells.hpp"
#include "detect/sheet_fixtures.hpp"
#include "detect/sheet_import.hpp"
#include "detect/slope_search.hpp"
#include "detect/terrain_proposals.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

constexpr int example_tile_size = 16;
constexpr SheetGrid example_grid{{example_tile_size, example_tile_size}};
constexpr Color soil_color = Color::from_rgb(0x705040);
constexpr Color turf_color = Color::from_rgb(0x50B040);
constexpr Color rock_color = Color::from_rgb(0xC09060);

/// Darkens a fixed pattern of pixels that repeats in every tile.
Color add_speckles(Color color, Point p) {
    const int shade = (p.x % 8 * 3 + p.y % 8 * 5) % 7 == 0 ? 20 : 0;
    return {std::uint8_t(color.r - shade), std::uint8_t(color.g - shade),
            std::uint8_t(color.b - shade), 255};
}

/// Soil with turf on top and rock on the other sides.
void draw_ground(Image& image, Rect cells) {
    const Rect area = example_grid.get_block_rect(cells);
    for_each_point(area, [&](Point p) {
        const Color rim_color = p.y < area.y + 5 ? turf_color : rock_color;
        image[p] = add_speckles(area.get_expanded(-5).contains(p) ? soil_color : rim_color, p);
    });
}

/// Draws the slope tile at `cell` and its backing, as far as the image extends.
void draw_slope(Image& image, Point cell, SlopeShape shape) {
    const Rect area = example_grid.get_block_rect(Rect::from_origin_size(cell, {1, 2}));
    const auto [thin_depth, thick_depth] = shape.get_surface_depths();
    for_each_point(area & image.get_bounds(), [&](Point p) {
        const double fraction = (p.x - area.x + 0.5) / example_tile_size;
        const double depth = p.y - area.y + 0.5 -
                             std::lerp(thin_depth, thick_depth, fraction) * example_tile_size / 2;
        if (depth >= 0) {
            image[p] = add_speckles(depth < 5 ? turf_color : soil_color, p);
        }
    });
}

/// A 3x3 plateau at 1,1 with two rows of wall under it.
Image draw_plateau_sheet() {
    Image image({5 * example_tile_size, 7 * example_tile_size});
    const Rect silhouette{24, 24, 32, 64};
    const Rect top{24, 24, 32, 32};
    for_each_point(silhouette, [&](Point p) {
        image[p] = add_speckles(top.contains(p) ? turf_color : soil_color, p);
    });
    return image;
}

Tileset detect_and_import(const Image& image) {
    const Detection detection = detect_sheet(image, {.tile_size = example_grid.tile_size});
    REQUIRE_FALSE(detection.candidates.empty());
    return import_sheet(LazyImage(image), detection.candidates.front()).tileset;
}

/// Stacks the first sheets of one-block tilesets, and imports the result.
Tileset import_stacked_sheets(std::string_view first_terrains, std::string_view second_terrains) {
    Image image({6 * example_tile_size, 8 * example_tile_size});
    SheetCandidate candidate{example_grid};
    for (int row = 0; const std::string_view terrains : {first_terrains, second_terrains}) {
        auto [sheet_image, expected] = make_known_sheet(
            generate_tileset(make_basic_options("corners-4x4", terrains, example_grid.tile_size)));
        image.paste(sheet_image, {0, row * example_tile_size});
        candidate.blocks.push_back(expected.blocks.front());
        candidate.blocks.back().origin.y += std::exchange(row, 4);
    }
    return import_sheet(LazyImage(image), candidate).tileset;
}

} // namespace

TEST_CASE("a nine-slice is imported as solid ground, with its slope and a platform") {
    Image image({9 * example_tile_size, 7 * example_tile_size});
    draw_ground(image, {1, 1, 3, 3});
    draw_slope(image, {6, 1}, {});
    image.fill({16, 80, 48, 5}, rock_color);

    const Tileset tileset = detect_and_import(image);
    CHECK(tileset.scheme == Scheme::blob);
    CHECK(tileset.has_empty_terrain());
    REQUIRE(tileset.terrains.size() == 4);
    const Block& block = tileset.terrains[1].blocks.front();
    CHECK(get_blob_cells({block.layout, block.origin}) == label_patch({1, 1, 3, 3}, {2, 2}));
    CHECK(tileset.terrains[1].collision == Collision::solid);
    CHECK(tileset.terrains[2].role == TerrainRole::slope);
    CHECK(tileset.terrains[2].slope_tiles ==
          std::vector<SlopeTile>{{{}, SheetTile::from_cell(0, {6, 1})},
                                 {{.is_backing = true}, SheetTile::from_cell(0, {6, 2})}});
    CHECK(tileset.terrains[3].collision == Collision::one_way);
    CHECK(tileset.extra_borders == ExtraBorders{.joins = {{3, 1}}});
}

TEST_CASE("a patch without an east side is mirrored") {
    Image image({6 * example_tile_size, 5 * example_tile_size});
    draw_ground(image, {1, 1, 4, 3});
    image.fill(example_grid.get_block_rect({4, 1, 1, 3}), Color{});
    CHECK(detect_and_import(image).transforms.flip_horizontally);
}

TEST_CASE("a stretchable panel is not a terrain") {
    Image image({80, 80});
    image.fill({16, 16, 48, 48}, rock_color);
    image.fill({20, 20, 40, 40}, soil_color);
    CHECK(format_summary(detect_sheet(image)) == "nothing");
}

TEST_CASE("the wall under a plateau becomes its face") {
    const Tileset tileset = detect_and_import(draw_plateau_sheet());
    // The plateau, its second level, and a ramp for each.
    REQUIRE(tileset.terrains.size() == 5);
    const TerrainDefinition& plateau = tileset.terrains[1];
    CHECK(plateau.collision == Collision::edge);
    CHECK(plateau.face.height == 2);
    CHECK(std::ranges::contains(plateau.face.tiles, FaceTile{FaceRow::bottom, FaceColumn::right,
                                                             SheetTile::from_cell(0, {3, 5})}));
}

TEST_CASE("every slope shape is recognized by its outline, and a flat ledge is not") {
    using enum SlopeShape::Part;
    for (const SlopeShape::Part part : {steep, gentle_thin, gentle_thick}) {
        Image tile(example_grid.tile_size);
        draw_slope(tile, {}, {part});
        for (int bits = 0; bits < 4; ++bits) {
            const SlopeShape expected{part, bits % 2 == 1, bits >= 2};
            CHECK(detect_slope_shape(tile.get_flipped(expected.get_flips())) == expected);
        }
    }
    for (int height = 0; height <= example_tile_size; ++height) {
        Image tile(example_grid.tile_size);
        tile.fill({0, 0, example_tile_size, height}, rock_color);
        CHECK_FALSE(detect_slope_shape(tile).has_value());
    }
}

TEST_CASE("the best reading of a selected plateau has its wall") {
    const Tileset tileset{.tile_size = example_grid.tile_size,
                          .sheets = {{}, {LazyImage(draw_plateau_sheet()), example_grid}}};
    const std::vector<TerrainProposal> proposals = propose_terrains(tileset, 1, {1, 1, 3, 5});
    REQUIRE_FALSE(proposals.empty());
    const TerrainDefinition& terrain = proposals.front().terrain;
    REQUIRE(terrain.face.height == 2);
    CHECK(terrain.face.tiles.front().tile == SheetTile::from_cell(1, {1, 4}));
    CHECK(terrain.blocks.front().sheet == 1);
    CHECK(propose_terrains(tileset, 1, {20, 20, 3, 3}).empty());
}

TEST_CASE("blocks with the same fill become one terrain with a block against each neighbor") {
    const Tileset tileset = import_stacked_sheets("grass,water", "sand,water");
    REQUIRE(tileset.terrains.size() == 3);
    const TerrainDefinition& water = tileset.terrains[2];
    REQUIRE(water.blocks.size() == 2);
    CHECK(water.junior == 0);
    CHECK(water.blocks[1].against == Terrain{1});
}

TEST_CASE("terrains with transparent rims lie on top of each other") {
    const Tileset tileset = import_stacked_sheets("empty,grass", "empty,sand");
    REQUIRE(tileset.terrains.size() == 3);
    CHECK(tileset.get_rules().get_apparent_terrain(2, 1) == 1);
}
