#include "support/fixtures.hpp"

#include "grid/rasterize.hpp"
#include "io/layout_file.hpp"
#include "io/tileset_file.hpp"
#include "terrain/paint.hpp"

namespace ecotone::test {
namespace {

std::string_view get_sample_layout_name(Scheme scheme) {
    constexpr std::array<std::string_view, 6> names{"sides-16",   "godot-12x4",  "overlay-32",
                                                    "reduced-16", "corners-4x4", "base-n"};
    return names.at(std::size_t(scheme));
}

} // namespace

PointSet RandomGenerator::make_points(Rect area) {
    PointSet points;
    for (int count = next_in_range(1, 3); count > 0; --count) {
        const Brush brush{next_bool(2) ? BrushShape::round : BrushShape::square,
                          next_in_range(1, 5)};
        const Point start = next_point(area.get_expanded(2));
        points = points | brush.rasterize_stroke(
                              start, next_bool(2) ? start : next_point(area.get_expanded(2)));
    }
    return points;
}

TerrainRules RandomGenerator::make_tree_rules(int terrain_count) {
    std::vector<Terrain> juniors(terrain_count);
    for (int terrain = 1; terrain < terrain_count; ++terrain) {
        juniors[terrain] = Terrain(next_bool(2) ? terrain - 1 : next_below(terrain));
    }
    return TerrainRules(juniors);
}

TerrainGrid RandomGenerator::make_grid(Size size, const TerrainRules& rules) {
    TerrainGrid grid(size);
    for (int stroke = 0; stroke < 25; ++stroke) {
        const auto terrain = Terrain(next_below(rules.get_terrain_count()));
        paint_terrain(grid, rules, terrain, make_points(grid.get_bounds()));
    }
    return grid;
}

TerrainGrid parse_grid(const std::vector<std::string>& rows) {
    return TerrainGrid::from_rows(
        {int(rows.front().size()), int(rows.size())}, [&](int y, std::span<Terrain> row) {
            std::ranges::transform(rows[y], row.begin(), [](char c) { return Terrain(c - '0'); });
        });
}

std::vector<std::string> format_grid(const TerrainGrid& grid) {
    std::vector<std::string> rows(grid.size().height);
    for_each_point(grid.get_bounds(), [&](Point p) { rows[p.y] += char('0' + grid.at(p)); });
    return rows;
}

Tileset make_sample_tileset(Scheme scheme, const TerrainRules& rules) {
    const Layout layout =
        get_layout_by_name(get_sample_layout_name(scheme), rules.get_terrain_count());
    Tileset tileset{.name = "sample",
                    .scheme = scheme,
                    .tile_size = {4, 4},
                    .terrains = {},
                    .extra_borders = rules.get_extra_borders()};
    int row_count = 0;
    for (Terrain terrain = 0; terrain < rules.get_terrain_count(); ++terrain) {
        TerrainDefinition definition{"t" + std::to_string(terrain), make_distinct_color(terrain),
                                     rules.get_junior(terrain)};
        if ((terrain == 0) == (scheme == Scheme::base_n)) {
            definition.blocks = {{0, {0, row_count}, layout},
                                 {0, {layout.size.width, row_count}, layout}};
            row_count += layout.size.height;
        }
        tileset.terrains.push_back(definition);
    }
    tileset.terrains[0].fills = {SheetTile::from_cell(0, {0, row_count})};

    const SheetGrid grid{tileset.tile_size};
    const Size cells{2 * layout.size.width, row_count + 1};
    Image image({cells.width * 4, cells.height * 4});
    for_each_point(Rect::from_size(cells), [&](Point cell) {
        image.fill(grid.get_cell_rect(cell), {std::uint8_t(cell.x * 2), std::uint8_t(cell.y),
                                              std::uint8_t(cell.y >> 8), 255});
    });
    tileset.sheets = {{LazyImage(image), grid}};
    return tileset;
}

std::vector<Object> list_objects(const ObjectLayer& layer) {
    std::vector<Object> objects;
    for (const Object& object : layer.objects.get_all()) {
        objects.emplace_back(object).z_index = 0;
    }
    return objects;
}

void write_tileset_file(const Tileset& tileset, const Path& path) {
    FileTransaction writes;
    stage_tileset(tileset, path, writes);
    writes.commit();
}

} // namespace ecotone::test
