#include "formats/engines/sample_maps.hpp"
#include "formats/helpers.hpp"
#include "formats/map_format.hpp"
#include "io/image_file.hpp"
#include "support/test_paths.hpp"

#include <doctest/doctest.h>

namespace ecotone {
namespace {

/// A directory to export single-image maps to.
class ExportDirectory : public test::TempDirectory {
public:
    void export_color(const Path& name, Color color) const {
        Map map{.size = {1, 1}};
        map.add_layer("Sky", ImageLayer{LazyImage(Image({2, 2}, color))});
        export_map(map, *this / name);
    }

    /// Returns the color of `image_name`, which `output_name` must reference.
    Color get_color(const Path& output_name, const std::string& image_name) const {
        CHECK(read_file(*this / output_name).contains('"' + image_name + '"'));
        return load_png(*this / image_name)[{0, 0}];
    }

    std::ptrdiff_t count_files() const {
        return std::ranges::distance(std::filesystem::directory_iterator(get_path()));
    }
};

constexpr Color first_color = Color::from_rgb(0x102030);
constexpr Color second_color = Color::from_rgb(0x405060);
constexpr Color third_color = Color::from_rgb(0x708090);

std::string get_export_error(const Map& map, const Path& file) {
    return test::get_file_error([&] { export_map(map, file); });
}

TEST_CASE("an export replaces its own companion, even if the output was deleted") {
    const ExportDirectory directory;
    directory.export_color("l.tmj", first_color);
    directory.export_color("l.tmj", second_color);
    CHECK(directory.get_color("l.tmj", "l.image.png") == second_color);
    std::filesystem::remove(directory / "l.tmj");
    directory.export_color("l.tmj", third_color);
    CHECK(directory.get_color("l.tmj", "l.image.png") == third_color);
    CHECK(directory.count_files() == 2);
}

TEST_CASE("an export keeps unrelated files, and keeps the name that it then chose") {
    const ExportDirectory directory;
    const std::string unrelated = encode_png(Image({1, 1}, white));
    write_file(directory / "l.image.png", unrelated);
    write_file(directory / "l.tmx.image.png", "no image");
    directory.export_color("l.tmx", first_color);
    CHECK(read_file(directory / "l.image.png") == unrelated);
    CHECK(read_file(directory / "l.tmx.image.png") == "no image");
    std::filesystem::remove(directory / "l.image.png");
    directory.export_color("l.tmx", second_color);
    CHECK(directory.get_color("l.tmx", "l.tmx.image.2.png") == second_color);
}

TEST_CASE("outputs with the same stem have separate companions") {
    const ExportDirectory directory;
    directory.export_color("l.tmj", first_color);
    directory.export_color("l.tscn", second_color);
    CHECK(directory.get_color("l.tmj", "l.image.png") == first_color);
    directory.export_color("l.tmj", third_color);
    CHECK(directory.get_color("l.tmj", "l.image.png") == third_color);
    CHECK(directory.get_color("l.tscn", "l.tscn.image.png") == second_color);
}

TEST_CASE("a companion is replaced only if it is unedited and no other map uses it") {
    const ExportDirectory directory;
    directory.export_color("l.tmj", first_color);
    const Path companion = directory / "l.image.png";
    const std::string unmarked = encode_png(load_png(companion));
    bool is_replaced = false;
    SUBCASE("edited by a program that keeps text chunks") {
        std::string bytes = read_file(companion);
        bytes.resize(33 + bytes.size() - unmarked.size());
        write_file(companion, bytes + encode_png(Image({2, 2}, white)).substr(33));
    }
    SUBCASE("saved by another encoder") {
        export_map(Map{.size = {1, 1}, .background = white}, directory / "other.png");
        std::filesystem::rename(directory / "other.png", companion);
    }
    SUBCASE("used by a copy of the output") {
        std::filesystem::copy_file(directory / "l.tmj", directory / "copy.tmj");
    }
    SUBCASE("unmarked, and shared with another output") {
        write_file(companion, unmarked);
        write_file(directory / "l.tscn", "[ext_resource path=\"l.image.png\"]");
    }
    SUBCASE("unmarked") {
        write_file(companion, unmarked);
        is_replaced = true;
    }
    SUBCASE("loaded by the game's code") {
        write_file(directory / "main.lua", "love.graphics.newImage('l.image.png')");
        is_replaced = true;
    }
    const std::string previous_bytes = read_file(companion);
    directory.export_color("l.tmj", second_color);
    CHECK((read_file(companion) != previous_bytes) == is_replaced);
    CHECK(directory.get_color("l.tmj", is_replaced ? "l.image.png" : "l.tmj.image.png") ==
          second_color);
}

TEST_CASE("an export to a symbolic link puts its companions beside the target") {
    const ExportDirectory directory;
    const ExportDirectory game;
    std::filesystem::create_symlink(game / "level.tmx", directory / "link.tmx");
    directory.export_color("link.tmx", first_color);
    CHECK(game.get_color("level.tmx", "level.image.png") == first_color);
    CHECK(directory.count_files() == 1);
}

TEST_CASE("an image that many tilesets and layers use is exported once") {
    const Tileset tileset = test::make_noise_tileset(Scheme::sides);
    Map map{.size = {1, 1}, .tile_size = tileset.tile_size};
    for (int i = 0; i < 5; ++i) {
        TileGrid tiles(map.size);
        tiles.set({}, SheetTile::from_cell(0, {i, 0}));
        map.add_layer("Tiles", TileLayer{make_shared_tileset(tileset), tiles});
        map.add_layer("Sky", ImageLayer{LazyImage(Image({2, 2}, first_color))});
    }
    for (const char* name : {"l.tmx", "l.tmj", "l.lua", "l.tscn"}) {
        const ExportDirectory directory;
        export_map(map, directory / name);
        CHECK(directory.count_files() == 3);
    }
}

TEST_CASE("an export fails on art that does not exist, and names its layer") {
    const ExportDirectory directory;
    Map map = test::make_random_map(test::make_noise_tileset(Scheme::sides), 1, {4, 4});
    const TilesetPtr tileset = map.get_tilesets().front();
    bool affects_csv = false;
    SUBCASE("a tile past the end of its sheet") {
        TileGrid tiles(map.size);
        tiles.set({2, 3}, SheetTile::from_cell(0, {0, 5000}));
        map.add_layer("Broken", TileLayer{tileset, tiles});
    }
    SUBCASE("a lost prop") {
        map.add_layer("Broken",
                      ObjectLayer{tileset, ObjectStore({{.id = 1, .art = PropArt{"lost"}}})});
    }
    SUBCASE("a lost terrain") {
        Tileset changed = *tileset;
        TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
        changed.terrains[layer.field.points.at({0, 0})].is_orphaned = true;
        layer.tileset = std::make_shared<const Tileset>(std::move(changed));
        map.layers[0].name = "Broken";
        affects_csv = true;
    }
    for (const MapFormat* format : get_export_formats()) {
        const Path file = (directory / "l").concat(format->get_export_extension());
        CAPTURE(file);
        const bool must_fail = affects_csv || file.extension() != ".csv";
        CHECK(get_export_error(map, file).contains("Broken") == must_fail);
        CHECK(exists(file) != must_fail);
    }
    map.layers.back().style.visible = false;
    CHECK(get_export_error(map, directory / "l.png") == "");
    CHECK(get_export_error(map, directory / "l.tmx").contains("Broken"));
}

} // namespace
} // namespace ecotone
