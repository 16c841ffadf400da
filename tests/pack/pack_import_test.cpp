#include "formats/source/sheet_update.hpp"
#include "generate/tileset/generate_tileset.hpp"
#include "image/png.hpp"
#include "io/layout_file.hpp"
#include "io/tileset_file.hpp"
#include "pack/pack_import.hpp"
#include "pack/plain_grid.hpp"
#include "support/fixtures.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;

namespace {

Image generate_sheet_image(std::string_view layout, std::string_view terrains) {
    TilesetOptions options{
        .terrains = parse_terrain_list(terrains), .tile_size = {16, 16}, .variants = 1};
    options.layout = get_layout_by_name(layout, 2);
    return generate_tileset(options).sheets.front().image.get_image();
}

struct PackFixture {
    Path write_image(const Path& name, const Image& image) const {
        create_directories((directory / name).parent_path());
        write_file(directory / name, encode_png(image));
        return directory / name;
    }

    std::vector<Tileset> import_directory() const {
        return import_pack({&directory.get_path(), 1});
    }

    test::TempDirectory directory;
};

Image make_numbered_tile(int number) {
    return Image({8, 8}, make_distinct_color(number));
}

/// Fills `area` with `color`, inside a black outline that has no corners.
void draw_outlined_box(Image& image, Rect area, Color color) {
    image.fill({area.x + 1, area.y, area.width - 2, area.height}, Color::from_rgb(0));
    image.fill({area.x, area.y + 1, area.width, area.height - 2}, Color::from_rgb(0));
    image.fill(area.get_expanded(-1), color);
}

} // namespace

TEST_CASE_FIXTURE(PackFixture, "numbered tiles are packed as the sheet that they were cut from") {
    const Image image = generate_sheet_image("godot-12x4", "water,grass");
    const SheetGrid grid{{16, 16}};
    for_each_point(Rect::from_size(grid.get_size_in_cells(image.size())), [&](Point cell) {
        if (const Image tile = image.get_cropped(grid.get_cell_rect(cell));
            !tile.is_fully_transparent()) {
            write_image(std::format("tile{}.png", cell.y * image.get_width() / 16 + cell.x), tile);
        }
    });
    const Tileset tileset = import_directory().at(0);
    CHECK(tileset.sheets.at(0).image.get_image() == image);
    CHECK(tileset.terrains.back().blocks.at(0).layout.name == "godot-12x4");
}

TEST_CASE_FIXTURE(PackFixture, "tiles keep their cells when files are added, changed and removed") {
    test::RandomGenerator rng(3);
    std::map<std::string, int> numbers_by_name{{"m.png", 0}, {"n.png", 1}};
    for (const auto& [name, number] : numbers_by_name) {
        write_image(name, make_numbered_tile(number));
    }
    const Path file = directory / "set.ecotiles";
    test::write_tileset_file(import_directory().at(0), file);
    for (int number = 2; number < 30; ++number) {
        const Sheet previous = load_tileset(file)->sheets.at(0);
        const std::string name = std::format("{}.png", char('h' + rng.next_below(10)));
        if (rng.next_bool(3)) {
            remove(directory / name);
        } else {
            write_image(name, make_numbered_tile(numbers_by_name[name] = number));
        }
        test::write_tileset_file(refresh_sheets(*load_tileset(file)), file);

        const Sheet sheet = load_tileset(file)->sheets.at(0);
        CHECK(sheet.id == previous.id);
        CHECK(std::ranges::starts_with(sheet.source.file_names, previous.source.file_names));
        REQUIRE(sheet.source.file_names.size() == numbers_by_name.size());
        for (int index = 0; const std::string& file_name : sheet.source.file_names) {
            CHECK(sheet.get_tile_image({index % 2, index / 2}) ==
                  make_numbered_tile(numbers_by_name.at(file_name)));
            ++index;
        }
    }
    CHECK_FALSE(exists(directory / "set.sheet2.png"));

    write_image("m.png", Image({9, 9}));
    CHECK_THROWS_WITH_AS(refresh_sheets(*load_tileset(file)), doctest::Contains("m.png: is 9x9"),
                         FileError);
}

TEST_CASE_FIXTURE(PackFixture, "sheets share a tileset only if their terrains can") {
    write_image("a.png", generate_sheet_image("corners-4x4", "water,sand"));
    write_image("b/blob.png", generate_sheet_image("godot-12x4", "water,grass"));
    write_image("c.png", generate_sheet_image("corners-4x4", "lava,snow"));
    write_image("Preview.png", Image({64, 64}, white));
    write_file(directory / "broken.png", "not an image");
    const std::vector<Tileset> tilesets = import_directory();
    REQUIRE(tilesets.size() == 2);
    CHECK(tilesets[1].name == tilesets[0].name + ".2");
    CHECK(tilesets[0].sheets.size() == 2);
    REQUIRE(tilesets[0].terrains.size() == 4);
    CHECK(tilesets[0].terrains[3].junior == 2);
    CHECK(tilesets[0].terrains[3].blocks.at(0).sheet == 1);
    CHECK_NOTHROW(tilesets[0].validate());
    CHECK(load_pack_art({&directory.get_path(), 1}).messages.size() == 2);

    const Tileset overlay = prepend_empty_terrain(tilesets[0]);
    CHECK(overlay.has_empty_terrain());
    CHECK(overlay.terrains.at(4).junior == 3);
}

