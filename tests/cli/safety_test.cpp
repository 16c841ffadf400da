#include "cli/workspace.hpp"
#include "image/png.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <future>

using namespace ecotone;
using test::Workspace;

namespace {

constexpr int parallel_command_count = 8;

/// Returns the number of commands that succeed.
int run_in_parallel(const std::function<test::CliResult(int)>& run_command) {
    std::vector<std::future<test::CliResult>> results;
    results.reserve(parallel_command_count);
    for (int i = 0; i < parallel_command_count; ++i) {
        results.push_back(std::async(std::launch::async, run_command, i));
    }
    return int(
        std::ranges::count(results, 0, [](auto& result) { return result.get().exit_status; }));
}

} // namespace

TEST_CASE_FIXTURE(Workspace, "parallel paint commands all take effect, also through a link") {
    run_ok("new", map_file, "--size", "8x1");
    const Path link = directory / "link.ecomap";
    std::filesystem::create_symlink(map_file, link);
    CHECK(run_in_parallel([&](int i) {
              return test::run_cli("paint", i % 2 == 0 ? map_file : link, "1", "--at",
                                   std::format("{},0", i));
          }) == parallel_command_count);
    CHECK(load_rows() == test::Rows{"11111111"});
    CHECK(read_all_files().size() == 2);
}

TEST_CASE_FIXTURE(Workspace, "only one of several commands creates a file without --force") {
    CHECK(run_in_parallel([&](int i) {
              return test::run_cli("generate", map_file, "--size", "64", "--seed",
                                   std::to_string(i));
          }) == 1);
}

TEST_CASE_FIXTURE(Workspace, "--layer refuses a name that two layers have, and takes an id") {
    run_ok("new", map_file, "--size", "2x1");
    edit_map([](Map& map) {
        map.layers[0].name = "Twin";
        map.add_layer("Twin", map.layers[0].content);
    });
    const Path csv_file = directory / "out.csv";
    check_fails(1, "2 layers are called", "paint", map_file, "1", "--at", "0,0", "--layer", "Twin");
    check_fails(1, "2 layers are called", "export", map_file, csv_file, "--layer", "twin");

    const std::string id = std::format("#{}", load_map(map_file).layers[1].id);
    run_ok("paint", map_file, "1", "--at", "0,0", "--layer", id);
    run_ok("export", map_file, csv_file, "--layer", id);
    CHECK(read_file(csv_file) == "1,0\n");
    CHECK(load_rows() == test::Rows{"00"});
}

TEST_CASE_FIXTURE(Workspace, "tileset preview refuses a scale that is not positive") {
    check_fails(2, "--scale must be above 0", "tileset", "preview", "stone", directory / "a.png",
                "--scale", "0");
}

TEST_CASE_FIXTURE(Workspace, "check fails on a cropped sheet") {
    const Path tileset_file = directory / "own.ecotiles";
    const Path sheet = directory / "own.sheet.png";
    run_ok("tileset", "generate", tileset_file, "--terrains", "water,ground", "--tile-size", "8");
    run_ok("new", map_file, "--size", "4x3", "--tileset", tileset_file, "--fill", "ground");
    write_file(sheet, encode_png(load_png(sheet).get_cropped({0, 0, 16, 16})));
    check_fails(1, "12 points of \"ground\", whose art is past the end", "check", map_file);
    check_fails(1, "the terrain \"ground\" is past the end", "check", tileset_file);
}

TEST_CASE_FIXTURE(Workspace, "check summarizes the props of a cropped sheet") {
    const Path tileset_file = directory / "own.ecotiles";
    run_ok("tileset", "generate", tileset_file, "--tile-size", "8", "--variants", "1", "--props");
    write_file(directory / "own.sheet.png", encode_png(Image({8, 8}, white)));
    check_fails(1, "terrains and props in all", "check", tileset_file);
    CHECK(std::ranges::count(test::run_cli("check", tileset_file).err, ';') == 2);
}

TEST_CASE_FIXTURE(Workspace, "parallel exports with one stem each get their own atlas") {
    run_ok("new", map_file, "--size", "2x2");
    constexpr std::array extensions{"tmj", "tscn"};
    CHECK(run_in_parallel([&](int i) {
              return test::run_cli("export", map_file,
                                   directory / std::format("{}.{}", i / 2, extensions.at(i % 2)),
                                   "--extrude", std::to_string(i % 2));
          }) == parallel_command_count);
    // The map, and each output with its atlas.
    CHECK(read_all_files().size() == 1 + 2 * parallel_command_count);
}

