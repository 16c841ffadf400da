#include "assets/assets.hpp"
#include "assets/map_builders.hpp"

namespace ecotone::assets {
namespace {

// clang-format off
constexpr std::array<std::string_view, 23> platform_rows{
    "........................................................",
    "........................................................",
    "........................................................",
    "........................................................",
    "........................................................",
    "..................//////////===H=.......................",
    "..................//////////...H........................",
    "....................///////....H................////////",
    "......................////.....H..............//////////",
    "...............................H......=H==##////////////",
    "...............................H.......H..##############",
    "...............................H.......H..##############",
    "............//////.............H..===..H..//////////####",
    "........../////////............H.......H......//////####",
    "........////////////...........H.......H..........//####",
    "////////////////////##========#########H............####",
    "#########////////#####..=..=..#########H............####",
    "########///....////###..=..=..#########////.......//####",
    "#######//...............=..=.//############/////////####",
    "#######//...............=.//////########################",
    "#######/////....////////////############################",
    "##########////////######################################",
    "########################################################",
};

/// In points of the backdrop.
constexpr auto cave_wall_areas = std::to_array<Rect>({{45, 12, 9, 8}, {7, 17, 13, 5}});

constexpr auto sky_props = std::to_array<PropPlacement>({
    {"cloud", {5, 4}}, {"small-cloud", {9.4, 5.2}}, {"small-cloud", {15, 2}}, {"cloud", {37, 3.4}},
    {"small-cloud", {33.6, 1.8}}, {"cloud", {47, 2.4}}, {"small-cloud", {53, 3.6}},
    {"distant-peaks", {4, 16.6}}, {"distant-peaks", {17, 17.6}}, {"distant-peaks", {36, 16}},
    {"distant-peaks", {27, 19}},
});

constexpr auto hill_props = std::to_array<PropPlacement>({
    {"distant-hill", {7, 17.5}}, {"distant-hill", {-0.5, 18.4}}, {"distant-hill", {21.5, 18}}, {"distant-hill", {22, 21}},
    {"distant-hill", {36, 18.4}}, {"distant-hill", {28.5, 20.2}}, {"distant-hill", {42, 19.4}},
});

constexpr auto platform_props = std::to_array<PropPlacement>({
    // The start and the first hill.
    {"pine", {0.8, 15.1}}, {"oak", {5.6, 15.1}}, {"flag", {2.4, 15.1}}, {"bush", {6.8, 15.2}},
    {"mushrooms", {4.6, 15.1}}, {"oak", {14.8, 12.1}}, {"maple", {16.4, 12.1}},
    {"bush", {15.7, 12.2}}, {"rock", {20.9, 15.2}}, {"reeds", {7.7, 15.1}},
    {"coin", {9, 13.3}}, {"coin", {10.5, 12.5}}, {"coin", {12, 11.7}},
    // The gorge and the floating island.
    {"coin", {24.5, 14}}, {"coin", {26, 13.5}}, {"coin", {27.5, 14}}, {"reeds", {22.6, 20.1}}, {"reeds", {23.1, 20.1}}, {"maple", {22.3, 5.1}}, {"pine", {24, 5.1}}, {"chest", {20.2, 5.1}},
    {"bush", {26.3, 5.2}}, {"vines", {21.4, 9}}, {"vines", {25.4, 9.7}},
    {"bush", {33.2, 15.2}}, {"rock", {34.1, 15.2}}, {"coin", {35, 11.3}}, {"coin", {36, 11.3}},
    // The caves and the summit.
    {"crystals", {13.5, 21.1}}, {"torch", {11.5, 19.2}}, {"mushrooms", {18.6, 20.1}},
    {"stalactites", {13, 18.1}}, {"coin", {15.5, 19.4}}, {"coin", {16.5, 19.2}},
    {"torch", {48.5, 16.2}}, {"crystals", {46, 18.1}}, {"chest", {47.5, 18.1}},
    {"stalactites", {48.4, 15.1}}, {"vines", {43.6, 14.6}}, {"mushrooms", {44.6, 18.1}},
    {"bush", {43.2, 9.2}}, {"pine", {50.4, 7.1}}, {"door", {53, 7.1}}, {"pine", {55.3, 7.1}},
    {"rock", {54.3, 7.2}},
});
// clang-format on

} // namespace

Map make_platforms_example(const BuiltInTilesets& tilesets) {
    constexpr Size size{56, 23};
    Map map{.size = size, .background = Color::from_rgb(0xA8D4F4)};
    const auto add_background = [&](std::string name, std::span<const PropPlacement> placements,
                                    double parallax) {
        Layer& layer = add_props(map, tilesets.stone, placements, std::move(name));
        layer.style.parallax.x = parallax;
        layer.style.locked = true;
    };
    add_background("Sky", sky_props, 0.8);
    add_background("Hills", hill_props, 0.9);
    TerrainLayer backdrop = TerrainLayer::make_filled(tilesets.stone_backdrop, size);
    for (const Rect area : cave_wall_areas) {
        backdrop.paint(backdrop.get_rules(), backdrop.tileset->resolve_terrain("backdrop"),
                       PointSet(area));
    }
    map.add_layer("Backdrop", std::move(backdrop)).style.locked = true;
    map.add_layer("Terrain", make_layer_from_rows(size, tilesets.stone, ".#=/H", platform_rows));
    add_props(map, tilesets.stone, platform_props);
    add_marker(map, "start", {3.5, 15});
    add_marker(map, "goal", {53, 7});
    return map;
}

} // namespace ecotone::assets
