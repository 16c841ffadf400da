#include "detect/rpg_maker_sheets.hpp"

#include "detect/edges.hpp"
#include "detect/sheet_fixtures.hpp"
#include "detect/sheet_import.hpp"
#include "io/layout_file.hpp"

#include <doctest/doctest.h>
#include <ranges>

using namespace ecotone;
using namespace ecotone::test;

namespace {

constexpr int autotile_side = 16;

/// A block of `layout_name`, in which a striped `fill` has a rim of `rim`. `phase` moves the
/// stripes.
Image draw_autotile(std::string_view layout_name, Color fill, Color rim, int phase = 0) {
    const Layout& layout = get_built_in_layout(layout_name);
    Image image({layout.size.width * autotile_side, layout.size.height * autotile_side}, fill);
    for_each_point(image.get_bounds(), [&](Point p) {
        if ((p.x + 2 * p.y + phase) % 8 < 2) {
            image[p] = blend_over(Color::from_rgb(0xFFFFFF, 30), fill);
        }
    });
    for (const auto& [cell, corner, key] : get_quarter_slots(*layout.quarters)) {
        const Rect tile = SheetGrid{{autotile_side, autotile_side}}.get_cell_rect(cell);
        for (const Direction direction : directions) {
            const Point offset = to_offset(direction);
            constexpr int shift = autotile_side - 3;
            if ((key & to_bit(direction)) == 0) {
                image.fill(tile.get_translated({offset.x * shift, offset.y * shift}) &
                               get_quarter_rect(tile, corner),
                           rim);
            }
        }
    }
    return image;
}

/// The closed patch of an autotile, as a roof or a wall has it.
Image draw_closed_patch(Color fill, Color rim) {
    return draw_autotile("rpgmaker-a2", fill, rim)
        .get_cropped({0, autotile_side, 2 * autotile_side, 2 * autotile_side});
}

class AutotileSheetImage {
public:
    explicit AutotileSheetImage(Size size_in_cells)
        : image_({size_in_cells.width * autotile_side, size_in_cells.height * autotile_side}) {}

    void add_block(Point cell, const Image& block) {
        image_.paste(block, {cell.x * autotile_side, cell.y * autotile_side});
    }

    Tileset import_tileset(int scale = 1) const {
        const Image image =
            image_.get_resized({image_.get_width() * scale, image_.get_height() * scale});
        const Detection detection = detect_sheet(image);
        REQUIRE(detection.is_confident);
        return import_sheet(LazyImage(image), detection.candidates.front()).tileset;
    }

private:
    Image image_;
};

std::vector<Point> get_frame_cells(const Tileset& tileset, Point cell) {
    return tileset.sheets.front().get_tile_metadata(cell).animation |
           std::views::transform(&SheetFrame::cell) | std::ranges::to<std::vector>();
}

constexpr Color autotile_grass = Color::from_rgb(0x48A040);
constexpr Color autotile_water = Color::from_rgb(0x3070D0);
constexpr Color autotile_dirt = Color::from_rgb(0x906038);
constexpr Color autotile_sand = Color::from_rgb(0xE0C880);
constexpr Color autotile_lava = Color::from_rgb(0xE85010);
constexpr Color autotile_outline = Color::from_rgb(0x282020);

} // namespace

TEST_CASE("an A1 sheet gives animated water and waterfalls") {
    AutotileSheetImage sheet({16, 12});
    const std::array<std::pair<Point, Color>, 3> liquids{
        {{{0, 0}, autotile_water}, {{8, 0}, autotile_lava}, {{0, 6}, Color::from_rgb(0x703090)}}};
    for (int frame = 0; frame < 3; ++frame) {
        for (const auto& [origin, color] : liquids) {
            sheet.add_block(origin + Point{2 * frame, 0},
                            draw_autotile("rpgmaker-a2", color, autotile_dirt, 2 * frame));
        }
        sheet.add_block({14, frame}, draw_autotile("rpgmaker-a2", autotile_water, white, 2 * frame)
                                         .get_cropped({0, 24, 32, 16}));
    }
    sheet.add_block({6, 0}, draw_autotile("rpgmaker-a2", autotile_grass, {}));
    const Tileset tileset = sheet.import_tileset();
    REQUIRE(tileset.terrains.size() == 6);
    CHECK(get_frame_cells(tileset, {1, 2}) == std::vector<Point>{{1, 2}, {3, 2}, {5, 2}, {3, 2}});
    CHECK(get_frame_cells(tileset, {0, 7}).size() == 4);
    CHECK(get_frame_cells(tileset, {15, 0}) == std::vector<Point>{{15, 0}, {15, 1}, {15, 2}});
    CHECK(get_frame_cells(tileset, {6, 1}).empty());
    const Terrain water = tileset.resolve_terrain("water");
    CHECK(tileset.terrains[tileset.resolve_terrain("grass")].junior == water);
    CHECK(tileset.get_rules().get_apparent_terrain(water, tileset.resolve_terrain("waterfall")) ==
          water);
}

