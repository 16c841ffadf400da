#include "cli/harness.hpp"
#include "image/png.hpp"
#include "io/tileset_file.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

/// A temporary directory with a two-block sheet and a blank image.
struct SheetFixture {
    SheetFixture() {
        run_cli("tileset", "generate", directory / "isle.ecotiles", "--layout", "corners-4x4",
                "--terrains", "water,sand,grass", "--tile-size", "16", "--variants", "1");
        write_file(blank_image, encode_png(Image({64, 64}, white)));
    }

    TempDirectory directory;
    Path sheet = directory / "isle.sheet.png";
    Path blank_image = directory / "blank.png";
    Path output_file = directory / "out.ecotiles";
};

} // namespace

TEST_CASE_FIXTURE(SheetFixture, "tileset detect reports each block") {
    CHECK(run_cli("tileset", "detect", sheet).has_output("corners-4x4 at 0,4"));
    const CliResult result = run_cli("tileset", "detect", sheet, "--json");
    CHECK(result.exit_status == 0);
    CHECK(result.has_output(
        R"({"layout": "corners-4x4", "tile_size": [16, 16], "origin": [0, 4], )"));
}

TEST_CASE_FIXTURE(SheetFixture, "an image that is not a sheet is reported as an error") {
    const CliResult result = run_cli("tileset", "detect", blank_image, "--json");
    CHECK(result.exit_status == 1);
    CHECK(result.has_output(R"("blocks": [])"));
    CHECK(run_cli("tileset", "import", blank_image, output_file)
              .has_error("blank.png: does not look like"));
    CHECK_FALSE(exists(output_file));
}

TEST_CASE_FIXTURE(SheetFixture, "tileset import creates a tileset that passes check") {
    REQUIRE(run_cli("tileset", "import", sheet, output_file, "--terrains", "sea,beach,lawn")
                .exit_status == 0);
    CHECK(load_tileset(output_file)->terrains.back().name == "lawn");
    CHECK(run_cli("check", output_file).exit_status == 0);

    CHECK(run_cli("tileset", "import", sheet, output_file).has_error("--force"));
    REQUIRE(run_cli("tileset", "import", sheet, output_file, "--origin", "0,4", "--force")
                .exit_status == 0);
    REQUIRE(load_tileset(output_file)->terrains.size() == 2);
    CHECK(load_tileset(output_file)->terrains.back().blocks.front().origin == Point{0, 4});
}

TEST_CASE_FIXTURE(SheetFixture, "tileset import does not overwrite a sheet without --force") {
    // An uncompressed 16x16 gray TGA, which the import must copy as a PNG.
    const std::string header{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 0, 24, 0};
    write_file(directory / "grey.tga", header + std::string(768, 'x'));
    write_file(directory / "out.sheet.png", "someone's art");
    write_file(directory / "grey.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='grey.tga'/></tileset>");
    CHECK(run_cli("tileset", "import", directory / "grey.tsx", output_file)
              .has_error("out.sheet.png"));
    CHECK(read_file(directory / "out.sheet.png") == "someone's art");
}

TEST_CASE_FIXTURE(SheetFixture, "tileset import reports why a layout does not fit") {
    const CliResult result = run_cli("tileset", "import", sheet, output_file, "--layout",
                                     "godot-12x4", "--tile-size", "16");
    CHECK(result.exit_status == 1);
    CHECK(result.has_error("12x4 tiles"));
}
