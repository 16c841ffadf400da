#include "cli/commands.hpp"
#include "core/limits.hpp"
#include "grid/rasterize.hpp"
#include "io/map_file.hpp"
#include "map/feature_painting.hpp"
#include "map/layer_cast.hpp"
#include "terrain/paths.hpp"

#include <format>
#include <ostream>

namespace ecotone::cli {
namespace {

struct LineSegment {
    Point start;
    Point end;
};

void parse_value(std::string_view text, LineSegment& line) {
    const std::vector<int> numbers = parse_integers(text, "X,Y,X,Y");
    line = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

struct PaintShapes {
    std::vector<Point> points;
    std::vector<LineSegment> lines;
    std::vector<Rect> rects;
    std::vector<Point> flood_origins;
};

std::string format_shape_option(std::string_view option, Point p) {
    return std::format("{} {},{}", option, p.x, p.y);
}
std::string format_shape_option(LineSegment line) {
    return std::format("--line {},{},{},{}", line.start.x, line.start.y, line.end.x, line.end.y);
}
std::string format_shape_option(Rect rect) {
    return std::format("--rect {},{},{},{}", rect.x, rect.y, rect.width, rect.height);
}

PointSet require_in_bounds(PointSet clipped_points, std::string_view shape, Rect bounds) {
    if (clipped_points.empty()) {
        throw Error(std::format("{} is outside the map, which runs from 0,0 to {},{}", shape,
                                bounds.width - 1, bounds.height - 1));
    }
    return clipped_points;
}

/// Rasterizes only `shapes.points` and `shapes.rects`.
PointSet rasterize_areas(const PaintShapes& shapes, Rect bounds) {
    PointSet result;
    for (const Point point : shapes.points) {
        result = result | require_in_bounds(PointSet(point).get_clipped(bounds),
                                            format_shape_option("--at", point), bounds);
    }
    for (const Rect rect : shapes.rects) {
        result =
            result | require_in_bounds(PointSet(rect & bounds), format_shape_option(rect), bounds);
    }
    return result;
}

PointSet rasterize_shapes(const PaintShapes& shapes, const TerrainLayer& layer, Terrain terrain) {
    const Rect bounds = layer.field.points.get_bounds();
    PointSet result = rasterize_areas(shapes, bounds);
    for (const LineSegment segment : shapes.lines) {
        const PointSet line = require_in_bounds(rasterize_line(segment.start, segment.end, bounds),
                                                format_shape_option(segment), bounds);
        result = result | (layer.tileset->terrains[terrain].role == TerrainRole::slope
                               ? widen_slope_line(line, 1)
                               : line);
    }
    for (const Point start : shapes.flood_origins) {
        result = result | require_in_bounds(find_terrain_region(layer, start),
                                            format_shape_option("--flood", start), bounds);
    }
    return result;
}

/// On a path layer, coordinates are in tiles. An area connects its tiles, or clears them if
/// `is_erasing`.
PointSet rasterize_path_shapes(const PaintShapes& shapes, const Map& map, bool is_erasing) {
    const Rect tile_bounds = Rect::from_size(map.size);
    if (!shapes.flood_origins.empty()) {
        throw Error("a path layer cannot be flooded; use --line or --rect");
    }
    const PointSet areas = rasterize_areas(shapes, tile_bounds);
    PointSet result = is_erasing ? get_all_sides(areas) : get_shared_sides(areas);
    const Rect endpoint_bounds = tile_bounds.get_expanded(limits::max_map_side);
    for (const LineSegment segment : shapes.lines) {
        const PointSet line_tiles =
            require_in_bounds(rasterize_line(segment.start, segment.end, tile_bounds),
                              format_shape_option(segment), tile_bounds);
        if (!endpoint_bounds.contains(segment.start) || !endpoint_bounds.contains(segment.end)) {
            throw Error(
                std::format("{} ends too far outside the map", format_shape_option(segment)));
        }
        result = result |
                 (get_crossed_sides(segment.start, segment.end) &
                  get_all_sides(map.get_topology().dilate(line_tiles).get_clipped(tile_bounds)));
    }
    if (result.empty()) {
        throw Error("a path runs from one tile to another; give --line two different ends");
    }
    return result;
}

bool is_all_terrain(const TerrainLayer& layer, const PointSet& points, Terrain terrain) {
    return layer.field.points.find_points(points, [=](Terrain other) { return other != terrain; })
        .empty();
}

LayerId get_unlocked_layer_id(const Map& map, std::string_view name) {
    const Layer& layer = map.get_layer_by_name(name);
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    if (std::ranges::find(layers, &layer, &ResolvedLayer::layer)->style.locked) {
        throw Error(std::format("the layer \"{}\" is locked; unlock it in the editor", layer.name));
    }
    return layer.id;
}

} // namespace

void run_paint_command(CLI::App& app, Arguments& arguments, std::ostream& out) {
    Path file;
    std::string terrain_name;
    PaintShapes shapes;
    std::string layer_name;
    add_argument(app, "MAP", file, "The .ecomap file to change");
    add_argument(app, "TERRAIN", terrain_name, "A name or a number");
    add_option(app, "--at", "X,Y", shapes.points, "One point; 0,0 is the top left");
    add_option(app, "--line", "X,Y,X,Y", shapes.lines, "A line, with both its ends");
    add_option(app, "--rect", "X,Y,W,H", shapes.rects, "A filled rectangle");
    add_option(app, "--flood", "X,Y", shapes.flood_origins,
               "All of one terrain joined to a point by sides");
    add_option(app, "--layer", "NAME", layer_name, "The layer (default: the lowest terrain layer)");
    app.footer(
        "All the shapes are painted as one, and the borders that they need grow round them.");
    app.parse(arguments);
    if (shapes.points.empty() && shapes.lines.empty() && shapes.rects.empty() &&
        shapes.flood_origins.empty()) {
        throw CLI::ValidationError("say where to paint, with --at, --line, --rect or --flood");
    }

    FileTransaction transaction;
    transaction.lock_for_update(file);
    Map map = load_map(file);
    run_with_file_context(file, [&] {
        Layer& target_layer = *map.find_layer(get_unlocked_layer_id(map, layer_name));
        TerrainLayer layer = get_terrain_layer(target_layer);
        if (!layer.tileset->load_error.empty()) {
            throw Error("cannot be painted without its tileset: " + layer.tileset->load_error);
        }
        const Terrain terrain = layer.tileset->resolve_terrain(terrain_name);
        const PointSet points = layer.is_path_layer()
                                    ? rasterize_path_shapes(shapes, map, terrain == 0)
                                    : rasterize_shapes(shapes, layer, terrain);
        const auto paint = [&](Terrain resolved_terrain, const PointSet& resolved_points) {
            layer.paint(layer.get_rules(), resolved_terrain, resolved_points);
        };
        if (const std::string reason = resolve_stroke(layer, terrain, points, paint);
            !reason.empty()) {
            // Away from a wall an opening equals its junior, so that is no error.
            if (!is_all_terrain(layer, points, layer.tileset->terrains[terrain].junior)) {
                throw Error(reason);
            }
            std::println(out, "nothing changed: {}", reason);
        }
        target_layer.content = std::move(layer);
    });
    stage_map(map, file, transaction);
    transaction.commit();
}

} // namespace ecotone::cli
