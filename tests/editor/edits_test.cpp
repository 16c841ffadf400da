#include "editor/edits/layers.hpp"
#include "editor/edits/map_transform.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

TEST_CASE("flipping a terrain layer flips its pins") {
    TerrainLayer layer = TerrainLayer::make_filled(
        make_shared_tileset(test::make_sample_tileset(Scheme::blob)), {5, 3});
    const SheetTile pin = SheetTile::from_cell(0, {2, 1});
    layer.pins.set({1, 0}, pin);
    const Flips flips = Flips::make_rotation_90();
    const auto flipped =
        std::get<TerrainLayer>(flip_content(layer, flips, {5, 3}, Projection({4, 4})));
    CHECK(flipped.pins.at({2, 1}) == pin.get_flipped(flips));
}

TEST_CASE("ungrouping passes the group's class and properties to members that lack them") {
    const Layer member{.id = 2, .content = ImageLayer{}, .properties = {{"depth", 2.0}}};
    EditState state{.map = {.layers = {{.id = 1,
                                        .content = Group{{member}},
                                        .class_name = "room",
                                        .properties = {{"depth", 1.0}, {"dark", true}}}}},
                    .active_layer_id = 1};
    ungroup_layer(state);
    CHECK(state.map.layers.at(0).class_name == "room");
    CHECK(state.map.layers.at(0).properties == Properties{{"depth", 2.0}, {"dark", true}});
}
