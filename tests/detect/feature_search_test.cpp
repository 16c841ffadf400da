#include "detect/ground_search.hpp"
#include "detect/platform_search.hpp"
#include "detect/sheet_import.hpp"
#include "detect/slope_search.hpp"
#include "io/image_file.hpp"
#include "support/test_paths.hpp"
#include "tileset/composer.hpp"

#include <doctest/doctest.h>

#include <random>
#include <ranges>

using namespace ecotone;
using namespace ecotone::test;

namespace {

constexpr SheetGrid feature_grid{{16, 16}};
constexpr Color earth_color = Color::from_rgb(0x806048);
constexpr Color meadow_color = Color::from_rgb(0x50B040);
constexpr Color plank_color = Color::from_rgb(0xD0A060);
constexpr Color outline_color = Color::from_rgb(0x201820);

/// Fills `area` with `color`, and darkens a fixed pattern of pixels that repeats in every tile.
void fill_textured(Image& image, Rect area, Color color) {
    for_each_point(area, [&](Point p) {
        const int shade = (p.x % 8 * 3 + p.y % 8 * 5) % 7 == 0 ? 20 : 0;
        image[p] = {std::uint8_t(color.r - shade), std::uint8_t(color.g - shade),
                    std::uint8_t(color.b - shade), 255};
    });
}

/// Earth with grass along each side and in each corner at which `key` ends.
void draw_ground_tile(Image& image, Point cell, Key key) {
    constexpr int depth = 5;
    const Rect tile = feature_grid.get_cell_rect(cell);
    fill_textured(image, tile, earth_color);
    for (const Direction direction : directions) {
        const Point offset = to_offset(direction);
        if ((key & to_bit(direction)) == 0) {
            fill_textured(
                image,
                tile & tile.get_translated({offset.x * (16 - depth), offset.y * (16 - depth)}),
                meadow_color);
        }
    }
}

/// A rimmed top of 2x2 tiles at 1,1, and two rows of wall.
Image draw_small_plateau() {
    Image image({14 * 16, 6 * 16});
    fill_textured(image, feature_grid.get_block_rect({1, 1, 2, 4}), earth_color);
    fill_textured(image, feature_grid.get_block_rect({1, 1, 2, 2}).get_expanded(-3), meadow_color);
    return image;
}

Tileset import_image(const Image& image,
                     const SheetHints& hints = {
                         .tile_size = feature_grid.tile_size, .margin = Point{}, .spacing = 0}) {
    const Detection detection = detect_sheet(image, hints);
    REQUIRE_FALSE(detection.candidates.empty());
    return import_sheet(LazyImage(image), detection.candidates.front()).tileset;
}

bool has_face_tile(const TerrainDefinition& terrain, FaceRow row, FaceColumn column, Point cell) {
    return std::ranges::contains(terrain.face.tiles,
                                 FaceTile{row, column, SheetTile::from_cell(0, cell)});
}

/// The terrain over `junior` whose name ends in `suffix`.
TerrainDefinition get_derived_terrain(const Tileset& tileset, Terrain junior,
                                      std::string_view suffix) {
    const auto it = std::ranges::find_if(tileset.terrains, [&](const TerrainDefinition& terrain) {
        return terrain.junior == junior && terrain.name.ends_with(suffix);
    });
    INFO(suffix);
    REQUIRE(it != tileset.terrains.end());
    return *it;
}

/// The first terrain that has `cell` in a block.
Terrain get_terrain_at(const Tileset& tileset, Point cell) {
    const auto it = std::ranges::find_if(tileset.terrains, [&](const TerrainDefinition& terrain) {
        return std::ranges::any_of(terrain.blocks, [&](const Block& block) {
            return get_blob_cells({block.layout, block.origin}).contains(cell);
        });
    });
    REQUIRE(it != tileset.terrains.end());
    return Terrain(it - tileset.terrains.begin());
}

} // namespace

TEST_CASE("the tiles of a ground are labelled wherever they lie") {
    std::vector<Key> keys =
        label_patch({0, 0, 3, 3}, {1, 1}) | std::views::values | std::ranges::to<std::vector>();
    for (const Direction corner : corners) {
        keys.push_back(make_border_key(corner));
    }
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::ranges::shuffle(keys, std::mt19937(seed));
        Image image({4 * 16, 4 * 16});
        KeyedCells expected;
        for (int index = 0; const Key key : keys) {
            const Point cell{index % 4, index / 4};
            draw_ground_tile(image, cell, expected[cell] = key);
            ++index;
        }
        const std::vector<PlacedBlock> grounds = find_grounds(EdgeCache(image, feature_grid));
        REQUIRE(grounds.size() == 1);
        CHECK(get_blob_cells(grounds.front()) == expected);
    }
}

