#include "core/text.hpp"
#include "formats/export.hpp"
#include "formats/tiled/samples.hpp"
#include "image/png.hpp"
#include "io/file_io.hpp"
#include "render/renderer.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>
#include <format>

using namespace ecotone;
using namespace ecotone::test;

namespace {

std::string make_layer_xml(std::string_view attributes, std::string_view data) {
    return std::format("{}<layer name='Ground' width='2' height='2'><data {}>{}</data></layer>",
                       make_tileset_xml(), attributes, data);
}

constexpr std::string_view full_featured_tmx = R"(
<properties>
 <property name="count" type="int" value="-3"/>
 <property name="door" type="object" value="2"/>
 <property name="glow" type="color" value="#80102030"/>
 <property name="lines">one
two &amp; "три"</property>
 <property name="on" type="bool" value="true"/>
 <property name="ratio" type="float" value="0.25"/>
 <property name="script" type="file" value="..\scripts\a.lua"/>
 <property name="stats" type="class" propertytype="Stats"><properties>
  <property name="hp" type="int" value="7"/>
 </properties></property>
</properties>
<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png"/>
 <tile id="9" type="wall" probability="0.5">
  <properties><property name="hard" type="bool" value="false"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
  <animation><frame tileid="9" duration="50"/><frame tileid="10" duration="70"/></animation>
 </tile>
</tileset>
<group id="4" name="All" opacity="0.5" offsetx="2" parallaxy="0.5" tintcolor="#ff8000" locked="1">
 <objectgroup id="7" name="Things" class="spawns" draworder="index" color="#00ff00" visible="0">
  <object id="1" name="box" type="Trigger" x="1.5" y="2" width="3" height="4" rotation="30"/>
  <object id="2" x="5" y="6" width="7" height="8" visible="0"><ellipse/></object>
  <object id="3" x="1" y="1"><point/></object>
  <object id="4" x="1" y="1"><polygon points="0,0 4,-1.5 2,3"/></object>
  <object id="5" x="1" y="1"><polyline points="0,0 4,4"/></object>
  <object id="6" x="0" y="0" width="9" height="9"><text bold="1" color="#ff0000">Hi</text></object>
  <object id="7" gid="2147483658" x="0" y="8"/>
 </objectgroup>
 <imagelayer id="2" name="Sky" repeatx="1"><image source="sheet.png" trans="ff00ff"/></imagelayer>
</group>)";

constexpr std::string_view full_featured_json = R"({
"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal",
"backgroundcolor": "#102030", "nextobjectid": 20, "class": "level",
"properties": [
 {"name": "count", "type": "int", "value": -3}, {"name": "door", "type": "object", "value": 2},
 {"name": "glow", "type": "color", "value": "#80102030"},
 {"name": "lines", "type": "string", "value": "one\ntwo & \"три\""},
 {"name": "on", "type": "bool", "value": true}, {"name": "ratio", "type": "float", "value": 0.25},
 {"name": "script", "type": "file", "value": "../scripts/a.lua"},
 {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 7}}],
"tilesets": [{"firstgid": 1, "name": "sheet", "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
 "tiles": [{"id": 9, "type": "wall", "probability": 0.5,
  "properties": [{"name": "hard", "type": "bool", "value": false}],
  "objectgroup": {"objects": [{"id": 1, "x": 1, "y": 2, "width": 3, "height": 4}]},
  "animation": [{"tileid": 9, "duration": 50}, {"tileid": 10, "duration": 70}]}]}],
"layers": [{"type": "group", "id": 4, "name": "All", "opacity": 0.5, "offsetx": 2, "parallaxy": 0.5,
 "tintcolor": "#ff8000", "locked": true, "layers": [
 {"type": "objectgroup", "id": 7, "name": "Things", "class": "spawns", "draworder": "index",
  "color": "#00ff00", "visible": false, "objects": [
  {"id": 1, "name": "box", "class": "Trigger", "x": 1.5, "y": 2, "width": 3, "height": 4.0,
   "rotation": 30, "ellipse": false},
  {"id": 2, "x": 5, "y": 6, "width": 7, "height": 8, "visible": false, "ellipse": true},
  {"id": 3, "x": 1, "y": 1, "point": true},
  {"id": 4, "x": 1, "y": 1, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": -1.5}, {"x": 2, "y": 3}]},
  {"id": 5, "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 4}]},
  {"id": 6, "width": 9, "height": 9, "text": {"text": "Hi", "bold": true, "color": "#ff0000"}},
  {"id": 7, "gid": 2147483658, "x": 0, "y": 8}]},
 {"type": "imagelayer", "id": 2, "name": "Sky", "repeatx": true, "image": "sheet.png",
  "transparentcolor": "#ff00ff"}]}]})";

} // namespace

