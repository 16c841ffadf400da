#include "map/collision.hpp"

#include "grid/topology.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>
#include <ranges>

namespace ecotone {
namespace {

constexpr int tile_side = 16;

Tileset make_two_terrain_tileset(Scheme scheme, Terrain terrain, Collision collision) {
    Tileset tileset = test::make_sample_tileset(scheme, TerrainRules::make_chain(2));
    tileset.tile_size = {tile_side, tile_side};
    tileset.terrains[terrain].collision = collision;
    return tileset;
}

/// Terrain 1 on points 2 to 4 of both axes.
Map make_island_map(const Tileset& tileset) {
    Map map = create_map({8, 8}, make_shared_tileset(tileset));
    map.layers[0].as<TerrainLayer>()->paint(tileset.get_rules(), 1, PointSet(Rect{2, 2, 3, 3}));
    return map;
}

Colliders find_all_colliders(const Map& map) {
    return CollisionFinder().find_colliders(map, Rect::from_size(map.get_pixel_size()));
}

Collider make_box_collider(double x, double y, double width, double height,
                           ColliderKind kind = ColliderKind::solid) {
    return {{.position = {x, y}, .size = {width, height}}, kind};
}

/// The pixels whose center is covered, sampled slightly off the diagonals that slopes follow.
PointSet rasterize_colliders(const Colliders& colliders) {
    PointSet::Builder pixels;
    for (const auto& [shape, kind] : colliders) {
        if (shape.kind == Shape::Kind::rectangle && shape.rotation == 0) {
            const Point start = shape.position.round_to_point();
            const Point end = (shape.position + shape.size).round_to_point();
            for (int y = start.y; y < end.y; ++y) {
                pixels.add_run(y, start.x, end.x);
            }
            continue;
        }
        for (const Polygon& piece : split_into_convex_pieces(shape)) {
            for_each_point(shape.compute_bounds(), [&](Point p) {
                if (is_in_convex_polygon(Vec::from_point(p) + Vec{0.5, 0.5137}, piece)) {
                    pixels.add(p);
                }
            });
        }
    }
    return std::move(pixels).build();
}

Map make_map_from_rows(const Tileset& tileset, const std::vector<std::string>& rows) {
    const TerrainGrid points = test::parse_grid(rows);
    Map map = create_map(points.size(), make_shared_tileset(tileset));
    map.layers[0].as<TerrainLayer>()->field.points = points;
    return map;
}

/// Adds a sheet of one tile, which is opaque where `is_opaque(pixel)`.
SheetTile add_mask_tile(Tileset& tileset, auto is_opaque, Color background = {}) {
    Image image(tileset.tile_size);
    for_each_point(image.get_bounds(),
                   [&](Point p) { image[p] = is_opaque(p) ? white : background; });
    tileset.sheets.push_back({LazyImage(image), {tileset.tile_size}});
    return SheetTile::from_cell(int(tileset.sheets.size()) - 1, {0, 0});
}

TEST_CASE("a solid block merges into one box that ends at each scheme's border position") {
    const std::map<Scheme, Collider> expected{{Scheme::sides, make_box_collider(36, 36, 40, 40)},
                                              {Scheme::blob, make_box_collider(36, 36, 40, 40)},
                                              {Scheme::base_n, make_box_collider(36, 36, 40, 40)},
                                              {Scheme::overlay, make_box_collider(28, 28, 56, 56)},
                                              {Scheme::reduced, make_box_collider(24, 24, 64, 64)},
                                              {Scheme::corners, make_box_collider(24, 24, 48, 48)}};
    for (const auto& entry : expected) {
        CAPTURE(get_name(entry.first));
        CHECK(find_all_colliders(make_island_map(make_two_terrain_tileset(
                  entry.first, 1, Collision::solid))) == Colliders{entry.second});
        const Colliders background_colliders = find_all_colliders(
            make_island_map(make_two_terrain_tileset(entry.first, 0, Collision::solid)));
        CHECK(background_colliders.size() == 4);
        CHECK(rasterize_colliders(background_colliders) ==
              PointSet(Rect{0, 0, 128, 128}) - rasterize_colliders({entry.second}));
    }
}

TEST_CASE("border_inset moves the collision boundary") {
    Tileset tileset = make_two_terrain_tileset(Scheme::blob, 1, Collision::solid);
    tileset.terrains[1].border_inset = 0;
    CHECK(find_all_colliders(make_island_map(tileset)) ==
          Colliders{make_box_collider(32, 32, 48, 48)});
}

TEST_CASE("a one-way terrain has a collider only on its top surface") {
    Tileset tileset = make_two_terrain_tileset(Scheme::blob, 1, Collision::one_way);
    CHECK(find_all_colliders(make_island_map(tileset)) ==
          Colliders{make_box_collider(36, 36, 40, 4, ColliderKind::one_way)});
    tileset.terrains[1].border_inset = 0;
    CHECK(find_all_colliders(make_island_map(tileset)) ==
          Colliders{make_box_collider(32, 32, 48, 4, ColliderKind::one_way)});
}

TEST_CASE("edge collision forms a closed outline with an empty interior") {
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        const PointSet block = rasterize_colliders(find_all_colliders(
            make_island_map(make_two_terrain_tileset(scheme, 1, Collision::solid))));
        const Colliders wall = find_all_colliders(
            make_island_map(make_two_terrain_tileset(scheme, 1, Collision::edge)));
        CHECK(wall.size() == 4);
        CHECK(rasterize_colliders(wall) == block.get_dilated() - Topology().erode(block));
    }
}

TEST_CASE("a solid path has a collider along its connected cells") {
    const TilesetPtr tileset =
        make_shared_tileset(make_two_terrain_tileset(Scheme::sides, 1, Collision::solid));
    Map map{.size = {8, 8}, .tile_size = {tile_side, tile_side}};
    auto& fence = *map.add_layer("fence", TerrainLayer::make_path_layer(tileset, map.size))
                       .as<TerrainLayer>();
    fence.field.points.set(get_side_point({1, 1}, east), 1);
    fence.field.points.set(get_side_point({2, 1}, east), 1);
    CHECK(find_all_colliders(map) == Colliders{make_box_collider(20, 20, 40, 8)});
}

TEST_CASE("stamps and props use their own collision shapes, with flips applied") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob);
    tileset.sheets[0].tile_metadata[{0, 0}].collision = {make_box_collider(0, 0, 1, 2)};
    tileset.props = {{.name = "tree",
                      .region = {0, 0, 8, 12},
                      .anchor = {3, 12},
                      .collision = {make_box_collider(2, 10, 2, 2)}}};
    const TilesetPtr shared_tileset = make_shared_tileset(tileset);
    Map map{.size = {8, 8}, .tile_size = {8, 8}};

    SUBCASE("a stamp is scaled to the map tile size and offset with its layer") {
        Layer& layer = map.add_layer("stamps", TileLayer{shared_tileset, TileGrid(map.size)});
        layer.as<TileLayer>()->tiles.set(
            {1, 0}, SheetTile::from_cell(0, {0, 0}, Flips::make_rotation_90()));
        layer.style.offset = {1, 3};
        CHECK(find_all_colliders(map) == Colliders{make_box_collider(13, 3, 4, 2)});
    }
    SUBCASE("a mirrored prop") {
        auto& layer = *map.add_layer("props", ObjectLayer{shared_tileset}).as<ObjectLayer>();
        layer.objects =
            ObjectStore({{.shape = {.position = {20, 30}}, .art = PropArt{"tree", true}}});
        CHECK(find_all_colliders(map) == Colliders{make_box_collider(19, 28, 2, 2)});
        CHECK(CollisionFinder().find_colliders(map, {40, 40, 8, 8}).empty());
    }
}

