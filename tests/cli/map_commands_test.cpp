#include "cli/workspace.hpp"
#include "io/image_file.hpp"
#include "io/json_reader.hpp"
#include "io/tileset_file.hpp"
#include "support/fixtures.hpp"
#include "support/subprocess.hpp"

using namespace ecotone;
using test::Rows;
using test::Workspace;

namespace {

TerrainLayer& get_bottom_layer(Map& map) {
    return *map.layers.front().as<TerrainLayer>();
}

} // namespace

TEST_CASE_FIXTURE(Workspace, "new fills a map, by default with meadow's water and seed 0") {
    run_ok("new", map_file, "--size", "3x2");
    Map loaded_map = load_map(map_file);
    CHECK(load_rows() == Rows{"000", "000"});
    CHECK(get_bottom_layer(loaded_map).tileset->location.name == "meadow");
    CHECK(get_bottom_layer(loaded_map).seed == 0);

    run_ok("new", map_file, "--size", "2X1", "--tileset", "meadow-dual", "--fill", "GRASS",
           "--seed", "9", "--force");
    loaded_map = load_map(map_file);
    CHECK(load_rows() == Rows{"222", "222"});
    CHECK(get_bottom_layer(loaded_map).seed == 9);
}

TEST_CASE_FIXTURE(Workspace, "a map is overwritten only with --force") {
    create_file("level.ecomap", "precious");
    const Path csv = create_file("in.csv", "0\n");
    check_fails(1, "level.ecomap: already exists; add --force", "new", map_file, "--size", "4x4");
    check_fails(1, "--force", "generate", map_file, "--size", "4x4");
    check_fails(1, "--force", "import", csv, map_file);
    check_fails(1, "must end in .ecomap", "new", csv, "--size", "4x4", "--force");
    run_ok("import", csv, map_file, "--force");
    CHECK(load_rows() == Rows{"0"});
}

TEST_CASE_FIXTURE(Workspace, "usage errors exit with status 2 and input errors with status 1") {
    check_fails(2, "there is no command \"frob\"", "frob", map_file);
    check_fails(2, "--size is required", "new", map_file);
    check_fails(2, "a size such as 64x48", "new", map_file, "--size", "big");
    check_fails(2, "--colour", "new", map_file, "--size", "4x4", "--colour");
    check_fails(2, "use island, archipelago", "generate", map_file, "--size", "9x9", "--preset",
                "moon");
    check_fails(1, "1 to 16384 tiles a side", "new", map_file, "--size", "16385x1");
    check_fails(1, "use water, ground, grass, wood", "new", map_file, "--size", "4x4", "--fill",
                "la\nva");
    check_fails(1, "neither a file nor a built-in", "new", map_file, "--size", "4x4", "--tileset",
                "none");
    check_fails(1, "level.ecomap: cannot be read", "info", map_file);
    check_fails(1, "cannot be written", "new", directory / "none/level.ecomap", "--size", "4x4");
}

TEST_CASE_FIXTURE(Workspace, "generate respects the seed, preset and shares") {
    const auto generate_map_file = [&](const auto&... options) {
        run_ok("generate", map_file, "--size", "100x100", "--force", options...);
        run_ok("check", map_file);
        return read_file(map_file);
    };
    const std::string default_output = generate_map_file();
    CHECK(generate_map_file("--preset", "Island", "--seed", "0") == default_output);
    CHECK(generate_map_file("--seed", "1") != default_output);
    CHECK(generate_map_file("--preset", "caves") != default_output);
    CHECK(generate_map_file("--scale", "0.5") != default_output);

    generate_map_file("--share", "water=70%", "--share", "wood=0", "--surround", "water");
    const JsonReader points = JsonReader::parse(run_ok("info", map_file, "--json").out)["layers"]
                                  .get_items()[0]["points"];
    CHECK(points["water"].get_double() == doctest::Approx(7000).epsilon(0.02));
    CHECK(points["wood"].get_double() == 0);
    check_fails(1, "more than the map", "generate", map_file, "--size", "9x9", "--force", "--share",
                "water=70", "--share", "wood=70");
}

TEST_CASE_FIXTURE(Workspace, "paint adds the transition rings that a single point requires") {
    run_ok("new", map_file, "--size", "7x5");
    run_ok("paint", map_file, "Wood", "--at", "3,2");
    CHECK(load_rows() == Rows{"0111110", "0122210", "0123210", "0122210", "0111110"});
}

