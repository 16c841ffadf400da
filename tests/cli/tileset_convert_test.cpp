#include "cli/workspace.hpp"
#include "io/file_io.hpp"
#include "io/layout_file.hpp"
#include "io/tileset_file.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using test::run_cli;

TEST_CASE("tileset layouts lists every layout") {
    const test::CliResult result = run_cli("tileset", "layouts");
    for (const Layout& layout : get_built_in_layouts()) {
        CHECK(result.has_output(layout.name));
    }
    CHECK(result.has_output("base-n"));
}

TEST_CASE("a converted tileset has the same preview as its source") {
    const test::TempDirectory directory;
    const Path output_file = directory / "copy.ecotiles";
    const auto run_convert = [&](const char* layout) {
        return run_cli("tileset", "convert", "stone", output_file, "--layout", layout);
    };
    CHECK(run_convert("no-such").has_error("sides-16"));
    CHECK(run_convert("overlay-32").has_error("cannot be cut"));
    CHECK(std::filesystem::is_empty(directory.get_path()));

    write_file(directory / "copy.sheet.png", "someone's");
    CHECK(run_convert("sides-16").has_error("copy.sheet.png"));
    std::filesystem::remove(directory / "copy.sheet.png");

    CHECK(run_convert("sides-16").has_output("kept in a second sheet"));
    CHECK(run_convert("sides-16").has_error("--force"));
    REQUIRE(run_cli("tileset", "preview", "stone", directory / "before.png").exit_status == 0);
    REQUIRE(run_cli("tileset", "preview", output_file, directory / "after.png").exit_status == 0);
    CHECK(read_file(directory / "before.png") == read_file(directory / "after.png"));

    CHECK(run_cli("tileset", "preview", output_file, directory / "copy.sheet.png").exit_status ==
          1);
}

TEST_CASE_FIXTURE(test::Workspace, "converting in place keeps the art of every map") {
    const Path tileset_file = directory / "own.ecotiles";
    run_ok("tileset", "generate", tileset_file, "--tile-size", "8", "--variants", "2", "--props");
    run_ok("generate", map_file, "--size", "16x12", "--tileset", tileset_file);
    edit_map([](Map& map) {
        const TilesetPtr tileset = map.get_tilesets().front();
        TileLayer stamps{tileset, TileGrid(map.size)};
        for (int x = 0; x < 12; ++x) {
            map.layers[0].as<TerrainLayer>()->pins.set({x, 1}, SheetTile::from_cell(0, {x, 2}));
            stamps.tiles.set({x, 3}, SheetTile::from_cell(0, {x, 5}));
        }
        map.add_layer("Stamps", stamps);
        const ObjectStore objects({{.id = 1,
                                    .shape = {Shape::Kind::point, {40, 80}},
                                    .art = PropArt{tileset->props.front().id}},
                                   {.id = 2,
                                    .shape = {Shape::Kind::rectangle, {80, 80}, {8, 8}},
                                    .art = SheetTile::from_cell(0, {3, 9})}});
        map.add_layer("Objects", ObjectLayer{tileset, objects});
    });
    const auto render = [&] {
        run_ok("export", map_file, directory / "map.png");
        return read_file(directory / "map.png");
    };
    const std::string expected = render();
    const Path unrelated_file = create_file("own.sheet2.png", "unrelated");
    std::filesystem::create_symlink(tileset_file, directory / "link.ecotiles");

    for (const auto& [layout, output] :
         {std::pair{"cr31-7x7", "own.ecotiles"}, {"godot-12x4", "link.ecotiles"}}) {
        CHECK(run_ok("tileset", "convert", tileset_file, directory / output, "--layout", layout,
                     "--force")
                  .has_output("Nothing was lost"));
        CHECK(load_tileset(tileset_file)->terrains[1].blocks[0].layout.name == layout);
        CHECK(render() == expected);
        run_ok("check", map_file);
    }
    CHECK(read_file(unrelated_file) == "unrelated");
}