TEST_CASE("merged boxes are disjoint, and area queries match the whole-map query") {
    test::RandomGenerator rng(7);
    for (const Scheme scheme : tileset_schemes) {
        Tileset tileset = test::make_sample_tileset(scheme);
        tileset.terrains[0].collision = Collision::solid;
        tileset.terrains[2].collision = Collision::edge;
        Map map = create_map({20, 70}, make_shared_tileset(tileset));
        TerrainGrid& points = map.layers[0].as<TerrainLayer>()->field.points;
        points = rng.make_grid(points.size(), tileset.get_rules());

        const Colliders all_colliders = find_all_colliders(map);
        const PointSet pixels = rasterize_colliders(all_colliders);
        double total_area = 0;
        for (const Collider& collider : all_colliders) {
            total_area += collider.shape.size.x * collider.shape.size.y;
        }
        CHECK(total_area == double(pixels.count_points()));

        CollisionFinder finder;
        for (int iteration = 0; iteration < 10; ++iteration) {
            const Rect query_bounds = Rect::from_size(map.get_pixel_size()).get_expanded(9);
            const Rect area =
                Rect::from_corners(rng.next_point(query_bounds), rng.next_point(query_bounds));
            CHECK(rasterize_colliders(finder.find_colliders(map, area)).get_clipped(area) ==
                  pixels.get_clipped(area));
        }
    }
}

