#include "editor/edits/layers.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/selection_edits.hpp"
#include "editor/edits/stamp_placement.hpp"
#include "editor/village_fixture.hpp"
#include "terrain/paths.hpp"

#include <ranges>

namespace ecotone {
namespace {

using test::EditorFixture;
using test::VillageFixture;

/// Random terrain, paths, tiles and objects, with a random selection of tiles.
std::unique_ptr<EditorFixture> make_random_selection(unsigned seed) {
    test::RandomGenerator rng(seed);
    const TilesetPtr tileset = load_tileset_by_name(seed % 2 == 0 ? "meadow" : "meadow-dual");
    Map map = create_map({22, 17}, tileset);
    const Rect area = Rect::from_size(map.size);
    auto& terrain = *map.layers[0].as<TerrainLayer>();
    TerrainLayer paths =
        TerrainLayer::make_path_layer(load_tileset_by_name("meadow-paths"), map.size);
    TileLayer tiles{tileset, TileGrid(map.size)};
    ObjectLayer objects{tileset};
    for (int id = 1; id <= 12; ++id) {
        terrain.paint(terrain.get_rules(), Terrain(rng.next_below(int(tileset->terrains.size()))),
                      rng.make_points(area).get_clipped(area));
        paths.paint(paths.get_rules(), Terrain(rng.next_in_range(1, 3)),
                    get_crossed_sides(rng.next_point(area), rng.next_point(area)));
        tiles.tiles.set(rng.next_point(area), SheetTile::from_cell(0, {id, 1}));
        Object object =
            test::make_test_prop(id, "tree", Vec::from_point(rng.next_point({0, 0, 704, 544})));
        if (rng.next_bool(2)) {
            object.art = {};
            object.shape = {.position = object.shape.position, .size = {15, 40}};
        }
        object.properties = {{"next", ObjectValue{id % 12 + 1}}};
        objects.objects.append(object);
    }
    map.add_layer("Paths", paths);
    map.add_layer("Tiles", tiles);
    map.add_layer("Objects", objects);
    auto fixture = std::make_unique<EditorFixture>(map);
    fixture->get_document().edit_selection([&](EditState& state) {
        state.activate_layer(rng.next_in_range(1, 4));
        state.select_tiles(
            rng.make_points(area) |
            PointSet(Rect::from_corners(rng.next_point(area), rng.next_point(area))));
    });
    return fixture;
}

} // namespace

TEST_CASE_FIXTURE(VillageFixture, "a moved house takes its terrain, walls, chest and door") {
    select_house();
    draw_stroke({{3, 3}, {11, 8}});
    const Vec offset{8 * 32, 5 * 32};
    for (const ObjectId id : {1, 2, 3, 4, 5}) {
        CHECK(get_position(id) ==
              initial_map.find_object(id)->shape.position + (id <= 3 ? offset : Vec{}));
    }
    CHECK(get_wall_tile({10, 7}).is_set());
    CHECK_FALSE(get_wall_tile({2, 2}).is_set());
    CHECK(get_terrain({11, 8}) == 1);
    CHECK(get_terrain({3, 3}) == 2);
    run_command("Undo");
    CHECK(get_map() == initial_map);
}

TEST_CASE_FIXTURE(VillageFixture,
                  "a selection covers hidden layers, but no locked or parallax one") {
    edit_map([](Map& map) {
        map.layers[1].style.visible = false;
        map.layers[2].style.locked = true;
        map.layers[3].style.parallax = {0.5, 1};
    });
    select_house();
    run_command("Delete");
    CHECK_FALSE(get_wall_tile({2, 2}).is_set());
    CHECK(get_map().layers[2].content == initial_map.layers[2].content);
    CHECK(get_map().layers[3].content == initial_map.layers[3].content);
}

TEST_CASE_FIXTURE(VillageFixture, "a selection can be limited to the active layer") {
    run_command("Select on All Layers");
    select_house();
    run_command("Delete");
    CHECK(get_terrain({3, 3}) == 2);
    CHECK(std::ranges::equal(get_map().layers | std::views::drop(1),
                             initial_map.layers | std::views::drop(1)));
}

TEST_CASE_FIXTURE(VillageFixture, "a selection neither erases nor picks up what it passes over") {
    const SheetTile fence = SheetTile::from_cell(0, {9, 9});
    edit_map([&](Map& map) { map.layers[1].as<TileLayer>()->tiles.set({7, 2}, fence); });
    select_house();
    for (int step = 0; step < 14; ++step) {
        run_command("Move Selection Right");
    }
    CHECK(get_wall_tile({7, 2}) == fence);
    CHECK(get_position(4) == Vec{500, 100});
    CHECK(get_wall_tile({16, 2}).is_set());
}

TEST_CASE_FIXTURE(VillageFixture,
                  "with a mirror, the objects on the other side move the other way") {
    toolbox.constraints.mirror = Mirror::horizontal;
    use_tool(Tool::select, {{4, 3}, {4, 2}});
    run_command("Move Selection Right");
    CHECK(get_position(4) == Vec{468, 100});
}

TEST_CASE_FIXTURE(VillageFixture, "a pasted house has its own door, which opens its own chest") {
    select_house();
    run_command("Copy");
    run_command("Paste");
    draw_stroke({{12, 9}});
    REQUIRE(get_map().layers.size() == 4);
    const Object door = test::list_objects(*get_map().layers[3].as<ObjectLayer>()).at(2);
    const ObjectId chest_id = std::get<ObjectValue>(door.properties[0].value).id;
    CHECK(get_position(chest_id) == get_position(2) + Vec{8 * 32, 5 * 32});
    CHECK(get_wall_tile({10, 7}).is_set());
    CHECK(get_state().active_layer_id == 1);
}

TEST_CASE_FIXTURE(VillageFixture, "a paste into another map") {
    select_house();
    run_command("Copy");
    const auto paste_into = [&](const Map& map, LayerId active_layer_id) {
        editor.open_document({map, "other"});
        select_layer(editor, active_layer_id);
        run_command("Paste");
        draw_stroke({{4, 4}});
    };
    const TilesetPtr tileset = load_tileset_by_name("meadow");
    SUBCASE("uses the active layer and the existing ones") {
        Map map = create_map({9, 9}, tileset);
        for (const char* name : {"Floor", "Walls"}) {
            map.add_layer(name, TileLayer{tileset, TileGrid(map.size)});
        }
        map.add_layer("Things", ObjectLayer{tileset});
        map.add_layer("Zones", ObjectLayer{tileset});
        paste_into(map, 2);
        REQUIRE(get_map().layers.size() == 5);
        CHECK(get_map().layers[1].as<TileLayer>()->tiles.at({2, 2}).is_set());
        CHECK(get_map().layers[3].as<ObjectLayer>()->objects.size() == 2);
        CHECK(get_map().layers[4].as<ObjectLayer>()->objects.size() == 1);
    }
    SUBCASE("adds the missing layers in order") {
        paste_into(create_map({9, 9}, tileset), 1);
        CHECK(std::ranges::equal(get_map().layers, initial_map.layers, {}, &Layer::name,
                                 &Layer::name));
    }
    SUBCASE("leaves out opaque terrain that the map lacks") {
        const Map map = create_map({9, 9}, load_tileset_by_name("stone"));
        paste_into(map, 1);
        CHECK(get_map().layers.size() == 4);
        CHECK(get_map().layers[0] == map.layers[0]);
        CHECK(editor.notice.value_or("").contains("left out"));
    }
}

TEST_CASE("tiles are pasted onto the active layer if and only if it has their sheet") {
    const Tileset sample = test::make_sample_tileset(Scheme::blob);
    const auto paste_onto = [&](Tileset tileset) {
        EditState state{.map = {{3, 3}}, .map_key = 1};
        add_blank_layer(state, LayerKind::tile, make_shared_tileset(std::move(tileset)));
        apply_stamp(state, make_stamp_from_sheet(make_shared_tileset(sample), 0, {1, 0, 1, 1}), {},
                    {});
        return state.map;
    };
    const Sheet other_sheet{LazyImage(Image({8, 8}, white)), sample.sheets[0].grid};
    const Sheet same_sheet{LazyImage(sample.sheets[0].image.get_image()), sample.sheets[0].grid};
    const Map shared = paste_onto({.name = "imported", .sheets = {other_sheet, same_sheet}});
    REQUIRE(shared.layers.size() == 1);
    CHECK(shared.layers[0].as<TileLayer>()->tiles.at({}) == SheetTile::from_cell(1, {1, 0}));
    Tileset namesake = *make_shared_tileset(sample);
    namesake.sheets[0].image = LazyImage(Image(sample.sheets[0].image.get_image().size(), white));
    CHECK(paste_onto(namesake).layers.size() == 2);
}

TEST_CASE("a cut changes nothing outside the selection, and a paste in place restores the map") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const auto fixture = make_random_selection(seed);
        const Map original = fixture->get_map();
        const TerrainField& field = original.layers[0].as<TerrainLayer>()->field;
        const PointSet points = tiles_to_points(field.scheme, *fixture->get_state().selection);
        fixture->run_command("Cut");
        const TerrainLayer& terrain = *fixture->get_map().layers[0].as<TerrainLayer>();
        CHECK((terrain.field.points.find_differences(field.points) - points).empty());
        CHECK(terrain.find_illegal_points().empty());
        CHECK(fixture->get_map() != original);
        fixture->run_command("Paste in Place");
        CHECK(fixture->get_map() == original);
    }
}

