#include "cli/workspace.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"
#include "support/sprite_builder.hpp"

using namespace ecotone;
using namespace ecotone::test;

TEST_CASE_FIXTURE(Workspace, "a sheet without terrain is refused unless --plain is given") {
    const Path image = create_file("blank.png", encode_png(Image({64, 64}, white)));
    const Path other_image = create_file("other.png", encode_png(Image({64, 32}, white)));
    const Path output = directory / "out.ecotiles";
    check_fails(1, "--plain", "tileset", "import", image, output);
    run_ok("tileset", "import", image, other_image, output, "--plain", "--tile-size", "8");
    CHECK(load_tileset(output)->sheets.size() == 2);
    CHECK(load_tileset(output)->tile_size == Size{8, 8});
}

TEST_CASE_FIXTURE(Workspace, "importing a directory again keeps its tiles and its sheet id") {
    create_directory(directory / "tiles");
    const auto write_tile = [&](const std::string& name) {
        create_file("tiles/" + name + ".png",
                    encode_png(Image({8, 8}, make_distinct_color(name[0]))));
    };
    const Path output = directory / "out.ecotiles";
    write_tile("b");
    write_tile("c");
    run_ok("tileset", "import", directory / "tiles", output);
    const std::string id = load_tileset(output)->sheets.at(0).id;
    write_tile("a");
    run_ok("tileset", "import", directory / "tiles", output, "--force");
    CHECK(load_tileset(output)->sheets.at(0).id == id);
    CHECK(load_tileset(output)->sheets.at(0).source.file_names == Rows{"b.png", "c.png", "a.png"});
}

TEST_CASE_FIXTURE(Workspace,
                  "an export reads the Aseprite file, and tileset refresh rewrites its PNG") {
    const Path output = directory / "out.ecotiles";
    const Path sprite =
        create_file("art.ase", make_simple_sprite({Image({16, 16}, white)}).encode());
    run_ok("tileset", "import", sprite, output);
    TileLayer layer{load_tileset(output), TileGrid({1, 1}, SheetTile::from_cell(0, {}))};
    Map map{{1, 1}, {16, 16}};
    map.add_layer("Tiles", std::move(layer));
    save_map(map, map_file);

    const Image new_art({16, 16}, Color::from_rgb(0x204080));
    create_file("art.ase", make_simple_sprite({new_art}).encode());
    run_ok("export", map_file, directory / "level.png");
    CHECK(load_png(directory / "level.png") == new_art);
    CHECK(run_ok("check", output).has_output("tileset refresh"));
    CHECK(run_ok("tileset", "refresh", output).has_output("refreshed"));
    CHECK(run_ok("tileset", "refresh", output).has_output("up to date"));
    CHECK(load_png(directory / "out.sheet.png") == new_art);

    create_file("art.ase", read_file(sprite).substr(0, 200));
    check_fails(1, "art.ase: cannot be read as a picture: the file is truncated", "export",
                map_file, directory / "level.png");
    remove(sprite);
    run_ok("export", map_file, directory / "level.png");
    CHECK(load_png(directory / "level.png") == new_art);
}

TEST_CASE_FIXTURE(Workspace, "new takes a tile size, a sheet as its tileset, or no tileset") {
    run_ok("new", map_file, "--size", "3x2", "--tile-size", "16");
    run_ok("export", map_file, directory / "level.png");
    CHECK(load_png(directory / "level.png").size() == Size{48, 32});
    check_fails(1, "4 to 256 pixels", "new", map_file, "--size", "3x2", "--tile-size", "2",
                "--force");

    run_ok("new", map_file, "--size", "3x2", "--no-tileset", "--tile-size", "8x12", "--force");
    CHECK(load_map(map_file).layers.empty());
    CHECK(load_map(map_file).tile_size == Size{8, 12});

    run_ok("tileset", "generate", directory / "isle.ecotiles", "--layout", "corners-4x4",
           "--terrains", "water,sand", "--tile-size", "16", "--variants", "1");
    run_ok("new", map_file, "--size", "3x2", "--tileset", directory / "isle.sheet.png", "--force");
    CHECK(load_map(map_file).tile_size == Size{16, 16});
    run_ok("paint", map_file, "1", "--at", "1,1");
}