TEST_CASE("a wall is solid as far as its art, and an opening has its own kind") {
    Tileset tileset = make_two_terrain_tileset(Scheme::blob, 1, Collision::none);
    tileset.terrains[1].face = {
        1,
        {{.tile = add_mask_tile(tileset, [](Point) { return true; })},
         {.column = FaceColumn::left,
          .tile = add_mask_tile(tileset, [](Point p) { return p.x >= 10; })},
         {.column = FaceColumn::right,
          .tile = add_mask_tile(tileset, [](Point p) { return p.x < 15; })}}};
    tileset.terrains.push_back({.name = "opening", .junior = 1, .role = TerrainRole::opening});
    const auto find_colliders_with = [&](Collision collision) {
        tileset.terrains[2].collision = collision;
        return find_all_colliders(make_map_from_rows(tileset, {"0112110", "0000000", "0000000"}));
    };
    Colliders expected{make_box_collider(26, 16, 22, 16), make_box_collider(64, 16, 32, 16)};
    CHECK(find_colliders_with(Collision::passage) == expected);
    CHECK(rasterize_colliders(find_colliders_with(Collision::solid)) ==
          (rasterize_colliders(expected) | PointSet(Rect{48, 0, 16, 32})));
    expected.push_back(make_box_collider(48, 0, 16, 32, ColliderKind::ladder));
    CHECK(find_colliders_with(Collision::ladder) == expected);

    SUBCASE("stairs open the plateau's edge") {
        tileset.terrains[1].collision = Collision::edge;
        CHECK(rasterize_colliders(find_colliders_with(Collision::passage))
                  .get_clipped({48, 0, 16, 48})
                  .empty());
    }
    SUBCASE("water shows beside the wall") {
        tileset.terrains[0].collision = Collision::solid;
        CHECK(PointSet(Rect{0, 16, 112, 16}) -
                  rasterize_colliders(find_colliders_with(Collision::passage)) ==
              PointSet(Rect{48, 16, 16, 16}));
    }
}

TEST_CASE("slopes continue the flat floor and ceiling without a step, at every border inset") {
    Tileset tileset = make_two_terrain_tileset(Scheme::blob, 1, Collision::solid);
    tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    const std::vector<std::string> hill{"00000000000000", "00002222200000", "00022222222000",
                                        "11111111111111"};
    for (const auto [inset, is_ceiling] :
         std::views::cartesian_product(std::array{0, 3}, std::array{false, true})) {
        CAPTURE(inset);
        CAPTURE(is_ceiling);
        tileset.terrains[1].border_inset = inset;
        const Map map = make_map_from_rows(
            tileset, is_ceiling ? std::vector(hill.rbegin(), hill.rend()) : hill);
        const PointSet pixels = rasterize_colliders(find_all_colliders(map));
        for (int x = 0; x < 14 * tile_side; ++x) {
            const double center = x + 0.5;
            const double height = std::clamp(std::min(center - 48, (176 - center) / 2), 0.0, 32.0);
            const int thickness = int(pixels.get_clipped({x, 0, 1, 64}).count_points());
            REQUIRE(std::abs(thickness - (height + tile_side - inset)) <= 0.5);
            REQUIRE(pixels.get_clipped({x, is_ceiling ? 0 : 64 - thickness, 1, thickness})
                        .count_points() == thickness);
        }
        const Rect area{40, is_ceiling ? 14 : 48, 30, 2};
        CHECK(rasterize_colliders(CollisionFinder().find_colliders(map, area)).get_clipped(area) ==
              pixels.get_clipped(area));
    }
}