TEST_CASE("transforms that compose to the identity restore the map, and each step undoes exactly") {
    const std::vector<std::vector<const char*>> cycles{
        {"Rotate Right", "Rotate Right", "Rotate Right", "Rotate Right"},
        {"Flip Horizontally", "Move Selection Up", "Flip Horizontally", "Move Selection Down"},
        {"Flip Vertically", "Rotate Left", "Flip Horizontally", "Rotate Left", "Rotate Left",
         "Rotate Left"},
    };
    for (unsigned seed = 0; seed < 18; ++seed) {
        CAPTURE(seed);
        const auto fixture = make_random_selection(seed);
        if (seed % 4 == 3) {
            select_objects(fixture->editor, {1, 2, 3});
        }
        const Map original = fixture->get_map();
        for (const char* command : cycles[seed % 3]) {
            const Map previous = fixture->get_map();
            fixture->run_command(command);
            CHECK(fixture->get_map().layers[0].as<TerrainLayer>()->find_illegal_points().empty());
            fixture->run_command("Undo");
            CHECK(fixture->get_map() == previous);
            fixture->run_command("Redo");
        }
        CHECK(fixture->get_map() == original);
    }
}

TEST_CASE("a move equals a cut and a paste") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        EditState moved = make_random_selection(seed)->get_state();
        EditState pasted = moved;
        transform_selected(moved, {3, -2}, {}, {});
        const Stamp stamp = *capture_selection(pasted, {});
        clear_selected(pasted, {});
        pasted.select_tiles({});
        apply_stamp(pasted, stamp, stamp.source_origin + Point{3, -2}, {});
        CHECK(moved.map == pasted.map);
    }
}

} // namespace ecotone