TEST_CASE("a ground of only a top tile and a fill has its top up to both ends") {
    Image image({3 * 16, 4 * 16});
    draw_ground_tile(image, {1, 1}, make_border_key(north));
    draw_ground_tile(image, {1, 2}, blob_fill_key);
    const TilesetPtr tileset = make_shared_tileset(import_image(image));
    REQUIRE(tileset->terrains.size() == 2);
    CHECK(tileset->terrains[1].collision == Collision::solid);
    TileComposer composer(tileset, Scheme::blob);
    const Pattern corner =
        make_transition_pattern(Scheme::blob, 1, 0, make_border_key(north, west));
    CHECK(render_recipe(*tileset, composer.compose(corner).front().recipe) ==
          image.get_cropped(feature_grid.get_cell_rect({1, 1})));
}

TEST_CASE("a slope is found on an opaque background of the given color") {
    constexpr Color sky_color = Color::from_rgb(0x80C0F0);
    Image image({3 * 16, 2 * 16}, sky_color);
    const KeyedCells ground{{{0, 0}, make_border_key(north)}, {{0, 1}, blob_fill_key}};
    for (const auto& [cell, key] : ground) {
        draw_ground_tile(image, cell, key);
    }
    for (int x = 0; x < 16; ++x) {
        fill_textured(image, Rect::from_edges(32 + x, 15 - x, 33 + x, 32), earth_color);
        fill_textured(image, {32 + x, 15 - x, 1, 5}, meadow_color);
    }
    const EdgeCache edges(image, feature_grid);
    CHECK(find_slope_tiles(edges, {&ground, 1}, {}, std::nullopt).front().empty());
    CHECK(find_slope_tiles(edges, {&ground, 1}, {}, sky_color).front() ==
          std::vector<SlopeTile>{{{}, SheetTile::from_cell(0, {2, 0})},
                                 {{.is_backing = true}, SheetTile::from_cell(0, {2, 1})}});
}

TEST_CASE("the ends of a platform and a ladder are found apart from other art") {
    Image image({6 * 16, 3 * 16});
    image.fill({16, 0, 16, 5}, plank_color);
    image.fill({50, 0, 14, 5}, plank_color);
    image.fill({0, 32, 14, 5}, plank_color);
    for (const int offset : {2, 12}) {
        image.fill({80 + offset, 16, 2, 16}, plank_color);
        image.fill({82, 16 + offset, 12, 2}, plank_color);
    }
    const EdgeCache edges(image, feature_grid);
    const std::vector<PlacedBlock> platforms = find_platforms(edges, {});
    REQUIRE(platforms.size() == 1);
    const auto get_cell = [&](Direction corner, QuarterCase quarter_case) {
        return platforms[0].origin + platforms[0].layout.quarters->at(corner, quarter_case);
    };
    CHECK(get_cell(north_west, QuarterCase::outer) == Point{3, 0});
    CHECK(get_cell(north_west, QuarterCase::horizontal_edge) == Point{1, 0});
    CHECK(get_cell(north_east, QuarterCase::outer) == Point{0, 2});
    CHECK(find_ladder(edges, {}) == Point{5, 1});
}

TEST_CASE("a plateau without stairs gets a second level, and a ramp on each") {
    const Tileset tileset = import_image(draw_small_plateau());
    REQUIRE(tileset.terrains.size() == 5);
    CHECK(compute_elevations(tileset) == std::vector<std::uint8_t>{0, 2, 4, 2, 4});
    for (const Terrain level : {1, 2}) {
        CHECK(get_derived_terrain(tileset, level, "ramp").collision == Collision::passage);
    }
}

TEST_CASE("stairs, a doorway and a waterfall in a plateau's wall become its openings") {
    Image image = draw_small_plateau();
    for (const int column : {5, 8, 11}) {
        fill_textured(image, feature_grid.get_block_rect({column, 3, 1, 2}), earth_color);
    }
    for (int y = 48; y < 80; y += 4) {
        image.fill({83, y, 10, 2}, plank_color);
    }
    image.fill({131, 52, 10, 28}, outline_color);
    image.fill({180, 48, 8, 32}, Color::from_rgb(0x4090E0));

    const Tileset tileset = import_image(image);
    for (const auto& [name, column] : {std::pair("stairs", 5), {"door", 8}, {"waterfall", 11}}) {
        const TerrainDefinition opening = get_derived_terrain(tileset, 1, name);
        CHECK(opening.role == TerrainRole::opening);
        CHECK(opening.collision == (column == 11 ? Collision::solid : Collision::passage));
        CHECK(has_face_tile(opening, FaceRow::top, FaceColumn::single, {column, 3}));
        CHECK(has_face_tile(opening, FaceRow::bottom, FaceColumn::single, {column, 4}));
    }
}

