#include "editor/editor_fixture.hpp"
#include "editor/play_test.hpp"

using namespace ecotone;

namespace {

PlayTest start_play_test(const Map& map, Vec cell_position) {
    Camera camera;
    camera.set_extents({640, 640}, map.get_pixel_size());
    camera.zoom_to(1);
    return {map, camera, map.get_projection().to_pixels(cell_position),
            std::make_shared<AtlasCache>()};
}

void run_play_test(PlayTest& play_test, int frame_count, CharacterInput input = {}) {
    for (int frame = 0; frame < frame_count; ++frame) {
        play_test.advance_time(1.0 / 60, input);
    }
}

} // namespace

TEST_CASE("the play test guesses gravity from the map, and the guess can be switched") {
    PlayTest side_view = start_play_test(create_map({9, 9}, load_tileset_by_name("stone")), {4, 4});
    CHECK(side_view.get_character().has_gravity);
    side_view.toggle_gravity();
    CHECK(!side_view.get_character().has_gravity);
    CHECK(!start_play_test(create_map({9, 9}, load_tileset_by_name("meadow"), 2), {4, 4})
               .get_character()
               .has_gravity);
    CHECK_THROWS_AS(start_play_test(create_map({9, 9}, load_tileset_by_name("meadow")), {4, 4}),
                    Error);
}

TEST_CASE("the play test's camera follows the character, and stops at the edge of the map") {
    const Map map = create_map({60, 60}, load_tileset_by_name("meadow"), 2);
    PlayTest play_test = start_play_test(map, {15, 30});
    run_play_test(play_test, 90);
    CHECK(play_test.get_camera().to_screen(play_test.get_character().position) == Vec{320, 320});
    run_play_test(play_test, 200, {{-1, 0}});
    CHECK(play_test.get_view().origin.x == 0);
    CHECK(play_test.get_view().time_ms > 4000);
}

TEST_CASE("a prop hides the character only if its foot is farther south, on any layer") {
    Tileset tileset = *load_tileset_by_name("meadow");
    const Color prop_color = Color::from_rgb(0x123456);
    tileset.sheets.push_back(
        {.image = LazyImage(Image({96, 192}, prop_color)), .grid = {{32, 32}}});
    tileset.props = {{.name = "screen",
                      .sheet = int(tileset.sheets.size()) - 1,
                      .region = {0, 0, 96, 192},
                      .anchor = {48, 96}}};
    const TilesetPtr shared_tileset = make_shared_tileset(tileset);
    Map map = create_map({20, 20}, shared_tileset, 2);
    for (const double y : {10.0, 2.0}) {
        const Object prop{.id = int(y),
                          .shape = {Shape::Kind::point, map.get_projection().to_pixels(Vec{10, y})},
                          .art = PropArt{shared_tileset->props[0].id}};
        map.add_layer("props", ObjectLayer{shared_tileset, ObjectStore({prop})});
    }
    const auto is_hidden_at = [&](double y) {
        const Image image = start_play_test(map, {10, y}).render_character().image;
        REQUIRE(!image.is_fully_transparent());
        return std::ranges::all_of(
            image.get_pixels(), [&](Color pixel) { return pixel.a < 255 || pixel == prop_color; });
    };
    CHECK(is_hidden_at(9.9));
    CHECK(!is_hidden_at(10.1));
}

TEST_CASE("a character that falls into a pit returns to where it first landed") {
    Map map = create_map({20, 9}, load_tileset_by_name("stone"));
    map.layers[0].as<TerrainLayer>()->field.points.fill(PointSet(Rect{0, 5, 4, 4}), 1);
    PlayTest play_test = start_play_test(map, {2, 3});
    run_play_test(play_test, 30);
    const Vec landing_position = play_test.get_character().position;
    run_play_test(play_test, 25, {{1, 0}});
    CHECK(!play_test.get_character().is_grounded);
    run_play_test(play_test, 60);
    CHECK((play_test.get_character().position - landing_position).get_length() < 0.01);
    CHECK_FALSE(play_test.has_found_no_ground());
}

TEST_CASE("the play test reports a fall that meets no collision shape") {
    PlayTest play_test = start_play_test(create_map({9, 9}, load_tileset_by_name("stone")), {4, 2});
    CHECK_FALSE(play_test.has_found_no_ground());
    run_play_test(play_test, 120);
    CHECK(play_test.has_found_no_ground());
}

TEST_CASE("the start position is that of the object of class start") {
    Map map = create_map({9, 9}, load_tileset_by_name("stone"));
    CHECK(!find_start_position(map));
    const ObjectStore objects(
        {{.id = 1}, {.id = 2, .class_name = "start", .shape = {Shape::Kind::point, {40, 50}}}});
    map.add_layer("Objects", ObjectLayer{map.get_tilesets().front(), objects}).style.offset = {1,
                                                                                               2};
    CHECK(find_start_position(map) == Vec{41, 52});
}
