#include "formats/engines/sample_maps.hpp"

#include "formats/helpers.hpp"
#include "support/fixtures.hpp"

namespace ecotone::test {
namespace {

Image make_opaque_noise(Size size) {
    return make_noise_image(size, 1, false);
}

Tileset make_full_featured_tileset() {
    Tileset tileset = make_noise_tileset(Scheme::blob);
    tileset.sheets[0].tile_metadata[tileset.terrains[0].fills[0].get_cell()].animation = {
        {{1, 0}, 100}, {{2, 0}, 200}};
    tileset.sheets.push_back({LazyImage(make_opaque_noise({12, 16})), {{6, 8}}});
    tileset.props = {{.name = "tree", .region = {0, 0, 8, 12}, .anchor = {3, 9}},
                     {.name = "log", .region = {9, 2, 11, 5}, .anchor = {5, 5}}};
    return tileset;
}

TileGrid make_random_stamps(RandomGenerator& rng, Size size) {
    TileGrid stamps(size);
    for (unsigned i = 0; i < 32; ++i) {
        stamps.set(rng.next_point(stamps.get_bounds()),
                   SheetTile::from_cell(0, rng.next_point({0, 0, 24, 12}), Flips::from_bits(i)));
    }
    return stamps;
}

void add_objects(Map& map, const TilesetPtr& tileset, RandomGenerator& rng) {
    auto& objects = map.add_layer("Things", ObjectLayer{tileset}).as<ObjectLayer>()->objects;
    const auto pick_position = [&] { return Vec::from_point(rng.next_point({12, 16, 50, 30})); };
    for (int i = 0; i < 20; ++i) {
        objects.append({.id = map.next_object_id++,
                        .shape = {.position = pick_position()},
                        .art = PropArt{i % 2 == 0 ? "tree" : "log", rng.next_bool(2)}});
    }
    for (unsigned flips = 0; flips < 4; ++flips) {
        objects.append({.id = map.next_object_id++,
                        .shape = {.position = pick_position(), .size = {12, 16}},
                        .art = SheetTile::from_cell(1, {1, 1}, Flips::from_bits(flips))});
    }
    objects.append({.id = map.next_object_id++,
                    .shape = {.position = {70, 40}, .size = {8, 8}},
                    .art = SheetTile::from_cell(0, {3, 1}, Flips::make_rotation_90())});
}

} // namespace

Tileset make_noise_tileset(Scheme scheme, const TerrainRules& rules) {
    Tileset tileset = make_sample_tileset(scheme, rules);
    tileset.sheets[0].image =
        LazyImage(make_opaque_noise(tileset.sheets[0].image.get_image().size()));
    return tileset;
}

Map make_random_map(const Tileset& tileset, unsigned seed, Size size) {
    Map map = create_map(size, make_shared_tileset(tileset), 0, seed);
    TerrainGrid& points = map.layers[0].as<TerrainLayer>()->field.points;
    points = RandomGenerator(seed).make_grid(points.size(), tileset.get_rules());
    return map;
}

Map make_full_featured_map() {
    RandomGenerator rng(5);
    Map map = make_random_map(make_full_featured_tileset(), 2);
    const TilesetPtr tileset = *map.layers[0].get_tileset();
    TerrainLayer& ground = *map.layers[0].as<TerrainLayer>();
    ground.paint(ground.get_rules(), 0, PointSet(Rect{18, 0, 6, 4}));
    ground.pins = make_random_stamps(rng, map.size);
    ground.pins.set({0, 0}, SheetTile::make_hole());

    TerrainLayer roads = TerrainLayer::make_path_layer(
        make_shared_tileset(make_noise_tileset(Scheme::sides)), map.size);
    for (int i = 0; i < 60; ++i) {
        roads.field.points.set(get_side_point(rng.next_point({0, 8, 10, 8}), sides[i % 4]),
                               Terrain(rng.next_in_range(1, 2)));
    }
    map.add_layer("Roads", roads);

    Layer stamps{map.next_layer_id++, "Stamps",
                 TileLayer{tileset, make_random_stamps(rng, map.size)}};
    stamps.style.offset = {1, 0};
    map.add_layer("Moved", Group{{stamps}}).style.offset = {2, 1};
    map.add_layer("Hidden", TileLayer{tileset, make_random_stamps(rng, map.size)}).style.visible =
        false;
    map.add_layer("Sign", ImageLayer{LazyImage(make_opaque_noise({9, 5}))}).style.offset = {80, 50};
    add_objects(map, tileset, rng);
    return map;
}

Map make_passage_map(Scheme scheme, unsigned seed) {
    using enum Shape::Kind;
    RandomGenerator rng(seed);
    Tileset tileset = make_noise_tileset(scheme, TerrainRules::make_chain(3));
    tileset.terrains[0].collision = tileset.terrains[2].collision = Collision::solid;
    tileset.terrains[1].face = {2, {{.tile = SheetTile::from_cell(0, {3, 0})}}};
    tileset.terrains.push_back({.name = "stairs",
                                .junior = 1,
                                .collision = Collision::passage,
                                .role = TerrainRole::opening});
    tileset.terrains.push_back({.name = "ladder",
                                .junior = 1,
                                .collision = Collision::ladder,
                                .role = TerrainRole::opening});
    if (scheme == Scheme::blob) {
        tileset.terrains.push_back({.name = "slope", .junior = 2, .role = TerrainRole::slope});
    }
    tileset.sheets.push_back({LazyImage(make_opaque_noise({12, 4})), {{4, 4}}});
    tileset.sheets[1].tile_metadata = {
        {{0, 0},
         {.animation = {{{0, 0}, 100}, {{2, 0}, 200}},
          .collision = {{{rectangle, {0, 1}, {3, 3}}}}}},
        {{1, 0},
         {.collision = {{{rectangle, {1, 0}, {2, 4}}, ColliderKind::passage},
                        {{rectangle, {}, {4, 1}}, ColliderKind::one_way}}}}};
    tileset.props = {
        {.name = "rock",
         .region = {0, 0, 6, 5},
         .anchor = {2, 4},
         .collision = {{{ellipse, {0, 1}, {5, 4}}}}},
        {.name = "bridge",
         .region = {0, 0, 12, 8},
         .collision = {{{.kind = polygon, .points = {{0, 0}, {12, 1}, {5, 3}, {11, 8}, {1, 7}}},
                        ColliderKind::passage},
                       {{rectangle, {}, {12, 1}}}}}};
    Map map = make_random_map(tileset, seed);
    const TilesetPtr shared_tileset = *map.layers[0].get_tileset();
    for (const char* prop : {"rock", "bridge"}) {
        TileLayer stamps{shared_tileset, TileGrid(map.size)};
        ObjectLayer objects{shared_tileset};
        for (unsigned i = 0; i < 80; ++i) {
            stamps.tiles.set(rng.next_point(stamps.tiles.get_bounds()),
                             SheetTile::from_cell(1, {rng.next_below(2), 0}, Flips::from_bits(i)));
        }
        for (int i = 0; i < 14; ++i) {
            objects.objects.append(
                {.id = map.next_object_id++,
                 .shape = {.position = Vec::from_point(rng.next_point({12, 12, 70, 40}))},
                 .art = PropArt{prop, rng.next_bool(2)}});
        }
        map.add_layer("Stamps", stamps).style.offset = {double(rng.next_below(3)), 1};
        map.add_layer("Props", objects);
    }
    Tileset path_tileset = make_noise_tileset(Scheme::sides);
    path_tileset.terrains[1].collision = Collision::passage;
    TerrainLayer bridges =
        TerrainLayer::make_path_layer(make_shared_tileset(path_tileset), map.size);
    for (int x = 0; x < 20; ++x) {
        bridges.field.points.set(get_side_point({x, 7}, east), 1);
    }
    map.add_layer("Bridges", bridges);
    return map;
}

Map make_annotated_map() {
    const Properties properties{{special_character_text, special_character_text},
                                {"count", std::int64_t{-3}},
                                {"end", true},
                                {"share", 0.25},
                                {"target", ObjectValue{2}},
                                {"tint", Color::from_rgb(0x102030, 0x40)}};
    Tileset tileset = make_noise_tileset(Scheme::blob, TerrainRules::make_chain(2));
    tileset.name = tileset.terrains[1].name = special_character_text;
    tileset.terrains[0].collision = Collision::solid;
    tileset.terrains[0].properties = properties;
    Map map = make_random_map(tileset, 1, {5, 4});
    map.properties = map.layers[0].properties = properties;
    map.layers[0].name = special_character_text;
    map.layers[0].style = {.opacity = 0.5, .parallax = {0.5, 1}};

    const TilesetPtr shared_tileset = *map.layers[0].get_tileset();
    auto& objects = map.add_layer(special_character_text, ObjectLayer{shared_tileset})
                        .as<ObjectLayer>()
                        ->objects;
    using enum Shape::Kind;
    const std::vector<Vec> vertices{{0, 0}, {4.5, 0}, {0, -3}};
    for (const Shape& shape : std::vector<Shape>{{point, {1, 2}},
                                                 {rectangle, {3, 4}, {5, 6}, {}, 90},
                                                 {ellipse, {7, 8}, {4, 2}},
                                                 {polyline, {9, 10}, {}, vertices},
                                                 {polygon, {11, 12}, {}, vertices}}) {
        objects.append({map.next_object_id++,
                        special_character_text,
                        special_character_text,
                        true,
                        shape,
                        {},
                        properties});
    }
    objects.append({.id = map.next_object_id++,
                    .shape = {.position = {2, 2}, .size = {16, 8}},
                    .art = Text{special_character_text, {{"pixelsize", "9"}, {"wrap", "1"}}}});
    return map;
}

} // namespace ecotone::test