TEST_CASE("an A2 sheet gives a terrain for each block, with or without a border, at any scale") {
    AutotileSheetImage sheet({16, 12});
    sheet.add_block({0, 0}, draw_autotile("rpgmaker-a2", autotile_grass, autotile_grass));
    sheet.add_block({2, 0}, draw_autotile("rpgmaker-a2", autotile_dirt, autotile_grass));
    sheet.add_block({4, 0}, draw_autotile("rpgmaker-a2", autotile_sand, autotile_outline));
    sheet.add_block({8, 9}, draw_autotile("rpgmaker-a2", white, {}));
    for (const int scale : {1, 2, 3}) {
        const Tileset tileset = sheet.import_tileset(scale);
        CHECK(tileset.tile_size == Size{16 * scale, 16 * scale});
        CHECK(std::ranges::equal(tileset.terrains,
                                 std::array{"empty", "grass", "dirt", "sand", "snow"}, {},
                                 &TerrainDefinition::name));
        CHECK(std::ranges::equal(tileset.terrains, std::array{0, 0, 1, 0, 0}, {},
                                 &TerrainDefinition::junior));
        CHECK(tileset.get_rules().get_apparent_terrain(4, 1) == 1);
        CHECK(tileset.sheets.front().tile_metadata.empty());
    }
}

TEST_CASE("the walls of A3 and A4 sheets become the faces of the roofs and tops above them") {
    for (const int top_height : {2, 3}) {
        AutotileSheetImage sheet({16, top_height == 2 ? 8 : 15});
        const int y = top_height + 2;
        for (int x = 0; const Color color : {autotile_lava, autotile_water}) {
            sheet.add_block({x, y}, top_height == 2
                                        ? draw_closed_patch(color, autotile_outline)
                                        : draw_autotile("rpgmaker-a2", color, autotile_outline));
            sheet.add_block({x, y + top_height},
                            draw_closed_patch(autotile_sand, autotile_outline));
            x += 2;
        }
        sheet.add_block({4, y + top_height}, draw_closed_patch(autotile_dirt, autotile_outline));
        const Tileset tileset = sheet.import_tileset();
        REQUIRE(tileset.terrains.size() == 4);
        const TerrainDefinition& top = tileset.terrains[2];
        CHECK(top.blocks.front().origin == Point{2, y});
        CHECK(top.collision == Collision::solid);
        CHECK(top.face.height == 2);
        CHECK(top.face.tiles.back() == FaceTile{FaceRow::bottom, FaceColumn::right,
                                                SheetTile::from_cell(0, {3, y + top_height + 1})});
        // A wall without a top is a terrain of its own.
        CHECK(tileset.terrains[3].blocks.front().origin == Point{4, y + top_height});
        CHECK(tileset.terrains[3].face.height == 0);
    }
}

TEST_CASE("another layout with the proportions of an RPG Maker sheet is not taken for one") {
    for (const std::string_view layout : {"gamemaker-8x6", "ascending-8x6"}) {
        const Tileset tileset =
            generate_tileset(make_basic_options(layout, "water,sand", {32, 32}));
        const Sheet& sheet = tileset.sheets.front();
        const Rect cells =
            Rect::from_origin_size(tileset.terrains[1].blocks.front().origin, {8, 6});
        CHECK_FALSE(detect_rpg_maker_sheet(sheet.crop_image(sheet.grid.get_block_rect(cells)), {}));
    }
}

TEST_CASE("a strip of XP or WOLF blocks is one animated terrain, whatever its material") {
    for (const std::string_view name : {"rpgmaker-xp", "wolf-1x5"}) {
        for (const int frame_count : {1, 4}) {
            INFO(name, " with ", frame_count, " frames");
            const Size size = get_built_in_layout(name).size;
            AutotileSheetImage sheet({frame_count * size.width, size.height});
            for (int frame = 0; frame < frame_count; ++frame) {
                sheet.add_block({frame * size.width, 0},
                                draw_autotile(name, autotile_grass, autotile_dirt, 2 * frame));
            }
            const Tileset tileset = sheet.import_tileset();
            REQUIRE(tileset.terrains.size() == 2);
            REQUIRE(tileset.terrains[1].blocks.size() == 1);
            CHECK(tileset.terrains[1].blocks.front().layout.name == name);
            CHECK(std::ssize(get_frame_cells(tileset, {0, 2})) ==
                  (frame_count > 1 ? frame_count : 0));
        }
    }
}

TEST_CASE("blocks that differ in water are frames, in ground variants, and in color terrains") {
    const auto import_pair = [](const Image& first, const Image& second) {
        AutotileSheetImage sheet({5, 4});
        sheet.add_block({0, 0}, first);
        sheet.add_block({3, 0}, second);
        return sheet.import_tileset();
    };
    const auto draw = [](Color fill, Color rim, int phase) {
        return draw_autotile("rpgmaker-a2", fill, rim, phase);
    };
    const Tileset frames = import_pair(draw(autotile_water, autotile_grass, 0),
                                       draw(autotile_water, autotile_grass, 1));
    CHECK(frames.terrains.back().blocks.size() == 1);
    CHECK(get_frame_cells(frames, {0, 1}) == std::vector<Point>{{0, 1}, {3, 1}});

    const Tileset variants =
        import_pair(draw(autotile_dirt, autotile_grass, 0), draw(autotile_dirt, autotile_grass, 1));
    CHECK(variants.terrains.back().blocks.size() == 2);
    CHECK(variants.sheets.front().tile_metadata.empty());

    // The recolored line is inside the rim, where no tile edge shows much of it.
    const auto add_inner_line = [&](Color color) {
        Image image = draw(autotile_water, autotile_grass, 0);
        for (const Rect line :
             {Rect{3, 19, 26, 1}, Rect{3, 44, 26, 1}, Rect{3, 19, 1, 26}, Rect{28, 19, 1, 26}}) {
            image.fill(line, color);
        }
        return image;
    };
    const Tileset shores =
        import_pair(add_inner_line(autotile_sand), add_inner_line(Color::from_rgb(0xC8B0A0)));
    CHECK(shores.terrains.size() == 3);
    CHECK(shores.terrains.back().blocks.size() == 1);
    CHECK(shores.sheets.front().tile_metadata.empty());
}
