#include "cli/workspace.hpp"
#include "image/png.hpp"
#include "io/tileset_file.hpp"

using namespace ecotone;
using test::Rows;
using test::Workspace;

namespace {

constexpr std::string_view two_wang_sets_tsx = R"(<tileset name="land" tilewidth="8" tileheight="8">
<image source="sheet.png"/><wangsets>
<wangset><wangcolor name="sand"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset>
<wangset><wangcolor name="road"/><wangtile tileid="1" wangid="1,0,0,0,1,0,0,0"/></wangset>
</wangsets></tileset>)";

struct TiledWorkspace : Workspace {
    Path sheet = create_file("sheet.png", encode_png(Image({16, 8}, white)));
    Path tsx = create_file("land.TSX", two_wang_sets_tsx);
    Path output_file = directory / "land.ecotiles";
};

} // namespace

TEST_CASE_FIXTURE(TiledWorkspace,
                  "a Tiled map can be imported and painted, and is never overwritten") {
    const Path tmx =
        create_file("level.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="land.TSX"/>
        <layer width="2" height="1"><data encoding="csv">1,0</data></layer></map>)");
    CHECK(run_ok("import", tmx, map_file).has_output("is new, for painting"));
    CHECK(load_rows() == Rows{"110", "110"});
    run_ok("paint", map_file, "sand", "--at", "2,0");
    CHECK(load_rows() == Rows{"111", "110"});
    check_fails(1, "level.tmx", "export", map_file, tmx);
}

TEST_CASE_FIXTURE(TiledWorkspace, "a Tiled tileset imports as one file per terrain set") {
    run_ok("tileset", "import", tsx, output_file);
    CHECK(load_tileset(output_file)->find_terrain("sand"));
    CHECK(load_tileset(directory / "land.2.ecotiles")->find_terrain("road"));

    std::filesystem::remove(output_file);
    check_fails(1, "land.2.ecotiles", "tileset", "import", tsx, output_file);
    check_fails(1, "its own grid", "tileset", "import", tsx, output_file, "--force", "--tile-size",
                "4");
}

TEST_CASE_FIXTURE(TiledWorkspace,
                  "terrains are learned from a Tiled map, as a tileset or as a map") {
    const Path tmx =
        create_file("level.tmx", R"(<map width="4" height="4" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
        <layer width="4" height="4"><data encoding="csv">0,0,0,0,1,1,1,0,1,1,1,1,1,1,1,1</data></layer></map>)");
    CHECK(run_ok("tileset", "learn", tmx, output_file).has_output("terrains snow"));
    CHECK(load_tileset(output_file)->find_terrain("snow"));
    check_fails(1, "land.ecotiles", "tileset", "learn", tmx, output_file);
    run_ok("tileset", "learn", tmx, map_file);
    CHECK(load_rows() == Rows{"0000", "1110", "1111", "1111"});
    check_fails(1, "no terrain to learn", "tileset", "learn", map_file,
                directory / "other.ecotiles");
}
