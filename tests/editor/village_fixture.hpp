#pragma once

#include "editor/editor_fixture.hpp"
#include "editor/edits/objects.hpp"

namespace ecotone::test {

inline Object make_test_prop(ObjectId id, const char* prop_id, Vec position) {
    return {.id = id, .shape = {Shape::Kind::point, position}, .art = PropArt{prop_id}};
}

/// A 20×14 map of grass. The tiles (2, 2) to (5, 5) hold a house: ground, two wall tiles, the
/// prop 1, the chest 2, and on a second object layer the door 3, which refers to the chest. The
/// tree 4 stands elsewhere, and the zone 5 surrounds the house.
inline Map make_village_map() {
    const TilesetPtr tileset = load_tileset_by_name("meadow");
    Map map = create_map({20, 14}, tileset, 2);
    map.layers[0].as<TerrainLayer>()->field.points.fill(PointSet(Rect{3, 3, 2, 2}), 1);
    TileLayer walls{tileset, TileGrid(map.size)};
    walls.tiles.set({2, 2}, SheetTile::from_cell(0, {1, 1}));
    walls.tiles.set({5, 3}, SheetTile::from_cell(0, {2, 1}));
    map.add_layer("Walls", walls);
    Object chest = make_test_prop(2, "rock", {170, 180});
    chest.name = "Chest";
    chest.class_name = "loot";
    chest.properties = {{"gold", std::int64_t{10}}, {"note", std::string("Old chest")}};
    map.add_layer("Props",
                  ObjectLayer{tileset, ObjectStore({make_test_prop(1, "house", {120, 150}), chest,
                                                    make_test_prop(4, "tree", {500, 100})})});
    const Object door{.id = 3,
                      .name = "Door",
                      .shape = {.position = {110, 130}, .size = {20, 16}},
                      .properties = {{"opens", ObjectValue{2}}}};
    const Object zone{.id = 5, .shape = {.position = {0, 0}, .size = {260, 260}}};
    map.add_layer("Triggers", ObjectLayer{tileset, ObjectStore({door, zone})});
    return map;
}

struct VillageFixture : EditorFixture {
    static constexpr Rect house_tiles{2, 2, 4, 4};
    const Map initial_map = get_map();

    VillageFixture() : EditorFixture(make_village_map()) {}

    Vec get_position(ObjectId id) const { return get_map().find_object(id)->shape.position; }
    SheetTile get_wall_tile(Point tile) const {
        return get_map().get_layer_by_name("Walls").as<TileLayer>()->tiles.at(tile);
    }
    Terrain get_terrain(Point tile) const {
        return get_map().layers[0].as<TerrainLayer>()->field.at(tile);
    }
    void select_house() { use_tool(Tool::select, {{2, 2}, {5, 5}}); }
    void edit_map(const std::function<void(Map&)>& change) {
        get_document().edit("Setup", [&](EditState& state) { change(state.map); });
    }
};

} // namespace ecotone::test
