#pragma once

// An unlabelled sheet in the style of an asset pack, for tests of labelling by hand.

#include "tileset/tileset.hpp"

#include <cmath>

namespace ecotone::test {

struct LabellingSheet {
    static constexpr SheetGrid grid{{16, 16}};
    static constexpr Size size_in_cells{13, 8};
    static constexpr Rect patch{1, 1, 3, 3};
    static constexpr Rect inner_corners{4, 1, 2, 2};
    static constexpr Rect wall{1, 4, 3, 2};
    static constexpr Rect door{5, 4, 1, 2};
    /// A steep slope and its backing, in both directions.
    static constexpr Rect slopes{8, 5, 2, 2};
    /// The patch and the inner corners are repeated here in other colors.
    static constexpr Point recoloring_offset{6, 0};
    /// Fills the first and the last cell.
    static constexpr Color marker_color = Color::from_rgb(0x0102FE);

    struct Palette {
        Color fill = Color::from_rgb(0x705040);
        Color top = Color::from_rgb(0x50B040);
        Color rim = Color::from_rgb(0xC09060);
    };

    Image image{grid.get_block_rect(Rect::from_size(size_in_cells)).size()};

    /// The `blob` key of `cell` in the filled rectangle `area`.
    static Key get_key_in_rect(Rect area, Point cell) {
        Key key = 0;
        for (const Direction direction : directions) {
            key |= area.contains(cell + to_offset(direction)) ? to_bit(direction) : 0;
        }
        return key;
    }

    /// The keys of the patch and of the inner corners, which surround a hole.
    static std::map<Point, Key> get_keys() {
        std::map<Point, Key> keys;
        for_each_point(patch, [&](Point cell) { keys[cell] = get_key_in_rect(patch, cell); });
        for_each_point(inner_corners, [&](Point cell) {
            keys[cell] = 0xFF & ~(get_key_in_rect(inner_corners, cell) & corner_bits);
        });
        return keys;
    }

    /// Calls `get_color` with each pixel's position in the tile, and adds a texture.
    void draw_tile(Point cell, const auto& get_color) {
        for_each_point(Rect::from_size(grid.tile_size), [&](Point p) {
            const Color color = get_color(p);
            const int shade = color.a != 0 && (p.x % 8 * 3 + p.y % 8 * 5) % 7 == 0 ? 20 : 0;
            image[grid.get_cell_rect(cell).get_origin() + p] = {
                std::uint8_t(color.r - shade), std::uint8_t(color.g - shade),
                std::uint8_t(color.b - shade), color.a};
        });
    }

    void draw_blob_tile(Point cell, Key key, const Palette& palette) {
        draw_tile(cell, [&](Point p) {
            const Point zone{p.x < 3 ? -1 : int(p.x > 12), p.y < 3 ? -1 : int(p.y > 12)};
            const auto is_open = [&](Point offset) {
                return offset != Point{} &&
                       (key & to_bit(*std::ranges::find(directions, offset, to_offset))) == 0;
            };
            return zone.y < 0 && is_open({0, -1}) ? palette.top
                   : is_open(zone)                ? palette.rim
                                                  : palette.fill;
        });
    }

    static LabellingSheet draw_all() {
        LabellingSheet sheet;
        const Palette palette;
        for (const auto& [cell, key] : get_keys()) {
            sheet.draw_blob_tile(cell, key, palette);
            sheet.draw_blob_tile(
                cell + recoloring_offset, key,
                {Color::from_rgb(0x304878), Color::from_rgb(0xE0F0FF), Color::from_rgb(0x78A0D0)});
        }
        for_each_point(wall, [&](Point cell) {
            const Key key =
                get_key_in_rect({wall.x, wall.y - 1, wall.width, wall.height + 1}, cell);
            sheet.draw_blob_tile(
                cell, key, {.fill = Color::from_rgb(0xB88858), .rim = Color::from_rgb(0x986838)});
        });
        for_each_point(door, [&](Point cell) {
            sheet.draw_tile(cell, [](Point) { return Color::from_rgb(0x282020); });
        });
        for_each_point(slopes, [&](Point cell) {
            sheet.draw_tile(cell, [&](Point p) {
                const int depth =
                    p.y + 16 * (cell.y - slopes.y) - (cell.x == slopes.x ? 15 - p.x : p.x);
                return depth < 0 ? Color{} : depth < 3 ? palette.top : palette.fill;
            });
        });
        for (const Point cell :
             {Point{}, Point{size_in_cells.width - 1, size_in_cells.height - 1}}) {
            sheet.image.fill(grid.get_cell_rect(cell), marker_color);
        }
        return sheet;
    }

    /// Has only the empty terrain.
    Tileset make_tileset(Scheme scheme = Scheme::blob) const {
        return {.name = "pack",
                .scheme = scheme,
                .tile_size = grid.tile_size,
                .sheets = {{LazyImage(image), grid}}};
    }
};

} // namespace ecotone::test