TEST_CASE("every encoding of a Tiled layer gives the same tiles") {
    const TiledDirectory directory;
    const std::vector<std::pair<std::string, std::string>> encodings{
        {"", "<tile gid='1'/><tile/><tile gid='10'/><tile gid='2684354563'/>"},
        {"encoding='csv'", "\r\n1, 0,\r\n10,2684354563\r\n"},
        {"encoding='base64'", "\n  AQAAAAAAAAAKAAAAAwAAoA==\n"},
        {"encoding='base64' compression='zlib'", "eJxjZIAALiBmZmBYAAABHACv"},
        {"encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkgAAuIGZmYFgAAArKcBcQAAAA"},
        {"encoding='base64' compression='zstd'", "KLUv/SAQgQAAAQAAAAAAAAAKAAAAAwAAoA=="}};
    for (const auto& [attributes, data] : encodings) {
        CAPTURE(attributes);
        const Map map =
            tiled::import_map(directory.write_tmx({2, 2}, make_layer_xml(attributes, data))).map;
        const TileGrid& tiles = map.layers[0].as<TileLayer>()->tiles;
        CHECK(tiles.at({0, 0}) == SheetTile::from_cell(0, {0, 0}));
        CHECK(!tiles.at({1, 0}).is_set());
        CHECK(tiles.at({0, 1}) == SheetTile::from_cell(0, {1, 1}));
        CHECK(tiles.at({1, 1}) == SheetTile::from_cell(0, {2, 0}, Flips::make_rotation_90()));
    }
}

TEST_CASE("every Tiled object and property type round-trips through XML and JSON") {
    const TiledDirectory directory;
    for (const Path& file :
         {directory.write_tmx({2, 2}, full_featured_tmx,
                              "backgroundcolor='#102030' nextobjectid='20' class='level'"),
          directory.write("map.TMJ", full_featured_json)}) {
        CAPTURE(file);
        const auto [map, messages] = tiled::import_map(file);
        CHECK(messages.empty());
        CHECK(map.imported_from == to_absolute_utf8(file));
        CHECK(map.background == Color::from_rgb(0x102030));
        CHECK(map.class_name == "level");
        CHECK(map.next_object_id == 20);
        CHECK(map.next_layer_id == 8);
        CHECK(map.properties ==
              Properties{{"count", std::int64_t{-3}},
                         {"door", ObjectValue{2}},
                         {"glow", Color::from_rgb(0x102030, 0x80)},
                         {"lines", "one\ntwo & \"три\""},
                         {"on", true},
                         {"ratio", 0.25},
                         {"script", FileValue{to_absolute_utf8(directory / "../scripts/a.lua")}},
                         {"stats", Properties{{"hp", std::int64_t{7}}}, "Stats"}});
        CHECK(map.find_layer(4)->style ==
              LayerStyle{true, true, 0.5, Color::from_rgb(0xFF8000), {2, 0}, {1, 0.5}});
        CHECK(map.find_layer(7)->class_name == "spawns");
        CHECK(!map.find_layer(7)->style.visible);
        CHECK(map.find_layer(2)->as<ImageLayer>()->color_key == Color::from_rgb(0xFF00FF));
        CHECK(map.find_layer(2)->as<ImageLayer>()->repeat_x);

        using enum Shape::Kind;
        const ObjectLayer& object_layer = *map.find_layer(7)->as<ObjectLayer>();
        CHECK(!object_layer.sort_by_y);
        CHECK(test::list_objects(object_layer) ==
              std::vector<Object>{
                  {1, "box", "Trigger", true, {rectangle, {1.5, 2}, {3, 4}, {}, 30}},
                  {2, "", "", false, {ellipse, {5, 6}, {7, 8}}},
                  {.id = 3, .shape = {point, {1, 1}}},
                  {.id = 4, .shape = {polygon, {1, 1}, {}, {{0, 0}, {4, -1.5}, {2, 3}}}},
                  {.id = 5, .shape = {polyline, {1, 1}, {}, {{0, 0}, {4, 4}}}},
                  {.id = 6,
                   .shape = {.size = {9, 9}},
                   .art = Text{"Hi", {{"bold", "1"}, {"color", "#ff0000"}}}},
                  {.id = 7,
                   .shape = {rectangle, {0, 8}, {8, 8}},
                   .art = SheetTile::from_cell(0, {1, 1}, {.horizontal = true})}});
        CHECK(object_layer.tileset->get_tile_metadata(SheetTile::from_cell(0, {1, 1})) ==
              TileMetadata{.weight = 0.5,
                           .animation = {{{1, 1}, 50}, {{2, 1}, 70}},
                           .collision = {{{rectangle, {1, 2}, {3, 4}}}},
                           .class_name = "wall",
                           .properties = {{"hard", false}}});

        for (const Path& exported_path : {directory / "back.tmx", directory / "back.tmj"}) {
            export_map(map, exported_path);
            check_equal_ignoring_tiles(tiled::import_map(exported_path).map, map);
        }
    }
}

