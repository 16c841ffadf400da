#include "core/error.hpp"
#include "detect/keyed_cells.hpp"
#include "detect/sheet_fixtures.hpp"
#include "detect/sheet_import.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

SheetImportResult generate_and_import(const TilesetOptions& options,
                                      const TilesetImportOptions& import_options = {}) {
    const auto [image, expected] = make_known_sheet(generate_tileset(options));
    return import_sheet(LazyImage(image), expected, import_options);
}

std::vector<int> get_juniors(const Tileset& tileset) {
    std::vector<int> juniors;
    std::ranges::transform(tileset.terrains, std::back_inserter(juniors),
                           &TerrainDefinition::junior);
    return juniors;
}

} // namespace

TEST_CASE("juniors and variants are inferred from the pixels") {
    for (const std::string layout : {"godot-12x4", "corners-4x4"}) {
        INFO(layout);
        TilesetOptions options = make_basic_options(layout, "water,sand,grass,snow:sand", {16, 16});
        options.variants = 2;
        const auto [tileset, skipped_blocks] = generate_and_import(options);
        REQUIRE(get_juniors(tileset) == std::vector{0, 0, 1, 1});
        CHECK(tileset.terrains[0].name == "water");
        CHECK(tileset.terrains[2].name == "grass");
        CHECK(tileset.terrains[2].blocks.size() == 2);
        CHECK_FALSE(tileset.terrains[0].fills.empty());
        CHECK(skipped_blocks.empty());
    }
}

TEST_CASE("a terrain lies over a plain tile instead of a doubtful patch with a decorated fill") {
    auto [image, expected] = make_known_sheet(
        generate_tileset(make_basic_options("corners-4x4", "water,sand,grass", {16, 16})));
    for (PlacedBlock& block : expected.blocks) {
        block = make_corner_block(get_blob_cells(block));
    }
    PlacedBlock& sand_block = expected.blocks.front();
    sand_block.confidence = 0.6;
    const Point decorated_cell = *find_cell(get_blob_cells(sand_block), blob_fill_key);
    for_each_point(expected.grid.get_cell_rect(decorated_cell).get_expanded(-5),
                   [&](Point p) { image[p] = Color::from_rgb(0x202020); });

    const Tileset tileset = import_sheet(LazyImage(image), expected).tileset;
    CHECK(tileset.terrains.back().name == "grass");
    CHECK(tileset.terrains.back().junior == 0);
    const TerrainDefinition& background = tileset.terrains.front();
    CHECK(background.color.r > background.color.b); // Sand, not water.
    REQUIRE(background.fills.size() == 1);
    CHECK(background.fills.front().get_cell() != decorated_cell);
}

TEST_CASE("floors with rounded corners are stacked, unlike square floors and capped grounds") {
    const auto is_stacked = [](bool is_rounded, bool has_cap) {
        constexpr int patch_size = 48;
        Image image({2 * patch_size, patch_size});
        SheetCandidate candidate{{{16, 16}}};
        for (const int index : {0, 1}) {
            const Rect patch{index * patch_size, 0, patch_size, patch_size};
            for_each_point(patch, [&](Point p) {
                const Point outside = p - patch.get_expanded(-2).clamp_point(p);
                const int rgb = has_cap && p.y < 8   ? 0xF0F0F0
                                : outside != Point{} ? 0x202020
                                : index == 0         ? 0x50B040
                                                     : 0x4070D0;
                image[p] =
                    is_rounded && outside.x != 0 && outside.y != 0 ? Color{} : Color::from_rgb(rgb);
            });
            candidate.blocks.push_back(make_gathered_block(
                label_patch({3 * index, 0, 3, 3}, {3 * index + 1, 1}), Scheme::blob));
        }
        return import_sheet(LazyImage(image), candidate).tileset.extra_borders.allow_all;
    };
    CHECK(is_stacked(true, false));
    CHECK_FALSE(is_stacked(false, false));
    CHECK_FALSE(is_stacked(true, true));
}

TEST_CASE("transparent art gets an empty junior terrain") {
    const Tileset tileset =
        generate_and_import(make_basic_options("sides-4x4", "empty,stone", {16, 16})).tileset;
    CHECK(tileset.terrains.size() == 2);
    CHECK(tileset.has_empty_terrain());
}

TEST_CASE("named terrains are assigned to blocks in order") {
    const TilesetOptions options = make_basic_options("ring-15", "water,sand,grass", {16, 16});
    const auto import_with_names = [&](std::string_view list) {
        return generate_and_import(options, {.terrains = parse_terrain_list(list)});
    };
    CHECK(get_juniors(import_with_names("sea,beach,lawn:sea").tileset) == std::vector{0, 0, 0});
    CHECK(import_with_names("sea,beach").tileset.terrains.back().name == "beach");
    CHECK(import_with_names("sea,beach").skipped_blocks.size() == 1);
    CHECK_THROWS_AS(import_with_names("sea,beach,lawn,wood"), Error);
}

TEST_CASE("a ring layout imports as corners, or as blob through its quarters") {
    const TilesetOptions options = make_basic_options("ring-13", "water,sand", {16, 16});
    CHECK(generate_and_import(options).tileset.scheme == Scheme::corners);
    CHECK(generate_and_import(options, {.scheme = Scheme::blob}).tileset.scheme == Scheme::blob);
    CHECK_THROWS_AS(generate_and_import(options, {.scheme = Scheme::overlay}), Error);
}

TEST_CASE("a base-n block imports all of its terrains") {
    const Tileset tileset =
        generate_and_import(make_basic_options("base-n", "grass,water,stone:grass", {8, 8}))
            .tileset;
    CHECK(tileset.scheme == Scheme::base_n);
    REQUIRE(tileset.terrains.size() == 3);
    CHECK(tileset.terrains[1].name == "water");
}

TEST_CASE("a block that exceeds the sheet is rejected") {
    auto [image, expected] =
        make_known_sheet(generate_tileset(make_basic_options("corners-4x4", "water,sand", {8, 8})));
    expected.blocks.front().origin.x = 1;
    CHECK_THROWS_AS(import_sheet(LazyImage(image), expected), Error);
}