TEST_CASE_FIXTURE(Workspace, "paint clips its shapes, and lines include both ends") {
    run_ok("new", map_file, "--size", "6x4");
    run_ok("paint", map_file, "1", "--line", "0,0,2,2", "--rect", "4,-5,99,7", "--line",
           "-9,3,0,3");
    CHECK(load_rows() == Rows{"100011", "010011", "001000", "100000"});
}

TEST_CASE_FIXTURE(Workspace, "flood fill is 4-connected and uses the map before painting") {
    run_ok("new", map_file, "--size", "4x3");
    run_ok("paint", map_file, "ground", "--line", "2,0,0,2");
    SUBCASE("it does not cross a diagonal line") {
        run_ok("paint", map_file, "ground", "--flood", "0,0");
        CHECK(load_rows() == Rows{"1110", "1100", "1000"});
    }
    SUBCASE("other shapes in the same command do not block it") {
        run_ok("paint", map_file, "ground", "--line", "2,0,2,2", "--flood", "3,0");
        CHECK(load_rows() == Rows{"0011", "0111", "1111"});
    }
}

TEST_CASE_FIXTURE(Workspace, "paint rejects an out-of-bounds shape and paints none of the others") {
    run_ok("new", map_file, "--size", "4x4");
    check_fails(1, "level.ecomap: --at 4,0 is outside the map, which runs from 0,0 to 3,3", "paint",
                map_file, "1", "--rect", "0,0,2,2", "--at", "4,0");
    check_fails(1, "outside", "paint", map_file, "1", "--line", "-2,1,1,-2");
    check_fails(1, "outside", "paint", map_file, "1", "--rect", "-3,0,3,3");
    check_fails(1, "outside", "paint", map_file, "1", "--flood", "0,-1");
    check_fails(1, "no terrain \"9\"", "paint", map_file, "9", "--at", "0,0");
    check_fails(2, "say where to paint", "paint", map_file, "1");
    check_fails(2, "X,Y", "paint", map_file, "1", "--at", "1");
}

TEST_CASE_FIXTURE(Workspace, "paint uses the lowest terrain layer, or the one named") {
    run_ok("new", map_file, "--size", "3x1");
    edit_map([](Map& document) {
        document.add_layer("Upper", get_bottom_layer(document));
        document.add_layer("Sealed", get_bottom_layer(document)).style.locked = true;
        document.add_layer("Roads", TerrainLayer::make_path_layer(
                                        load_tileset_by_name("meadow-paths"), document.size));
        document.add_layer("Sky", ImageLayer{});
        std::ranges::rotate(document.layers, document.layers.end() - 2);
    });
    run_ok("paint", map_file, "1", "--at", "0,0");
    run_ok("paint", map_file, "1", "--at", "2,0", "--layer", "upper");
    run_ok("paint", map_file, "road", "--line", "0,0,1,0", "--layer", "Roads");
    CHECK(load_rows("Terrain") == Rows{"100"});
    CHECK(load_rows("Upper") == Rows{"001"});
    CHECK(load_rows("Roads") == Rows{"00100000", "00000000"});
    check_fails(1, "is locked", "paint", map_file, "1", "--at", "0,0", "--layer", "Sealed");
    check_fails(1, "holds no terrain", "paint", map_file, "1", "--at", "0,0", "--layer", "Sky");
    check_fails(1, "the map has Roads, Sky", "paint", map_file, "1", "--at", "0,0", "--layer",
                "None");
}

TEST_CASE_FIXTURE(Workspace, "info describes maps and tilesets") {
    run_ok("new", map_file, "--size", "4x3", "--fill", "grass");
    CHECK(run_ok("info", map_file).has_output("Map of 4x3 tiles, each 32x32 pixels"));
    const JsonReader info = JsonReader::parse(run_ok("info", map_file, "--json").out);
    CHECK(info["size"].get_size(0, 9) == Size{4, 3});
    CHECK(info["layers"].get_items()[0]["points"]["grass"].get_double() == 12);

    CHECK(run_ok("info", "meadow").has_output("over grass"));
    CHECK(JsonReader::parse(run_ok("info", "stone", "--json").out)["scheme"].get_string() ==
          "sides");
}

TEST_CASE_FIXTURE(Workspace, "check reports pins, and fails on an illegal border") {
    run_ok("new", map_file, "--size", "4x3");
    edit_map([](Map& document) {
        get_bottom_layer(document).pins.set({1, 1}, SheetTile::from_cell(0, {0, 0}));
    });
    CHECK(run_ok("check", map_file).has_output("1 pin"));
    edit_map([](Map& document) { get_bottom_layer(document).field.points.set({3, 2}, 3); });
    check_fails(1, "the first at 2,1 where water touches wood", "check", map_file);
}

