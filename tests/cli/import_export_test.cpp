#include "cli/workspace.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"

using namespace ecotone;
using test::Rows;
using test::Workspace;
namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Workspace,
                  "CSV import repairs illegal borders and export writes terrain indices") {
    CHECK(run_ok("import", create_file("in.csv", "Wood,0,0,0\n0,0,0,water\n"), map_file)
              .has_output("changed 5 points"));
    run_ok("export", map_file, directory / "out.csv");
    CHECK(read_file(directory / "out.csv") == "3,2,1,0\n2,2,1,0\n");
    CHECK(run_ok("import", directory / "out.csv", map_file, "--force")
              .has_output("changed 0 points"));
}

TEST_CASE_FIXTURE(Workspace, "CSV values are corner points for corner schemes") {
    run_ok("import", create_file("in.csv", "0,0,0\n0,1,0\n"), map_file, "--tileset", "meadow-dual");
    CHECK(load_map(map_file).size == Size{2, 1});
    run_ok("export", map_file, directory / "keys.csv", "--keys");
    CHECK(read_file(directory / "keys.csv") == "2,4\n");
    check_fails(1, "needs 2x2", "import", create_file("row.csv", "0,0\n"), map_file, "--tileset",
                "meadow-dual", "--force");
}

TEST_CASE_FIXTURE(Workspace, "key export ignores pins") {
    run_ok("import", create_file("in.csv", "0,0,0\n0,1,1\n0,1,1\n"), map_file);
    edit_map([](Map& document) {
        document.layers[0].as<TerrainLayer>()->pins.set({1, 1}, SheetTile::make_hole());
    });
    run_ok("export", map_file, directory / "keys.csv", "--keys");
    CHECK(read_file(directory / "keys.csv") == "255,255,255\n255,38,110\n255,55,255\n");
}

TEST_CASE_FIXTURE(Workspace, "an image is imported by color or as a heightmap") {
    const TilesetPtr meadow = load_tileset_by_name("meadow");
    Image image({4, 1});
    for (int x = 0; x < 4; ++x) {
        image[{x, 0}] = meadow->terrains[3 - x].color;
        image[{x, 0}].r += 9;
    }
    run_ok("import", create_file("in.png", encode_png(image)), map_file);
    CHECK(load_rows() == Rows{"3210"});

    for (int x = 0; x < 4; ++x) {
        image[{x, 0}] = Color::from_rgb(0x101010 * (x + 5));
    }
    run_ok("import", create_file("in.png", encode_png(image)), map_file, "--heightmap", "--force");
    CHECK(load_rows() == Rows{"0123"});
    check_fails(1, "in.png: cannot be read as a picture", "import", create_file("in.png", "text"),
                map_file, "--force");
}

TEST_CASE_FIXTURE(Workspace, "PNG export supports scaling and layer selection") {
    const Path output_file = directory / "out.png";
    run_ok("new", map_file, "--size", "4x2");
    edit_map([](Map& document) {
        document.add_layer("Rock",
                           TerrainLayer::make_filled(load_tileset_by_name("stone"), document.size));
    });
    run_ok("export", map_file, output_file);
    CHECK(load_png(output_file).size() == Size{128, 64});
    CHECK(load_png(output_file).is_opaque());
    run_ok("export", map_file, output_file, "--scale", "0.25", "--layer", "Rock");
    CHECK(load_png(output_file) == Image({32, 16}));
    check_fails(2, "--scale must be above 0", "export", map_file, output_file, "--scale", "0");
    check_fails(2, "--keys is for .csv", "export", map_file, output_file, "--keys");
    check_fails(1, "at most 64", "export", map_file, output_file, "--scale", "1e9");
    check_fails(1, "must end in one of .png .csv", "export", map_file, directory / "out.doc");
}

TEST_CASE_FIXTURE(Workspace, "export overwrites its files, which all start with the output stem") {
    run_ok("generate", map_file, "--size", "12x12");
    for (const std::string extension : {".tmx", ".tmj", ".lua", ".tscn"}) {
        fs::create_directory(directory / "game");
        const Path output_file = create_file("game/one" + extension, "old");
        const Path atlas = directory / "game/one.atlas.png";
        run_ok("export", map_file, output_file, "--extrude", "1");
        const std::string old_atlas = read_file(atlas);
        run_ok("export", map_file, output_file);
        CHECK(read_file(atlas) != old_atlas);
        CHECK(read_file(output_file).contains("one.atlas.png"));
        CHECK(read_file(atlas).starts_with("\x89PNG"));
        for (const auto& entry : fs::directory_iterator(directory / "game")) {
            CHECK(to_utf8(entry.path().filename()).starts_with("one."));
        }
        fs::remove_all(directory / "game");
    }
}

TEST_CASE_FIXTURE(Workspace, "export writes its files atomically") {
    run_ok("new", map_file, "--size", "2x2");
    create_file("one.atlas.png", "old");
    fs::create_directory(directory / "one.tmx");
    check_fails(1, "one.tmx: cannot be written", "export", map_file, directory / "one.tmx");
}

TEST_CASE_FIXTURE(Workspace, "export never overwrites the map's dependencies or import sources") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    const Path sheet =
        create_file("art.atlas.png", encode_png(tileset.sheets[0].image.get_image()));
    tileset.sheets[0].image = open_image(sheet);
    tileset.import_source_path = to_absolute_utf8(create_file("drawn.png", "the artist's"));
    test::write_tileset_file(tileset, directory / "own.ecotiles");
    const Path source = create_file("in.csv", "0,1\n");
    run_ok("import", source, map_file, "--tileset", directory / "own.ecotiles");
    fs::create_symlink(map_file, directory / "link.csv");

    for (const Path& output_file :
         {source, sheet, directory / "drawn.png", directory / "link.csv"}) {
        check_fails(1, "is not replaced; choose another name", "export", map_file, output_file);
    }
    const std::string sheet_bytes = read_file(sheet);
    run_ok("export", map_file, directory / "art.tmx");
    CHECK(read_file(sheet) == sheet_bytes);
    CHECK(read_file(directory / "art.tmx").contains("art.tmx.atlas.png"));
}

TEST_CASE_FIXTURE(Workspace, "paths may contain spaces, Unicode and uppercase extensions") {
    const Path subdirectory = directory / path_from_utf8("мои карты 地図");
    fs::create_directory(subdirectory);
    const Path tileset_file = subdirectory / path_from_utf8("é set.ECOTILES");
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    tileset.terrains[1].name = "Песок";
    test::write_tileset_file(tileset, tileset_file);
    map_file = directory / "My Level.ECOMAP";
    write_file(subdirectory / "IN.CSV", "0,ПЕСОК,0\n");

    run_ok("import", subdirectory / "IN.CSV", map_file, "--tileset", tileset_file);
    run_ok("paint", map_file, u8"песок", "--at", "0,0");
    CHECK(load_rows() == Rows{"110"});
    CHECK(run_ok("info", map_file).has_output("Песок"));
    run_ok("info", tileset_file);
    run_ok("check", map_file);
    run_ok("export", map_file, subdirectory / "OUT.PNG");
    CHECK(load_png(subdirectory / "OUT.PNG").size() == Size{12, 4});
}

TEST_CASE_FIXTURE(Workspace, "an invalid layout file is an input error, not a usage error") {
    const Path sheet = create_file("sheet.png", encode_png(Image({16, 16}, white)));
    check_fails(1, "own.json: line 1: is not valid JSON", "tileset", "import", sheet,
                directory / "own.ecotiles", "--layout", create_file("own.json", "{"));
}
