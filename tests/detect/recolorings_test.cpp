#include "detect/recolorings.hpp"

#include "detect/sheet_fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;
using namespace ecotone::test;

namespace {

Image swap_color_channels(Image image) {
    for (Color& color : image.get_pixels()) {
        color = {color.b, color.r, color.g, color.a};
    }
    return image;
}

} // namespace

TEST_CASE("recolorings are found, and copies and other shapes are not") {
    const Tileset tileset = generate_tileset(make_basic_options("ring-13", "water,sand", {16, 16}));
    const Sheet& source = tileset.sheets.front();
    const Rect patch_cells =
        Rect::from_origin_size(tileset.terrains[1].blocks.front().origin, {3, 3});
    const Image patch = source.crop_image(source.grid.get_block_rect(patch_cells));
    const Image other_shape =
        source.crop_image(source.grid.get_block_rect(patch_cells.get_translated({2, 0})));
    Image image({16 * 12, 16 * 7});
    image.paste(patch, {16, 0});
    image.paste(swap_color_channels(patch), {16 * 5, 0});
    image.paste(patch, {16 * 9, 0});
    image.paste(swap_color_channels(swap_color_channels(patch)), {0, 16 * 4});
    image.paste(swap_color_channels(other_shape), {16 * 5, 16 * 4});
    const Sheet sheet{LazyImage(image), {{16, 16}}};

    std::vector<Point> cells;
    for_each_point({1, 0, 3, 3}, [&](Point cell) { cells.push_back(cell); });
    CHECK(find_recolorings(sheet, cells) == std::vector<Point>{{4, 0}, {-1, 4}});
    CHECK(find_recolorings(sheet, {}).empty());
    CHECK(find_recolorings(sheet, std::array{Point{12, 0}}).empty());
}