TEST_CASE("both surfaces of a thin ramp are straight") {
    Tileset tileset = make_two_terrain_tileset(Scheme::blob, 1, Collision::solid);
    tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    const std::vector<std::string> ramp{"00000022", "00000220", "00002200", "00022000",
                                        "00220000", "02200000", "22000000"};
    for (const int inset : {0, 3}) {
        CAPTURE(inset);
        tileset.terrains[1].border_inset = inset;
        const PointSet pixels =
            rasterize_colliders(find_all_colliders(make_map_from_rows(tileset, ramp)));
        for (int x = 2 * tile_side; x < 6 * tile_side; ++x) {
            const Rect column = pixels.get_clipped({x, 0, 1, 7 * tile_side}).get_bounds();
            REQUIRE(column.y == 7 * tile_side + inset - x - 1);
            REQUIRE(column.height == tile_side - 2 * inset);
        }
    }
}

TEST_CASE("a terrain has no collider in the tiles of a neighbor that does not show it") {
    Tileset tileset = test::make_sample_tileset(Scheme::blob, TerrainRules({0, 0, 0}));
    tileset.tile_size = {tile_side, tile_side};
    tileset.terrains[0].name = "empty";
    tileset.terrains[1].collision = Collision::solid;
    tileset.terrains[1].border_inset = 0;
    tileset.terrains[2].border_inset = 3;
    const auto find_solid_pixels = [&] {
        return rasterize_colliders(find_all_colliders(make_map_from_rows(tileset, {"1122"})));
    };
    CHECK(find_solid_pixels() == PointSet(Rect{0, 0, 32, 16}));
    tileset.extra_borders.allow_all = true;
    CHECK(find_solid_pixels() == PointSet(Rect{0, 0, 32, 16}));
    tileset.extra_borders = {};
    tileset.terrains[2].blocks[1].against = 1;
    CHECK(find_solid_pixels() == PointSet(Rect{0, 0, 35, 16}));
}

TEST_CASE("a passage removes the collision of lower layers only, and keeps its own rails") {
    Tileset tileset = make_two_terrain_tileset(Scheme::sides, 0, Collision::solid);
    tileset.terrains[1].collision = Collision::passage;
    const Colliders bridge_shapes{make_box_collider(0, 1, 4, 2, ColliderKind::passage),
                                  make_box_collider(0, 1, 4, 0.5)};
    tileset.sheets.push_back({LazyImage(Image({4, 4}, white)), {{4, 4}}});
    tileset.sheets[1].tile_metadata[{0, 0}].collision = bridge_shapes;
    tileset.props = {{.name = "bridge",
                      .region = {0, 0, 4, 4},
                      .collision = {make_box_collider(0, 4, 16, 8, ColliderKind::passage),
                                    make_box_collider(0, 4, 16, 2)}}};
    Map map = create_map({4, 3}, make_shared_tileset(tileset));
    const TilesetPtr shared_tileset = map.get_tilesets().front();
    Rect open_area{16, 22, 16, 6};
    SUBCASE("a path") {
        map.add_layer("bridge", TerrainLayer::make_path_layer(shared_tileset, map.size))
            .as<TerrainLayer>()
            ->field.points.set(get_side_point({1, 1}, east), 1);
        open_area = {20, 20, 24, 8};
    }
    SUBCASE("a stamp") {
        map.add_layer("bridge", TileLayer{shared_tileset, TileGrid(map.size)})
            .as<TileLayer>()
            ->tiles.set({1, 1}, SheetTile::from_cell(1, {0, 0}));
    }
    SUBCASE("a prop") {
        map.add_layer("bridge",
                      ObjectLayer{shared_tileset, ObjectStore({{.shape = {.position = {16, 16}},
                                                                .art = PropArt{"bridge"}}})});
    }
    const PointSet all_pixels(Rect{0, 0, 64, 48});
    CHECK(all_pixels - rasterize_colliders(find_all_colliders(map)) == PointSet(open_area));
    std::ranges::reverse(map.layers);
    CHECK(rasterize_colliders(find_all_colliders(map)) == all_pixels);
}

