#include "editor/edits/layers.hpp"
#include "editor/edits/selection_edits.hpp"
#include "editor/stamp_library.hpp"
#include "editor/stamp_preview.hpp"
#include "editor/village_fixture.hpp"
#include "io/file_io.hpp"
#include "io/map_file.hpp"
#include "support/test_paths.hpp"

#include <ranges>

namespace ecotone {
namespace {

struct StampFixture : test::VillageFixture {
    test::TempDirectory directory;
    StampLibrary library{directory / "stamps"};

    void choose_tiles(Rect cells, bool additive = false) {
        select_stamp(editor, make_stamp_from_sheet(get_main_tileset(get_map()), 0, cells),
                     additive);
    }
    std::vector<std::string> list_names() {
        return {std::from_range,
                library.get_entries() | std::views::transform(&StampLibrary::Entry::name)};
    }
    std::map<Point, int> count_wall_cells(Rect area) const {
        std::map<Point, int> counts;
        for_each_point(area, [&](Point tile) {
            if (get_wall_tile(tile).is_set()) {
                ++counts[get_wall_tile(tile).get_cell()];
            }
        });
        return counts;
    }
};

} // namespace

TEST_CASE_FIXTURE(StampFixture, "a saved stamp with a ragged mask places what a paste places") {
    select_house();
    draw_stroke({{2, 5}, {3, 5}}, {.ctrl = true});
    const Stamp stamp = *capture_selection(get_state(), {});
    library.save_stamp("house", stamp);

    StampLibrary other_library(directory / "stamps");
    other_library.refresh();
    const StampPtr loaded = StampLibrary::load_stamp(other_library.get_entries().front());
    CHECK(loaded->tiles == stamp.tiles);
    CHECK(render_stamp_preview(*loaded, {48, 48}) == render_stamp_preview(stamp, {48, 48}));
    CHECK_FALSE(render_stamp_preview(stamp, {48, 48}).is_fully_transparent());
    const auto place = [&](const StampPtr& source) {
        editor.open_document({create_map({9, 9}, get_main_tileset(initial_map)), "other"});
        get_document().edit_selection([](EditState& state) { state.next_object_id = 100; });
        take_up_stamp(editor, source);
        draw_stroke({{4, 4}});
        return get_map();
    };
    const Map expected = place(std::make_shared<Stamp>(stamp));
    CHECK(expected.layers.size() == 4);
    CHECK(place(loaded) == expected);
}

TEST_CASE_FIXTURE(StampFixture, "the library keeps any name, and never replaces a stamp") {
    const Stamp stamp = *capture_tiles(get_state(), PointSet(Point{}));
    for (const char* name : {"../a/b: 100%", "Hut", "hut", " ", "家"}) {
        library.save_stamp(name, stamp);
    }
    CHECK(list_names() == std::vector<std::string>{"../a/b: 100%", "Hut", "hut 2", "Stamp", "家"});
    CHECK(library.rename_stamp(directory / "stamps/Stamp.ecomap", "HUT") == "HUT 3");
    CHECK(library.rename_stamp(directory / "stamps/Hut.ecomap", "HUT") == "HUT");
    library.delete_stamp(directory / "stamps/hut 2.ecomap");
    CHECK(list_names() == std::vector<std::string>{"../a/b: 100%", "HUT", "HUT 3", "家"});
}

TEST_CASE_FIXTURE(StampFixture,
                  "any map in the library is a stamp, and a broken file names itself") {
    std::filesystem::create_directory(directory / "stamps");
    save_map(initial_map, directory / "stamps/a.ecomap");
    write_file(directory / "stamps/b.ecomap", "{");
    library.refresh();
    CHECK(StampLibrary::load_stamp(library.get_entries()[0])->tiles.count_points() == 20 * 14);
    CHECK_FALSE(StampLibrary::load_stamp(library.get_entries()[1]));
    CHECK(library.get_entries()[1].error.contains("b.ecomap"));
}

TEST_CASE_FIXTURE(StampFixture, "a rectangle starts its pattern at its corner, in any direction") {
    choose_tiles({4, 6, 3, 2});
    for (const std::vector<Point>& corners :
         {std::vector<Point>{{7, 5}, {13, 9}}, {{13, 9}, {7, 5}}}) {
        use_tool(Tool::rectangle, corners);
        for_each_point(Rect{0, 0, 7, 5}, [&](Point offset) {
            CHECK(get_wall_tile(Point{7, 5} + offset).get_cell() ==
                  Point{4 + offset.x % 3, 6 + offset.y % 2});
        });
        run_command("Undo");
    }
}

TEST_CASE_FIXTURE(StampFixture, "each tool has its own brush size, and a tile starts at 1") {
    toolbox = {};
    run_command("Larger Brush");
    run_command("Eraser");
    CHECK(toolbox.get_brush(get_state()).size == 3);
    for (const Point tile : {Point{10, 4}, {10, 10}}) {
        choose_tiles({tile.y, 0, 1, 1});
        draw_stroke({tile});
        CHECK(count_wall_cells(Rect::from_size(get_map().size))[{tile.y, 0}] == 1);
        run_command("Larger Brush");
    }
    run_command("Terrain 2");
    CHECK(toolbox.get_brush(get_state()).size == 4);
}

TEST_CASE_FIXTURE(StampFixture, "ladders and thin platforms start with a brush of size 1") {
    toolbox = {};
    editor.open_document({create_map({9, 9}, load_tileset_by_name("stone")), "other"});
    for (const auto& [terrain, size] : {std::pair("stone", 3), {"plank", 1}, {"ladder", 1}}) {
        toolbox.terrain = terrain;
        CHECK(toolbox.get_brush(get_state()).size == size);
    }
}

TEST_CASE_FIXTURE(StampFixture, "random tiles follow their weights") {
    Tileset tileset = *get_main_tileset(get_map());
    tileset.location = {};
    tileset.sheets[0].tile_metadata = {{{0, 0}, {.weight = 0}}, {{1, 0}, {.weight = 4}}};
    const TilesetPtr weighted = make_shared_tileset(tileset);
    editor.open_document(
        {{{30, 30}, {32, 32}, {{1, "Walls", TileLayer{weighted, TileGrid({30, 30})}}}, 2},
         "other"});
    choose_tiles({0, 0, 3, 1});
    run_command("Random Tiles");
    use_tool(Tool::fill, {{0, 0}});
    std::map<Point, int> counts = count_wall_cells({0, 0, 30, 30});
    CHECK(counts[{1, 0}] + counts[{2, 0}] == 900);
    CHECK(counts[{2, 0}] == doctest::Approx(180).epsilon(0.25));
}

TEST_CASE_FIXTURE(StampFixture, "several blocks of tiles are painted whole, at random") {
    choose_tiles({0, 5, 2, 1});
    choose_tiles({6, 7, 2, 1}, true);
    use_tool(Tool::rectangle, {{0, 6}, {19, 13}});
    CHECK(count_wall_cells({0, 6, 20, 8}).size() == 4);
    for_each_point(Rect{0, 6, 10, 8}, [&](Point cell) {
        CHECK(get_wall_tile({2 * cell.x + 1, cell.y}).get_cell() ==
              get_wall_tile({2 * cell.x, cell.y}).get_cell() + Point{1, 0});
    });
}

TEST_CASE_FIXTURE(StampFixture, "a drag lays random stamps that do not overlap, as one undo step") {
    for (const ObjectId id : {2, 4}) {
        take_up_stamp(editor,
                      std::make_shared<Stamp>(*capture_stamp(get_state(), {}, {}, std::array{id})),
                      true);
    }
    draw_stroke({{0, 8}, {19, 8}, {19, 12}, {0, 12}, {0, 8}, {19, 8}});
    const std::vector<Object> objects = get_objects();
    CHECK(std::ranges::count(objects, "Chest", &Object::name) > 3);
    CHECK(std::ranges::count(objects, "", &Object::name) > 4);
    std::set<Point> positions;
    for (const Object& object : objects) {
        CHECK(positions.insert(object.shape.position.floor_to_point()).second);
    }
    run_command("Undo");
    CHECK(get_map() == initial_map);
}

TEST_CASE_FIXTURE(StampFixture, "scatter avoids stamped tiles, paths and the props of any layer") {
    const Rect wall{0, 8, 20, 2};
    const Rect bridge{13, 3, 2, 1};
    edit_map([&](Map& map) {
        map.layers[1].as<TileLayer>()->tiles.fill(PointSet(wall), SheetTile::from_cell(0, {1, 1}));
        map.layers[2].as<ObjectLayer>()->objects.append(
            test::make_test_prop(9, "bridge", {448, 127}));
    });
    select_terrain(editor, get_palettes(get_map()).back(), 4);
    draw_stroke({{0, 12}, {19, 12}});
    add_and_select_layer(editor, ObjectLayer{get_main_tileset(get_map())});
    select_prop(editor, get_main_tileset(get_map()), "bush", false);
    toolbox.density = 1;
    toolbox.set_brush_sizes(60);
    for (int pass = 0; pass < 3; ++pass) {
        use_tool(Tool::scatter, {{10, 9}});
    }
    CHECK(get_objects().size() > 30);
    for (const Object& object : get_objects()) {
        const Point tile =
            get_map().get_projection().get_cell_at(object.shape.position - Vec{0, 1});
        CHECK_FALSE((wall.contains(tile) || bridge.contains(tile) || tile.y == 12));
    }
}

TEST_CASE_FIXTURE(StampFixture, "scatter treats a bottom layer of tiles as the ground") {
    edit_map([](Map& map) {
        map.layers.erase(map.layers.begin());
        map.layers[0].as<TileLayer>()->tiles = TileGrid(map.size, SheetTile::from_cell(0, {1, 1}));
    });
    select_prop(editor, get_main_tileset(get_map()), "bush", false);
    toolbox.set_brush_sizes(9);
    use_tool(Tool::scatter, {{12, 9}});
    CHECK(get_objects().size() > 5);
}

} // namespace ecotone