TEST_CASE_FIXTURE(PackFixture, "blocks of another scheme on one sheet give another tileset") {
    const Image corners = generate_sheet_image("corners-4x4", "water,sand");
    const Image blob = generate_sheet_image("godot-12x4", "lava,snow");
    Image image({blob.get_width(), blob.get_height() + corners.get_height()});
    image.paste(blob, {});
    image.paste(corners, {0, blob.get_height()});
    write_image("both.png", image);
    const std::vector<Tileset> tilesets = import_directory();
    REQUIRE(tilesets.size() == 2);
    CHECK(tilesets[0].scheme == Scheme::blob);
    CHECK(tilesets[1].scheme == Scheme::corners);
}

TEST_CASE("the first tileset of a pack has the tile size of most of its terrain art") {
    const auto generate = [](int tile_width) {
        return generate_tileset({.terrains = parse_terrain_list("water,sand"),
                                 .tile_size = {tile_width, tile_width},
                                 .variants = 1});
    };
    const std::vector<Tileset> tilesets = finish_pack_import({generate(8), generate(16)}, "pack");
    REQUIRE(tilesets.size() == 2);
    CHECK(tilesets[0].tile_size == Size{16, 16});
    CHECK(tilesets[0].name == "pack");
}

TEST_CASE("the grid of unrelated tiles is found with its margin and spacing") {
    test::RandomGenerator rng(8);
    for (const SheetGrid& grid :
         {SheetGrid{{16, 16}}, {{18, 18}}, {{32, 32}}, {{16, 16}, {}, 1}, {{24, 24}, {2, 2}, 2}}) {
        const Rect cells{0, 0, 7, 5};
        const Rect bounds = grid.get_block_rect(cells);
        Image image({bounds.get_right() + grid.margin.x, bounds.get_bottom() + grid.margin.y});
        for_each_point(cells, [&](Point cell) {
            const Color color = make_distinct_color(rng.next_below(50));
            for_each_point(grid.get_cell_rect(cell), [&](Point p) {
                image[p] = color;
                image[p].g ^= std::uint8_t(rng.next_below(8));
            });
        });
        CHECK(find_plain_grid(image) == grid);
    }
}

TEST_CASE_FIXTURE(PackFixture, "sprites become props, and tiles do not") {
    constexpr Color brown = Color::from_rgb(0x805020);
    Image image({96, 32});
    draw_outlined_box(image, {5, 16, 6, 15}, brown);
    draw_outlined_box(image, {1, 2, 14, 19}, Color::from_rgb(0x30A030));
    // These two touch at the border of their cells.
    draw_outlined_box(image, {18, 4, 14, 10}, brown);
    draw_outlined_box(image, {32, 4, 12, 10}, Color::from_rgb(0x3040D0));
    draw_outlined_box(image, {49, 20, 14, 10}, brown);
    image.fill({80, 0, 16, 16}, brown);
    image.fill({80, 24, 16, 8}, white);
    const Path file = write_image("things.png", image);
    const Pack pack = analyze_pack(load_pack_art({&file, 1}), {.tile_size = Size{16, 16}},
                                   TerrainSearch::disabled);
    const PackSheet& sheet = pack.sheets.at(0);
    const std::vector<Prop> props =
        import_pack_sheet(sheet.art, sheet.get_best_candidate()).tilesets.at(0).props;
    REQUIRE(props.size() == 3);
    CHECK(props[0].name == "tree");
    CHECK(props[0].region == Rect{1, 2, 14, 29});
    CHECK(props[0].anchor == Point{7, 29});
    CHECK(props[0].footprint == Rect{4, 26, 6, 3});
    CHECK(props[1].name == "brown prop");
    CHECK(props[1].region == Rect{18, 4, 14, 10});
    CHECK(props[2].name == "blue prop");
}

TEST_CASE_FIXTURE(PackFixture, "a sprite in a file of its own is named after the file") {
    for (const auto& [name, size] :
         {std::pair("barrel.png", Size{16, 16}), {"chest.png", {16, 16}}, {"hut.png", {40, 36}}}) {
        Image image(size);
        draw_outlined_box(image, image.get_bounds().get_expanded(-2), make_distinct_color(name[0]));
        write_image(name, image);
    }
    const Tileset tileset = import_directory().at(0);
    CHECK(tileset.tile_size == Size{16, 16});
    CHECK(tileset.props.size() == 3);
    for (const std::string_view name : {"barrel", "chest", "hut"}) {
        CHECK(tileset.find_prop_by_name(name) != nullptr);
    }
}

TEST_CASE_FIXTURE(PackFixture, "an import can be cancelled, and an empty directory is refused") {
    CHECK_THROWS_WITH_AS(import_directory(), doctest::Contains("contains no images"), FileError);
    write_image("a.png", Image({64, 64}, white));
    std::stop_source stop_source;
    const Progress progress([&](double) { stop_source.request_stop(); }, stop_source.get_token());
    CHECK_THROWS_AS(import_pack({&directory.get_path(), 1}, progress), Cancelled);
}
