#include "cli/harness.hpp"
#include "io/image_file.hpp"
#include "io/tileset_file.hpp"

#include <doctest/doctest.h>

namespace ecotone::test {
namespace {

TEST_CASE("tileset generate writes a tileset and its sheet") {
    const TempDirectory directory;
    const Color red = Color::from_rgb(0xC02020);
    write_file(directory / "red=dye.png", encode_png(Image({5, 5}, red)));
    REQUIRE(run_cli("tileset", "generate", directory / "isle.ecotiles", "--layout", "base-n",
                    "--terrains", "grass,water,forest:grass", "--tile-size", "16x8", "--texture",
                    "GRASS=" + to_utf8(directory / "red=dye.png"))
                .exit_status == 0);

    const TilesetPtr tileset = load_tileset(directory / "isle.ecotiles");
    CHECK(tileset->scheme == Scheme::base_n);
    CHECK(tileset->terrains.at(2).junior == 0);
    CHECK(load_png(directory / "isle.sheet.png").get_cropped({0, 0, 16, 8}) == Image({16, 8}, red));
}

TEST_CASE("tileset generate draws faces, openings, slopes and animation") {
    const TempDirectory directory;
    const Path file = directory / "mesa.ecotiles";
    CHECK(run_cli("tileset", "generate", file, "--face", "wood=tall").has_error("not \"tall\""));
    CHECK(run_cli("tileset", "generate", file, "--opening", "wood").has_error("has no face"));
    REQUIRE(run_cli("tileset", "generate", file, "--tile-size", "16", "--terrains",
                    "water,plateau,stairs,sand:water,ramp", "--face", "plateau=3", "--opening",
                    "stairs", "--slope", "ramp", "--animate")
                .exit_status == 0);

    const TilesetPtr tileset = load_tileset(file);
    CHECK(tileset->terrains.at(1).face.height == 3);
    CHECK(tileset->terrains.at(2).collision == Collision::passage);
    CHECK(!tileset->terrains.at(4).slope_tiles.empty());
    CHECK(!tileset->get_tile_metadata(tileset->terrains[0].fills.front()).animation.empty());
}

TEST_CASE("tileset generate never overwrites an unrelated image") {
    const TempDirectory directory;
    const Path file = directory / "isle.ecotiles";
    write_file(directory / "isle.sheet.png", "someone's art");

    const CliResult result = run_cli("tileset", "generate", file, "--tile-size", "8");
    CHECK(result.exit_status == 1);
    CHECK(result.has_error("isle.sheet.png"));
    CHECK(read_file(directory / "isle.sheet.png") == "someone's art");
    CHECK(!exists(file));

    CHECK(run_cli("tileset", "generate", file, "--tile-size", "8", "--force").exit_status == 0);
    CHECK(read_file(directory / "isle.sheet.png") == "someone's art");
    CHECK(!load_png(directory / "isle.sheet2.png").is_fully_transparent());
}

TEST_CASE("tileset generate writes no files on error") {
    const TempDirectory directory;
    const Path file = directory / "isle.ecotiles";
    CHECK(run_cli("tileset", "generate", file, "--texture", "grass").exit_status == 2);
    CHECK(run_cli("tileset", "generate", file, "--texture", "lava=a.png").has_error("no terrain"));
    CHECK(run_cli("tileset", "generate", file, "--texture", "grass=a.png").has_error("a.png"));
    CHECK(run_cli("tileset", "generate", file, "--layout", "round").has_error("godot-12x4"));
    CHECK(is_empty(directory.get_path()));
}

} // namespace
} // namespace ecotone::test