TEST_CASE("subtracting polygons removes exactly their area from any closed shape") {
    test::RandomGenerator rng(9);
    const auto make_shape = [&]() -> Shape {
        const auto make_vec = [&](Rect area) { return Vec::from_point(rng.next_point(area)); };
        if (rng.next_bool(2)) {
            return {rng.next_bool(2) ? Shape::Kind::ellipse : Shape::Kind::rectangle,
                    make_vec({0, 0, 9, 9}), make_vec({2, 2, 14, 14})};
        }
        Shape star{.kind = Shape::Kind::polygon, .position = make_vec({5, 5, 9, 9})};
        for (int degrees = 0; degrees < 360; degrees += 40) {
            star.points.push_back(rotate_point(make_vec({2, 0, 9, 1}), degrees));
        }
        return star;
    };
    for (int i = 0; i < 60; ++i) {
        const Colliders colliders{{make_shape()}};
        const Shape hole = make_shape();
        CHECK(rasterize_colliders(subtract_polygons(colliders, split_into_convex_pieces(hole))) ==
              rasterize_colliders(colliders) - rasterize_colliders({{hole}}));
    }
    const Shape line{.kind = Shape::Kind::polyline, .points = {{0, 1}, {8, 1}}};
    const Colliders segments =
        subtract_polygons({{line}}, split_into_convex_pieces(to_shape(Rect{2, 0, 9, 2})));
    CHECK(segments == Colliders{{{.kind = Shape::Kind::polyline, .points = {{0, 1}, {2, 1}}}}});
}

TEST_CASE("outline collision follows transparent and opaque art with a few convex polygons") {
    const auto is_in_disc = [](Point p) {
        return (Vec::from_point(p) - Vec{15.5, 15.5}).get_length() < 13;
    };
    for (const Color background : {Color{}, Color::from_rgb(0x2040C0)}) {
        Tileset tileset{
            .terrains = {
                {.name = background.a == 0 ? "empty" : "sea"},
                {.name = "rock", .collision = Collision::solid, .has_outline_collision = true}}};
        tileset.terrains[0].fills = {
            add_mask_tile(tileset, [](Point) { return false; }, background)};
        tileset.terrains[1].fills = {add_mask_tile(tileset, [](Point) { return true; })};
        // A patch of the background's color inside the disc makes no hole.
        add_mask_tile(
            tileset, [&](Point p) { return is_in_disc(p) && !Rect{13, 13, 6, 6}.contains(p); },
            background);
        tileset.sheets.back().tile_metadata[{0, 0}].pattern =
            make_transition_pattern(Scheme::blob, 1, 0, 0);
        const Colliders colliders =
            find_all_colliders(make_map_from_rows(tileset, {"000", "010", "000"}));
        const PointSet disc =
            PointSet(Rect{0, 0, 32, 32}).filter(is_in_disc).get_translated({32, 32});
        const PointSet pixels = rasterize_colliders(colliders);
        CHECK((pixels - disc.get_dilated()).empty());
        CHECK((disc - pixels.get_dilated(2)).empty());
        REQUIRE(colliders.size() == 1);
        CHECK(colliders[0].shape.points.size() <= 12);
    }
}

TEST_CASE("outline collision follows the alpha of art that has its junior's colors") {
    Tileset tileset = make_two_terrain_tileset(Scheme::sides, 1, Collision::solid);
    tileset.terrains[1].has_outline_collision = true;
    tileset.terrains[0].fills = {add_mask_tile(tileset, [](Point) { return true; })};
    Image art({256, 256});
    for_each_point(art.get_bounds(),
                   [&](Point p) { art[p] = p.y % tile_side >= 9 ? white : Color{}; });
    tileset.sheets[0] = {LazyImage(art), {tileset.tile_size}};
    CHECK(find_all_colliders(make_map_from_rows(tileset, {"000", "010", "000"})) ==
          Colliders{make_box_collider(16, 25, 16, 7)});
}

} // namespace
} // namespace ecotone
