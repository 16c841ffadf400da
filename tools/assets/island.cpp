#include "assets/assets.hpp"
#include "assets/map_builders.hpp"

namespace ecotone::assets {
namespace {

constexpr std::array<std::string_view, 36> island_rows{
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~..............~~~~~~~~~~~",
    "~~~~~~~~~~~~~~..........,,,,,,,,,,,,...~~~~~~~~~",
    "~~~~~~.....~~..,,,,,,,,,,PPPPPPPPPP,,,..~~~....~",
    "~~~~...,,,....,,PPPPP,,PPPPHHHHHHHPPP,,.....,,.~",
    "~~~..,,,,,,,,,,PPPPPPPPPPPHHHHHHHHHPPP,,,..,,,.~",
    "~~~.,,TTTTT,,,PPPPPPPPPPPHHHHHHHHHHHPP,,,,.....~",
    "~~..,TTTTTTT,,PPPPPPPPPPPHHHHHHHHHHHPP,,,,..~~~~",
    "~~.,,TTTTTTT,PPPPPPPPPPPPHHHHHHHHHHPPPP,T,,.~~~~",
    "~~.,TTTTTTT,,PPPPPPPPPPPPPPHHHSHHHPPPPP,TT,..~~~",
    "~~.,,TTTTT,,,PPPPPPPPPPPPPPPPPPPPPPPPPP,TT,,.~~~",
    "~~..,,TT,,,,,PPPPPPPPPPPPPPPPPPPPPPPPPP,TTT,.~~~",
    "~~~..,,,,,,,,,,PPPwPPPPPPPPPPPPPPPPPPP,,TTT,.~~~",
    "~~~~...,,,,,,,,,,,,,,,,PPPPPPPPPPPPPP,,TTT,,.~~~",
    "~~~~~~..,,,,,,........,,PPPssPPPPP,,,,,TT,,..~~~",
    "~~~~~~~.,,,,,..~~~~~~..,,,,,,,,,,,,,,,,,,,..~~~~",
    "~~~~~~..,,,,,.~~~~~~~~.,,,,,,,,,,,,,,,,,,,.~~~~~",
    "~~~~...,,,,,,..~~~~~~..,,,,,,,,,,,,,,,,,,,..~~~~",
    "~~~..,,,,,,,,,...~~...,,,,,,,,,,,,,,,,,,,,,..~~~",
    "~~~.,,,,,,,,,,,,....,,,,,,,,,,,,,,,,,,,,TT,,.~~~",
    "~~..,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,TTTT,.~~~",
    "~~.,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,TTT,,.~~~",
    "~~.,,TTT,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,..~~~",
    "~~.,TTTTT,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,...~~~~",
    "~~.,TTTTT,,,,,,,,,,,,,,,,,.....,,,,,,.....~~~~~~",
    "~~.,,TTTTT,,,,,,,,,,,,,,...~~~........~~~~~~~~~~",
    "~~..,,TTTT,,,,,,,,,,,,...~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~..,,,,,,,,,,,,,,,...~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~.....,,,,,,,,....~~~~~~~~~~~~........~~~~~~~",
    "~~~~~~~~....,,,,..~~~~~~~~~~~~~~..,,,,,,..~~~~~~",
    "~~~~~~~~~~~......~~~~~~~~~~~~~~~.,,,,,,,,.~~~~~~",
    "~~~....~~~~~~~~~~~~~~~~~~..~~~~~...,,,,,..~~...~",
    "~~~.....~~~~~~~~~~~~~~~~~~~~~~~~~~.......~~~...~",
    "~~~~...~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
};

// clang-format off
constexpr auto island_props = std::to_array<PropPlacement>({
    // The castle on the highland.
    {"castle", {30.5, 8.9}}, {"red-flag", {29.4, 9.9}}, {"red-flag", {31.6, 9.9}},
    {"pine", {26.8, 8.2}}, {"fir", {27.5, 8.9}}, {"fir", {34.2, 8.4}},
    // The plateau.
    {"mountain", {18.6, 8.6}}, {"crag", {15.9, 9.5}}, {"crag", {22.2, 8.2}},
    {"pine", {14.5, 11.5}}, {"fir", {15.4, 12}}, {"pine", {22.4, 11.2}}, {"fir", {23.3, 11.8}},
    {"fir", {21.6, 11.9}}, {"rock", {20, 12.6}}, {"maple", {36.5, 13}}, {"bush", {35.4, 13.6}},
    // The village.
    {"house", {25, 20.6}}, {"hut", {30.3, 20.5}}, {"house", {32.6, 20.7}}, {"hut", {36.4, 19.8}},
    {"house", {30.4, 24.2}}, {"well", {33.4, 23.3}}, {"cabbages", {25, 23.8}},
    {"maple", {34.6, 19.2}}, {"oak", {37.4, 23.6}}, {"berry-bush", {28.8, 23.9}},
    {"boulder", {23.6, 18.2}}, {"rock", {34.6, 17.6}}, {"bridge", {19.5, 22.95}},
    // The farm.
    {"windmill", {10.5, 20.9}}, {"wheat", {7.8, 21.2}}, {"wheat", {7.4, 19.4}},
    {"hut", {10.4, 14.6}}, {"stump", {11.8, 15.2}}, {"sheep", {16.9, 25.9}},
    {"sheep", {12.7, 25.3}}, {"sheep", {13.6, 26.4}}, {"sheep", {12.4, 26.9}},
    {"oak", {17.2, 24.6}}, {"maple", {5.2, 21.9}}, {"berry-bush", {14.6, 29.6}},
    {"pine", {8.4, 14.1}}, {"fir", {7.5, 13.6}}, {"tree", {17.6, 28}},
    // The shores.
    {"reeds", {14.6, 17.5}}, {"reeds", {15, 18}}, {"reeds", {21.3, 17.6}},
    {"tower", {38.3, 31.4}}, {"blue-flag", {39.4, 31.8}}, {"ship", {28.2, 29.6}},
    {"boulder", {44.6, 6.2}}, {"rock", {43.7, 6.6}}, {"boulder", {45.3, 33.1}},
    {"rock", {26, 26}}, {"fir", {5.2, 33.6}}, {"bush", {34.2, 31.4}},
});
// clang-format on

} // namespace

Map make_island_example(const BuiltInTilesets& tilesets, const TilesetPtr& land_tileset) {
    Map map{.size = {48, 36}};
    map.add_layer("Terrain",
                  make_layer_from_rows(map.size, land_tileset, "~.,TPHsSw", island_rows));
    TerrainLayer stream = TerrainLayer::make_path_layer(tilesets.meadow_paths, map.size);
    TerrainLayer paths = stream;
    paint_path(stream, "stream", {{19, 8}, {19, 10}, {18, 11}, {18, 13}});
    // On a corner grid the lake lies half a tile further north.
    const int outlet_y = has_corner_tiles(land_tileset->scheme) ? 19 : 20;
    paint_path(stream, "stream",
               {{18, outlet_y}, {18, 20}, {19, 21}, {19, 23}, {21, 25}, {21, 26}, {23, 27}});
    paint_path(paths, "road", {{30, 8}, {30, 9}});
    paint_path(paths, "road", {{30, 13}, {30, 14}, {27, 14}});
    paint_path(paths, "road", {{27, 18}, {27, 21}, {35, 21}, {35, 25}});
    paint_path(paths, "road", {{27, 21}, {23, 21}, {22, 22}, {10, 22}, {10, 21}});
    paint_path(paths, "bridge", {{35, 25}, {35, 30}});
    paint_path(paths, "road", {{35, 30}, {35, 31}, {37, 31}});
    paint_path(paths, "fence", {{14, 24}, {11, 24}, {11, 27}, {14, 27}, {14, 26}});
    map.add_layer("Stream", std::move(stream));
    map.add_layer("Paths", std::move(paths));
    add_props(map, land_tileset, island_props);
    add_marker(map, "start", {27.5, 21.5});
    add_marker(map, "goal", {30.5, 9.5});
    return map;
}

} // namespace ecotone::assets