TEST_CASE("JSON from before Tiled 1.2 is read") {
    const TiledDirectory directory;
    const Map map = tiled::import_map(directory.write("old.json", R"({
        "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"lives": 3, "title": "Old"}, "propertytypes": {"lives": "float"},
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
          "terrains": [{"name": "sand", "tile": 0}],
          "tiles": {"0": {"terrain": [0, 0, 0, 0]}, "1": {"terrain": [0, -1, 0, -1]}},
          "tileproperties": {"1": {"edge": true}}, "tilepropertytypes": {"1": {"edge": "bool"}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]})"))
                        .map;
    CHECK(map.properties == Properties{{"lives", 3.0}, {"title", "Old"}});
    CHECK(map.layers[0].id == 1);
    const TerrainLayer& layer = *map.layers[0].as<TerrainLayer>();
    CHECK(layer.field.points.at({1, 1}) == 1);
    CHECK(layer.field.points.at({2, 1}) == 0);
    CHECK(layer.tileset->get_tile_metadata(SheetTile::from_cell(0, {1, 0})).properties ==
          Properties{{"edge", true}});
}

TEST_CASE("objects inherit unspecified fields from their templates") {
    const TiledDirectory directory;
    directory.write(
        "sets/ящик.tsj",
        R"({"name": "boxes", "tilewidth": 16, "tileheight": 16, "image": "..\\sheet.png"})");
    directory.write("box.tx", R"(<template><tileset firstgid="5" source="sets\ящик.tsj"/>
        <object name="box" type="Loot" gid="7" width="16" height="16"><properties>
        <property name="a" value="1"/><property name="b" value="2"/></properties></object></template>)");
    directory.write("zone.tj", R"({"object": {"ellipse": true, "width": 3, "height": 4}})");
    const auto [map, messages] =
        tiled::import_map(directory.write_tmx({2, 2}, make_tileset_xml() + R"(<objectgroup>
        <object id="1" template="box.tx" name="mine" x="1" y="16">
        <properties><property name="b" value="3"/></properties></object>
        <object id="1" template="zone.tj"/><object template="gone.tx"/></objectgroup>)"));
    const std::vector<Object> objects = test::list_objects(*map.layers[0].as<ObjectLayer>());
    CHECK(objects[0] == Object{1,
                               "mine",
                               "Loot",
                               true,
                               {.position = {1, 16}, .size = {16, 16}},
                               SheetTile::from_cell(1, {2, 0}),
                               {{"a", "1"}, {"b", "3"}}});
    CHECK(objects[1] == Object{.id = 2, .shape = {Shape::Kind::ellipse, {}, {3, 4}}});
    CHECK(objects[2].id == 3);
    CHECK(contains_substring(messages, "gone.tx"));
}

TEST_CASE("unsupported content is reported by name") {
    const TiledDirectory directory;
    const auto [map, messages] = tiled::import_map(directory.write_tmx(
        {1, 1},
        make_tileset_xml() + "<tileset firstgid='500' source='lost.tsx'/><gadget name='G'/>" +
            make_csv_layer_xml({2, 1}, "99,1", "name='Wide' mode='multiply'") +
            "<imagelayer name='Sky'><image source='sky.png'/></imagelayer>"
            "<objectgroup><object name='pill'><capsule/><properties>"
            "<property name='loot' type='list'/></properties></object></objectgroup>",
        "parallaxoriginx='4'"));
    for (const char* expected_text : {"lost.tsx", "gadget \"G\"", "blend mode of layer \"Wide\"",
                                      "no tile 98", "\"Wide\" lie outside", "sky.png",
                                      "\"pill\" is a capsule", "\"loot\"", "parallax origin"}) {
        CAPTURE(expected_text);
        CHECK(contains_substring(messages, expected_text));
    }
    CHECK(render_map(map).is_fully_transparent());
}

TEST_CASE("import reports monotonic progress") {
    const TiledDirectory directory;
    const Size size{1, 200};
    const std::string layer = make_csv_layer_xml(size, join(std::vector(size.height, 1), ","));
    std::vector<double> reports;
    tiled::import_map(
        directory.write_tmx(size, make_tileset_xml() + layer + "<group>" + layer + "</group>"),
        Progress([&](double fraction) { reports.push_back(fraction); }));
    REQUIRE(reports.size() > 8);
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.back() > 0.9);
    CHECK(reports.back() <= 1);
}