TEST_CASE_FIXTURE(Workspace,
                  "check finds seams in a tileset, but for a map only requires readable sheets") {
    const Path tileset_file = directory / "own.ecotiles";
    const Path sheet = directory / "own.sheet.png";
    run_ok("tileset", "generate", tileset_file, "--terrains", "water,ground", "--tile-size", "16");
    run_ok("new", map_file, "--size", "4x3", "--tileset", tileset_file);
    run_ok("check", tileset_file);

    Image corrupted_sheet = load_png(sheet);
    const Point origin = load_tileset(tileset_file)->terrains[1].blocks[0].origin;
    corrupted_sheet.fill({16 * (origin.x + 2), 16 * (origin.y + 1), 16, 16},
                         Color::from_rgb(0xFF00FF));
    write_file(sheet, encode_png(corrupted_sheet));
    check_fails(1, "seam", "check", tileset_file);
    run_ok("check", map_file);

    std::filesystem::remove(sheet);
    check_fails(1, "own.sheet.png: cannot be read", "check", tileset_file);
    check_fails(1, "own.sheet.png: cannot be read", "check", map_file);
    std::filesystem::remove(tileset_file);
    check_fails(1, "own.ecotiles: cannot be read", "check", map_file);
    check_fails(1, "without its tileset", "paint", map_file, "1", "--at", "0,0");
    check_fails(1, "without the map's tileset", "export", map_file, directory / "out.tmx");
    CHECK(run_ok("info", map_file).has_output("(missing)"));
}

TEST_CASE_FIXTURE(Workspace, "check reports assembled tiles without failing") {
    Tileset tileset = *load_tileset_by_name("meadow");
    for (Block& block : tileset.terrains[1].blocks) {
        std::ranges::replace(block.layout.slots, Slot::from_key(0), Slot{});
    }
    test::write_tileset_file(tileset, directory / "own.ecotiles");
    CHECK(run_ok("check", directory / "own.ecotiles").has_output("1 assembled"));
}

TEST_CASE_FIXTURE(Workspace, "commands that do not render load no sheet images") {
    const Path tileset_file = directory / "own.ecotiles";
    test::write_tileset_file(test::make_sample_tileset(Scheme::blob), tileset_file);
    std::filesystem::remove(directory / "own.sheet.png");
    run_ok("new", map_file, "--size", "9x9", "--tileset", tileset_file);
    run_ok("generate", map_file, "--size", "9x9", "--tileset", tileset_file, "--force");
    run_ok("paint", map_file, "3", "--at", "1,1");
    run_ok("info", map_file);
    run_ok("info", tileset_file);
    run_ok("export", map_file, directory / "keys.csv", "--keys");
    run_ok("export", map_file, directory / "points.csv");
    run_ok("import", directory / "points.csv", map_file, "--tileset", tileset_file, "--force");
    check_fails(1, "own.sheet.png: cannot be read", "export", map_file, directory / "out.png");
}

TEST_CASE_FIXTURE(Workspace, "the executable reports an exceeded file size limit") {
    run_ok("new", map_file, "--size", "4x4");
    const auto initial_files = read_all_files();
    CHECK_THROWS_WITH(test::run_subprocess({"sh", "-c", R"(ulimit -f 2; exec "$0" "$@")",
                                            to_utf8(test::get_executable_path()), "generate",
                                            to_utf8(map_file), "--size", "400x400", "--force"}),
                      doctest::Contains("level.ecomap: cannot be written: File too large"));
    CHECK(read_all_files() == initial_files);
}

TEST_CASE_FIXTURE(Workspace, "paint cuts an opening into a wall, and rejects one on no wall") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.terrains[1].face.height = 1;
    tileset.terrains.push_back({.name = "stairs", .junior = 1, .role = TerrainRole::opening});
    save_map(create_map({3, 3}, make_shared_tileset(tileset)), map_file);
    run_ok("paint", map_file, "1", "--rect", "0,0,3,1");
    check_fails(1, "must be painted on a wall", "paint", map_file, "stairs", "--at", "1,2");
    run_ok("paint", map_file, "stairs", "--at", "1,1");
    CHECK(load_rows() == Rows{"121", "000", "000"});

    run_ok("paint", map_file, "1", "--rect", "0,0,3,3");
    run_ok("paint", map_file, "stairs", "--at", "1,1");
    CHECK(load_rows() == Rows{"111", "111", "111"});
}