TEST_CASE_FIXTURE(Workspace, "of two documents that choose one sidecar, the later commit fails") {
    run_ok("new", map_file, "--size", "2x2");
    Map map = load_map(map_file);
    map.add_layer("Sky", ImageLayer{LazyImage(Image({2, 2}, white))});
    FileTransaction transaction;
    stage_map(map, map_file, transaction);
    run_ok("tileset", "generate", directory / "level.ecotiles", "--tile-size", "8");
    const auto expected_files = read_all_files();
    CHECK_THROWS_AS(transaction.commit(), FileChangedError);
    CHECK(read_file(directory / "level.sheet.png") ==
          expected_files.at(directory / "level.sheet.png"));
}

TEST_CASE_FIXTURE(Workspace, "regenerating a tileset keeps a sheet that another one uses") {
    const Path tileset_file = directory / "t.ecotiles";
    run_ok("tileset", "generate", tileset_file, "--tile-size", "8", "--variants", "1", "--props");
    run_ok("tileset", "convert", tileset_file, directory / "u.ecotiles", "--layout", "cr31-7x7");
    const std::string expected_sheet = read_file(directory / "t.sheet.png");
    for (const char* terrains : {"water,sand", "water,sand,grass"}) {
        run_ok("tileset", "generate", tileset_file, "--tile-size", "8", "--terrains", terrains,
               "--force");
        CHECK(read_file(directory / "t.sheet.png") == expected_sheet);
        CHECK(read_file(tileset_file).contains("t.sheet2.png"));
    }
}

TEST_CASE_FIXTURE(Workspace, "export refuses to replace an image that another document uses") {
    run_ok("new", map_file, "--size", "2x2");
    run_ok("tileset", "generate", directory / "zz.ecotiles", "--tile-size", "8");
    run_ok("export", map_file, directory / "m.tmj");
    check_fails(1, "used by zz.ecotiles", "export", map_file, directory / "zz.sheet.png");
    check_fails(1, "used by m.tmj", "export", map_file, directory / "m.atlas.png");

    // Neither an image of the same name in another directory nor a property is a use.
    create_directory(directory / "art");
    create_file("art/preview.png", "art");
    create_file("other.tmx", R"(<image source="art/preview.png"/>
<property name="minimap" type="file" value="preview.png"/>)");
    run_ok("export", map_file, create_file("preview.png", "outdated"));
}

TEST_CASE_FIXTURE(Workspace, "export fails on a reference to a deleted object") {
    run_ok("new", map_file, "--size", "2x2");
    edit_map([](Map& map) {
        ObjectLayer objects{map.get_tilesets().front()};
        objects.objects.set({.id = 7});
        map.add_layer("Doors", objects);
        map.layers[0].name = "Ground";
        map.layers[0].properties = {{"door", ObjectValue{7}}};
    });
    run_ok("export", map_file, directory / "ground.tmj", "--layer", "Ground");

    edit_map([](Map& map) { map.layers.back().as<ObjectLayer>()->objects = {}; });
    for (const char* name : {"out.tmj", "out.tmx", "out.lua", "out.tscn"}) {
        check_fails(1, R"("Ground" has 1 reference to a deleted object)", "export", map_file,
                    directory / name);
    }
    run_ok("export", map_file, directory / "doors.tmj", "--layer", "Doors");
    run_ok("export", map_file, directory / "out.png");
    run_ok("export", map_file, directory / "out.csv");
}

TEST_CASE_FIXTURE(Workspace, "a layer loads its external tileset after a merge drops the entry") {
    for (const char* name : {"a", "b"}) {
        create_directory(directory / name);
        run_ok("tileset", "generate", directory / name / "t.ecotiles", "--tile-size", "8");
    }
    run_ok("new", map_file, "--size", "2x2", "--fill", "grass");
    edit_map([&](Map& map) {
        for (const char* name : {"a", "b"}) {
            map.add_layer(name, TerrainLayer::make_filled(
                                    load_tileset(directory / name / "t.ecotiles"), map.size));
        }
    });
    const std::string expected_text = read_file(map_file);
    CHECK(expected_text.contains(R"("tileset": "b/t.ecotiles")"));

    const std::size_t start = expected_text.find(R"("tilesets")");
    const std::string merged_text =
        auto(expected_text).erase(start, expected_text.find(R"("layers")") - start);
    write_file(map_file, merged_text);
    edit_map([](Map&) {});
    CHECK(read_file(map_file) == expected_text);

    write_file(map_file, merged_text);
    std::filesystem::remove(directory / "b/t.ecotiles");
    check_fails(1, R"(no entry of "tilesets" has the id "b/t.ecotiles")", "check", map_file);
}

TEST_CASE_FIXTURE(Workspace, "an embedded tileset's id never names a built-in tileset") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    tileset.name = "meadow";
    save_map(create_map({2, 2}, make_shared_tileset(tileset)), map_file);
    CHECK(read_file(map_file).contains("\"tileset\": \"meadow (custom)\""));
}