TEST_CASE("a room with a face under its north and south walls is a thin wall") {
    Image image({5 * 16, 7 * 16});
    const Rect room = feature_grid.get_block_rect({1, 1, 3, 4});
    const Rect floor = feature_grid.get_block_rect({2, 2, 1, 2});
    image.fill(room, meadow_color);
    image.fill(room.get_expanded(-2), outline_color);
    image.fill(floor.get_expanded(2), meadow_color);
    image.fill(floor, Color{});
    fill_textured(image, {floor.x, floor.y - 3, 16, 19}, earth_color);
    fill_textured(image, {room.x, room.get_bottom() - 3, room.width, 19}, earth_color);

    const TerrainDefinition wall = import_image(image).terrains.at(1);
    CHECK(wall.collision == Collision::solid);
    CHECK(has_face_tile(wall, FaceRow::middle, FaceColumn::middle, {2, 5}));
    const KeyedCells cells =
        get_blob_cells({wall.blocks.front().layout, wall.blocks.front().origin});
    CHECK(cells.at({1, 1}) == (to_bit(east) | to_bit(south)));
    CHECK(cells.at({1, 2}) == (to_bit(north) | to_bit(south)));
}

TEST_SUITE("corpus") {
    TEST_CASE("cliffs and walls are imported with their openings from real packs") {
        const auto import_pack = [](const Path& file) {
            return import_image(load_png(get_corpus_directory() / file), {});
        };
        using enum FaceRow;
        const Tileset cliffs = import_pack("packs/lpc-revised/Terrain/cliff_summer.png");
        const Terrain grass = get_terrain_at(cliffs, {5, 6});
        CHECK(cliffs.terrains[grass].face.height == 2);
        CHECK(has_face_tile(get_derived_terrain(cliffs, grass, "stairs"), bottom,
                            FaceColumn::single, {11, 11}));
        CHECK(has_face_tile(get_derived_terrain(cliffs, get_terrain_at(cliffs, {5, 1}), "door"),
                            bottom, FaceColumn::left, {7, 10}));

        const Tileset overworld = import_pack("scored/armm_overworld.png");
        const Terrain cliff = get_terrain_at(overworld, {4, 11});
        CHECK(overworld.terrains[cliff].face.height == 3);
        CHECK(overworld.terrains[cliff].junior == 0);
        CHECK(get_derived_terrain(overworld, cliff, "waterfall").collision == Collision::solid);

        const Tileset dungeon = import_pack("scored/kenney_tiny_dungeon.png");
        CHECK(has_face_tile(get_derived_terrain(dungeon, get_terrain_at(dungeon, {2, 0}), "door"),
                            bottom, FaceColumn::single, {9, 0}));

        const Tileset rooms = import_pack("packs/george/Interior_Walls_by_George.png");
        for (const Point origin : {Point{0, 0}, {5, 0}, {10, 0}, {0, 7}, {5, 7}}) {
            CHECK(has_face_tile(rooms.terrains[get_terrain_at(rooms, origin)], middle,
                                FaceColumn::left, origin + Point{0, 4}));
        }
    }

    TEST_CASE("a directory of platformer tiles gives a ground, its slopes and a platform") {
        std::vector<Path> files(std::filesystem::directory_iterator(get_corpus_directory() /
                                                                    "packs/kenney-grass-extended"),
                                {});
        std::ranges::sort(files);
        Image image({6 * 70, 6 * 70});
        for (int index = 0; const Path& file : files) {
            image.paste(load_png(file), {index % 6 * 70, index / 6 * 70});
            ++index;
        }
        const Tileset tileset = import_image(image, {.tile_size = Size{70, 70}});
        const Terrain ground = get_terrain_at(tileset, {0, 3});
        CHECK(std::ranges::contains(
            get_derived_terrain(tileset, ground, "slope").slope_tiles,
            SlopeTile{{.is_backing = true}, SheetTile::from_cell(0, {5, 2})}));
        CHECK(get_derived_terrain(tileset, 0, "platform").collision == Collision::one_way);
    }
}