TEST_CASE("an invalid Tiled file is rejected with its cause") {
    const TiledDirectory directory;
    const auto check_rejected = [&](const Path& file, std::string_view expected_text) {
        const std::string message = TiledDirectory::get_import_error(file);
        CAPTURE(message);
        CHECK(contains_substring({message}, expected_text));
        CHECK(contains_substring({message}, to_utf8(file.filename())));
    };
    const auto write_map_with_data = [&](std::string_view attributes, std::string_view data) {
        return directory.write_tmx({2, 2}, make_layer_xml(attributes, data));
    };
    check_rejected(write_map_with_data("encoding='csv'", "1,2,3"),
                   "line 4: layer \"Ground\": its data ends after 3");
    check_rejected(write_map_with_data("encoding='csv'", "1,2,3,4,5"), "more than 2x2");
    check_rejected(write_map_with_data("encoding='csv'", "1,2,x,4"), "\"x\"");
    check_rejected(write_map_with_data("encoding='csv'", "1,2,\n<<<<<<< HEAD\n3,4"),
                   "line 5: has git conflict");
    check_rejected(write_map_with_data("encoding='base64'", "A*"), "base64");
    check_rejected(write_map_with_data("encoding='base64' compression='zlib'", "eJxjZIAALiBm"),
                   "cut short");
    check_rejected(write_map_with_data("encoding='base64' compression='zstd'", "AAAAAAAAAAAA"),
                   "damaged");
    check_rejected(write_map_with_data("encoding='base64' compression='zlib'",
                                       "eNrtwQENAAAAwqD3T20PBxQAAAAAAAAAAPwbIygAAQ=="),
                   "more than 2x2");
    check_rejected(write_map_with_data("encoding='base64' compression='lzma'", "AAAA"), "lzma");

    check_rejected(directory.write_tmx({100000, 2}, ""), "16384");
    const std::string huge_layer = make_csv_layer_xml({16384, 16384}, "1");
    check_rejected(directory.write_tmx({2, 2}, huge_layer), "ends after 1");
    check_rejected(
        directory.write_tmx({2, 2}, huge_layer + huge_layer + huge_layer + huge_layer + huge_layer),
        "tiles in all");
    const std::string tiny_layer = make_csv_layer_xml({1, 1}, "1");
    check_rejected(directory.write_tmx({16384, 16384}, tiny_layer + tiny_layer + tiny_layer +
                                                           tiny_layer + tiny_layer),
                   "tiles in all");
    check_rejected(
        directory.write_tmx(
            {2, 2},
            "<layer><data encoding='csv'><chunk x='-90000' width='1' height='1'>0</chunk>"
            "<chunk width='1' height='1'>0</chunk></data></layer>",
            "infinite='1'"),
        "span 90001x1");
    std::string nested_groups;
    for (int depth = 0; depth < 100; ++depth) {
        nested_groups.insert(0, "<group>").append("</group>");
    }
    check_rejected(directory.write_tmx({2, 2}, nested_groups), "nested");
    check_rejected(directory.write_tmx({1, 1}, "<layer opacity='0,5'/>"), R"("opacity" is "0,5")");
    check_rejected(directory.write_tmx({1, 1}, make_csv_layer_xml({1, 1}, "1")),
                   "none of its tilesets");
    directory.write("wide.png", encode_png(Image({20000, 1})));
    check_rejected(directory.write_tmx(
                       {1, 1}, "<tileset><tile id='0'><image source='wide.png'/></tile></tileset>" +
                                   make_csv_layer_xml({1, 1}, "1")),
                   "at most 16384 pixels");
    check_rejected(directory.write("hex.tmx", "<map orientation='hexagonal'/>"), "is hexagonal");
    check_rejected(directory.write("empty.tmx", ""), "is empty");
    check_rejected(directory.write("cut.tmx", "<map>\n<layer"), "line 2");
    check_rejected(directory.write_tmx({1, 1}, "<layer name='For\xEAt'/>"), "line 3: is not UTF-8");
    check_rejected(directory.write("other.json", "[1, 2]"), "is not a Tiled map");
    check_rejected(directory.write("set.tmx", "<tileset/>"), "tileset import");

    directory.write("sheet.png", read_file(directory / "sheet.png").substr(0, 200));
    check_rejected(write_map_with_data("encoding='csv'", "1,2,3,4"), "sheet.png: is a damaged PNG");
}
