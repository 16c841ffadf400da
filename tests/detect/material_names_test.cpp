#include "detect/material_names.hpp"

#include <doctest/doctest.h>
#include <ranges>

using namespace ecotone;

namespace {

/// A tileset with one terrain for each of `fills`.
Tileset make_fill_tileset(std::span<const Image> fills) {
    Image sheet({16 * int(fills.size()), 16});
    Tileset tileset{.tile_size = {16, 16}};
    for (int column = 0; const Image& fill : fills) {
        sheet.paste(fill, {16 * column, 0});
        tileset.terrains.push_back({.fills = {SheetTile::from_cell(0, {column++, 0})}});
    }
    tileset.sheets.push_back({LazyImage(sheet), {{16, 16}}});
    return tileset;
}

Image draw_flat_fill(std::uint32_t rgb) {
    return Image({16, 16}, Color::from_rgb(rgb));
}

/// Rows 4 pixels high, with joints `length` apart.
Image draw_jointed_fill(std::uint32_t rgb, int length) {
    Image fill = draw_flat_fill(rgb);
    for_each_point(fill.get_bounds(), [&](Point p) {
        if (p.y % 4 == 3 || (p.x + p.y / 4 * 2) % length == 0) {
            fill[p] = blend_over(Color::from_rgb(0, 110), fill[p]);
        }
    });
    return fill;
}

std::vector<std::string> name_fills(std::span<const Image> fills) {
    Tileset tileset = make_fill_tileset(fills);
    name_terrains_by_material(tileset);
    return tileset.terrains | std::views::drop(1) |
           std::views::transform(&TerrainDefinition::name) | std::ranges::to<std::vector>();
}

} // namespace

TEST_CASE("a terrain is named after the material that its color and texture suggest") {
    const std::vector<std::string> expected{"grass", "water", "sand", "dirt",  "stone",
                                            "snow",  "lava",  "wood", "brick", "purple ground"};
    CHECK(name_fills(std::array{
              draw_flat_fill(0x50A040), draw_flat_fill(0x3878D8), draw_flat_fill(0xE4D090),
              draw_flat_fill(0x885830), draw_flat_fill(0x808088), draw_flat_fill(0xF4F6FA),
              draw_flat_fill(0xF05818), draw_jointed_fill(0xA87038, 16),
              draw_jointed_fill(0xB84038, 8), draw_flat_fill(0x802890)}) == expected);
}

TEST_CASE("further terrains of one material are named by how they differ") {
    CHECK(name_fills(std::array{draw_flat_fill(0x50A040), draw_flat_fill(0x286828),
                                draw_flat_fill(0x80D060), draw_flat_fill(0x30A080)}) ==
          std::vector<std::string>{"grass", "dark grass", "light grass", "teal grass"});

    Tileset tileset =
        make_fill_tileset(std::array{draw_flat_fill(0x3878D8), draw_flat_fill(0x183878)});
    tileset.terrains[1].name = "Water";
    CHECK(suggest_terrain_name(tileset, 1) == "water");
    CHECK(suggest_terrain_name(tileset, 2) == "dark water");
}

TEST_CASE("liquids are solid only in a tileset with walkable outdoor ground") {
    const auto get_collisions = [](std::uint32_t ground_rgb, Collision ground_collision) {
        Tileset tileset = make_fill_tileset(std::array{
            draw_flat_fill(ground_rgb), draw_flat_fill(0x3878D8), draw_flat_fill(0xF05818)});
        name_terrains_by_material(tileset);
        tileset.terrains[1].collision = ground_collision;
        make_liquids_solid(tileset);
        return tileset.terrains | std::views::transform(&TerrainDefinition::collision) |
               std::ranges::to<std::vector>();
    };
    using enum Collision;
    constexpr std::uint32_t grass_rgb = 0x50A040;
    constexpr std::uint32_t stone_rgb = 0x808088;
    CHECK(get_collisions(grass_rgb, none) == std::vector{none, none, solid, solid});
    CHECK(get_collisions(grass_rgb, solid) == std::vector{none, solid, none, none});
    CHECK(get_collisions(stone_rgb, none) == std::vector{none, none, none, none});
}
