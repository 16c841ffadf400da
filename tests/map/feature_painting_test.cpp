#include "grid/rasterize.hpp"
#include "map/feature_painting.hpp"
#include "map/grid_tile_sources.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

using PointRows = std::vector<std::string>;

/// 0 ground, 1 plateau, 2 upper plateau, 3 stairs in 1, 4 stairs in 2, 5 door in 1, 6 slope of 1.
TerrainLayer make_stroke_layer(const PointRows& rows, Scheme scheme = Scheme::blob,
                               int face_height = 2) {
    Tileset tileset = test::make_sample_tileset(scheme, TerrainRules::make_chain(3));
    tileset.terrains[1].face.height = tileset.terrains[2].face.height = face_height;
    const Face door_face{.tiles = {{.tile = SheetTile::from_cell(0, {0, 0})}}};
    tileset.terrains.append_range(std::vector<TerrainDefinition>{
        {.name = "stairs", .junior = 1, .role = TerrainRole::opening},
        {.name = "upper stairs", .junior = 2, .role = TerrainRole::opening},
        {.name = "door", .junior = 1, .role = TerrainRole::opening, .face = door_face}});
    if (scheme == Scheme::blob) {
        tileset.terrains.push_back({.name = "slope", .junior = 1, .role = TerrainRole::slope});
    }
    const TerrainGrid points = test::parse_grid(rows);
    TerrainLayer layer = TerrainLayer::make_filled(make_shared_tileset(tileset),
                                                   to_tile_grid_size(scheme, points.size()));
    layer.field.points = points;
    return layer;
}

std::string paint_user_stroke(TerrainLayer& layer, Terrain terrain, const PointSet& points) {
    return resolve_stroke(layer, terrain, points, [&](Terrain resolved, const PointSet& targets) {
        layer.paint(layer.get_rules(), resolved, targets);
    });
}

PointRows paint_stroke_on_rows(const PointRows& rows, Terrain terrain, Rect area) {
    TerrainLayer layer = make_stroke_layer(rows);
    paint_user_stroke(layer, terrain, PointSet(area));
    return test::format_grid(layer.field.points);
}

/// Requires that each change of the surface's height is one cell, and is a slope tile.
void check_surface_is_continuous(const TerrainLayer& layer, int left, int right) {
    const auto find_surface = [&](int x) {
        Point cell{x, 0};
        while (layer.field.at(cell) == 0) {
            ++cell.y;
        }
        return cell;
    };
    for (int x = left; x < right; ++x) {
        const auto [upper, lower] =
            std::ranges::minmax({find_surface(x), find_surface(x + 1)}, {}, &Point::y);
        CAPTURE(x);
        REQUIRE(lower.y - upper.y <= 1);
        REQUIRE((lower.y == upper.y || find_cell_features(layer, upper).slope_terrain != 0));
    }
}

} // namespace

TEST_CASE("an opening is cut into the wall that is painted, with that wall's own opening") {
    const PointRows rows{"22111", "11111", "11111", "11111", "00000", "00000", "00000"};
    CHECK(paint_stroke_on_rows(rows, 3, {3, 5, 2, 2})[3] == "11133");
    CHECK(paint_stroke_on_rows(rows, 4, {2, 0, 1, 4})[3] == "11311");
    CHECK(paint_stroke_on_rows(rows, 3, {1, 2, 1, 1})[0] == "24111");

    TerrainLayer layer = make_stroke_layer(rows);
    for (const Point point : {Point{3, 1}, Point{3, 6}, Point{1, 1}}) {
        CHECK(
            paint_user_stroke(layer, 5, PointSet(point)).starts_with(R"("door" must be painted)"));
    }
    CHECK(test::format_grid(layer.field.points) == rows);
}

TEST_CASE("an opening appears in any wall cell that is painted, and erasing there removes it") {
    test::RandomGenerator rng(5);
    for (const Scheme scheme : tileset_schemes) {
        CAPTURE(get_name(scheme));
        TerrainLayer layer = make_stroke_layer(PointRows(24, std::string(24, '0')), scheme);
        for (int stroke = 0; stroke < 8; ++stroke) {
            layer.paint(layer.get_rules(), Terrain(1 + stroke % 2),
                        PointSet(Rect::from_origin_size(rng.next_point({0, 0, 20, 18}), {5, 2})));
        }
        const TerrainLayer original = layer;
        int wall_count = 0;
        for_each_point(Rect::from_size(layer.field.get_size_in_tiles()), [&](Point cell) {
            const FacePart wall = find_cell_features(original, cell).wall;
            // The ends of a wall between points are painted from the adjacent point.
            if (!wall || (!has_cell_tiles(scheme) && wall.column != FaceColumn::middle)) {
                return;
            }
            CAPTURE(cell.x);
            CAPTURE(cell.y);
            ++wall_count;
            const PointSet points =
                has_cell_tiles(scheme) ? PointSet(cell) : PointSet(Rect{cell.x - 1, cell.y, 3, 1});
            paint_user_stroke(layer, 3, points);
            CHECK(find_cell_features(layer, cell).opening);
            resolve_stroke(
                layer, 0, points,
                [&](Terrain terrain, const PointSet& rims) {
                    layer.paint(layer.get_rules(), terrain, rims);
                },
                true);
            REQUIRE(test::format_grid(layer.field.points) ==
                    test::format_grid(original.field.points));
        });
        CHECK(wall_count > 10);
    }
}

TEST_CASE("a stroke removes an opening if it lies on it, and otherwise paints as usual") {
    const PointRows rows{"131", "000", "000", "000"};
    const PointRows closed_rows{"111", "000", "000", "000"};
    CHECK(paint_stroke_on_rows(rows, 0, {1, 0, 1, 3}) == closed_rows);
    CHECK(paint_stroke_on_rows(rows, 1, {1, 2, 1, 1}) == closed_rows);
    CHECK(paint_stroke_on_rows(rows, 0, {0, 0, 2, 2}) == PointRows{"001", "000", "000", "000"});
    CHECK(paint_stroke_on_rows(rows, 1, {0, 1, 3, 1}) == PointRows{"111", "111", "000", "000"});
}

TEST_CASE("a passage crosses a solid wall up to 6 points thick, and is removed whole") {
    for (int thickness = 1; thickness <= 8; ++thickness) {
        CAPTURE(thickness);
        PointRows rows(thickness + 4, "000");
        std::ranges::fill_n(rows.begin() + 1, thickness, "111");
        TerrainLayer layer = make_stroke_layer(rows);
        Tileset tileset = *layer.tileset;
        tileset.terrains[1].collision = Collision::solid;
        tileset.terrains[5].collision = Collision::passage;
        layer.tileset = make_shared_tileset(tileset);
        const Point wall_point{1, thickness + 1};
        paint_user_stroke(layer, 5, PointSet(wall_point));
        PointRows expected = rows;
        const int depth = thickness <= 6 ? thickness : 1;
        std::ranges::fill_n(expected.begin() + 1 + thickness - depth, depth, "151");
        CHECK(test::format_grid(layer.field.points) == expected);

        TerrainLayer thickened_layer = layer;
        paint_user_stroke(thickened_layer, 1, PointSet(Rect{0, wall_point.y, 3, 1}));
        CHECK(find_terrain_points(thickened_layer, 5).empty());
        paint_user_stroke(layer, 0, PointSet(wall_point));
        CHECK(test::format_grid(layer.field.points) == rows);
    }
}

TEST_CASE("slope lines of any size are continuous, and a 2:1 line has only gentle slopes") {
    PointRows rows(18, std::string(44, '0'));
    rows.resize(24, std::string(44, '1'));
    for (const int run : {1, 2, 3}) {
        for (int size = 1; size <= 6; ++size) {
            CAPTURE(run);
            CAPTURE(size);
            TerrainLayer layer = make_stroke_layer(rows, Scheme::blob, 0);
            const Point peak{21, 12};
            for (const Point foot : {Point{21 - 5 * run, 17}, Point{21 + 5 * run, 17}}) {
                paint_user_stroke(layer, 6,
                                  widen_slope_line(Brush{}.rasterize_stroke(foot, peak), size));
            }
            check_surface_is_continuous(layer, 0, 43);
            for (int x = 12; x < 19 && run == 2 && size == 1; ++x) {
                const SlopeShape shape = find_cell_features(layer, {x, 17 - (x - 11) / 2}).slope;
                CHECK(shape.part != SlopeShape::Part::steep);
            }
        }
    }
}

TEST_CASE("a diagonal of single slope cells becomes side-connected, in one stroke or several") {
    const PointRows rows{"00000000", "00000011", "00000011", "00000011", "11111111"};
    const std::vector<Point> cells{{0, 3}, {1, 3}, {2, 2}, {3, 2}, {4, 1}, {5, 1}};
    TerrainLayer whole = make_stroke_layer(rows, Scheme::blob, 0);
    TerrainLayer parts = whole;
    PointSet points;
    for (const Point cell : cells) {
        points = points | PointSet(cell);
        paint_user_stroke(parts, 6, PointSet(cell));
    }
    paint_user_stroke(whole, 6, points);
    const PointRows expected{"00000000", "00006611", "00666611", "66660011", "11111111"};
    CHECK(test::format_grid(whole.field.points) == expected);
    check_surface_is_continuous(parts, 0, 7);
}

TEST_CASE("the region of a terrain includes its aliases, and that of an alias only itself") {
    const TerrainLayer layer = make_stroke_layer({"1331601"});
    CHECK(find_terrain_region(layer, {0, 0}) == PointSet(Rect{0, 0, 5, 1}));
    CHECK(find_terrain_region(layer, {1, 0}) == PointSet(Rect{1, 0, 2, 1}));
    CHECK(find_terrain_points(layer, 1).count_points() == 6);
}

TEST_CASE("walls are darker than the ground in the overview") {
    const TerrainLayer layer = make_stroke_layer({"10", "00", "00", "00"});
    TerrainTileSource source(layer, std::make_shared<Atlas>(layer.tileset, Scheme::blob));
    const TileSource::ColorSampler sample = source.make_color_sampler([](TileId) { return white; });
    for (const int y : {0, 1, 2, 3}) {
        std::array<Color, 2> row;
        sample({0, y}, 1, row);
        CHECK((row[0] != white) == (y == 1 || y == 2));
        CHECK(row[1] == white);
    }
}
