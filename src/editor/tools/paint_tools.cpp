#include "core/error.hpp"
#include "editor/edits/objects.hpp"
#include "editor/edits/pins.hpp"
#include "editor/edits/regions.hpp"
#include "editor/edits/stamp_placement.hpp"
#include "editor/tools/apply.hpp"
#include "editor/tools/tools.hpp"
#include "map/feature_painting.hpp"
#include "terrain/paths.hpp"

#include <format>

namespace ecotone::tools {
namespace {

bool is_path_layer_active(const EditTransaction& transaction) {
    const auto* terrain = transaction.state.get_active<TerrainLayer>();
    return terrain != nullptr && terrain->is_path_layer();
}

Point snap_to_diagonal(Point delta) {
    const int length = std::max(std::abs(delta.x), std::abs(delta.y));
    return {delta.x < 0 ? -length : length, delta.y < 0 ? -length : length};
}

Rect get_shape_bounds(const EditTransaction& transaction, const DragState& drag) {
    const Point start = transaction.get_brush_center(drag.start);
    const Point delta = transaction.get_brush_center(drag.current) - start;
    return Rect::from_corners(start,
                              start + (drag.modifiers.shift ? snap_to_diagonal(delta) : delta));
}

/// A rectangle or ellipse starts the pattern at its top-left corner, and a fill at that of the
/// selection, if any. Otherwise one copy is centered on the start of the drag.
TilePattern get_tile_pattern(const EditTransaction& transaction, const DragState& drag) {
    const Toolbox& toolbox = transaction.toolbox;
    if (!toolbox.has_tile_stamps()) {
        throw Error("Choose some tiles from the sheet first.");
    }
    TilePattern pattern{toolbox.stamps, {}, toolbox.has_random_tiles, transaction.seed};
    const Size size = pattern.get_cell_size();
    const PointSet& selection = *transaction.base_state.selection;
    if (toolbox.tool == Tool::rectangle || toolbox.tool == Tool::ellipse) {
        pattern.origin = get_shape_bounds(transaction, drag).get_origin();
    } else if (toolbox.tool == Tool::fill && !selection.empty()) {
        pattern.origin = selection.get_bounds().get_origin();
    } else {
        pattern.origin =
            transaction.get_tile_at(drag.start) - Point{size.width / 2, size.height / 2};
    }
    return pattern;
}

/// Returns the reason if `terrain` is an opening that paints nothing. A freehand stroke that starts
/// on an opening removes only openings, whatever the size of the brush.
std::string paint_stroke(EditTransaction& transaction, const DragState& drag, Terrain terrain,
                         const PointSet& points) {
    std::optional<bool> removes_openings;
    if (get_tool_info(transaction.toolbox.tool).gesture == Gesture::freehand) {
        removes_openings =
            is_opening_removal(*transaction.base_state.get_active<TerrainLayer>(), terrain,
                               PointSet(transaction.get_brush_center(drag.start)));
    }
    return transaction.get_paint_mask().paint_stroke(*transaction.state.get_active<TerrainLayer>(),
                                                     terrain, points, removes_openings,
                                                     transaction.progress);
}

bool is_slope_selected(const EditTransaction& transaction) {
    const auto* layer = transaction.state.get_active<TerrainLayer>();
    return layer != nullptr && !layer->is_path_layer() &&
           layer->tileset->terrains[transaction.toolbox.resolve_terrain(*layer)].role ==
               TerrainRole::slope;
}

PointSet rasterize_brush_stroke(const EditTransaction& transaction, Point start, Point end) {
    const Brush brush = transaction.get_brush();
    return is_slope_selected(transaction)
               ? widen_slope_line(Brush{}.rasterize_stroke(start, end), brush.size)
               : brush.rasterize_stroke(start, end);
}

void paint_points(EditTransaction& transaction, const DragState& drag, const PointSet& points) {
    const TerrainLayer& layer = *transaction.state.get_active<TerrainLayer>();
    const Terrain terrain = transaction.toolbox.resolve_terrain(layer);
    if (const std::string reason = paint_stroke(transaction, drag, terrain, points);
        !reason.empty()) {
        transaction.no_change_message = reason + ".";
    } else if (layer.is_path_layer() && points.empty()) {
        transaction.no_change_message = "Drag from one tile to another to lay a path.";
    } else {
        transaction.no_change_message =
            std::format("That is {} already.", layer.tileset->terrains[terrain].name);
    }
}

/// Paints `footprint` with the selected terrain or tile stamp, depending on the layer kind.
void paint_footprint(EditTransaction& transaction, const DragState& drag,
                     const PointSet& footprint) {
    if (transaction.state.get_active<TileLayer>() != nullptr) {
        fill_with_pattern(transaction.state, get_tile_pattern(transaction, drag), footprint,
                          transaction.toolbox.constraints, transaction.progress);
        transaction.no_change_message = "Those tiles are there already.";
    } else {
        paint_points(transaction, drag,
                     is_path_layer_active(transaction) ? get_shared_sides(footprint) : footprint);
    }
}

void paint_path(EditTransaction& transaction, const DragState& drag, Point start, Point end) {
    transaction.footprint = PointSet(end);
    paint_points(transaction, drag, get_crossed_sides(start, end));
}

/// The tiles of the whole stamp copies, on a grid aligned to the first copy, that the last mouse
/// move crossed.
PointSet get_swept_stamp_tiles(const EditTransaction& transaction, const DragState& drag) {
    const TilePattern pattern = get_tile_pattern(transaction, drag);
    const Size size = pattern.get_cell_size();
    const Point origin = pattern.origin;
    const auto get_copy_index = [&](Vec position) {
        return (Vec::from_point(transaction.get_tile_at(position) - origin) / Vec::from_size(size))
            .floor_to_point();
    };
    PointSet tiles;
    for (const Point copy_index :
         trace_line(get_copy_index(drag.previous), get_copy_index(drag.current))) {
        tiles = tiles |
                PointSet(Rect::from_origin_size(
                    origin + Point{copy_index.x * size.width, copy_index.y * size.height}, size));
    }
    return tiles;
}

Point snap_to_45_degrees(Point delta) {
    const bool is_horizontal = std::abs(delta.x) > 2 * std::abs(delta.y);
    const bool is_vertical = std::abs(delta.y) > 2 * std::abs(delta.x);
    return is_horizontal ? Point{delta.x, 0}
           : is_vertical ? Point{0, delta.y}
                         : snap_to_diagonal(delta);
}

/// Like `snap_to_45_degrees`, with the 2:1 slopes as further directions.
Point snap_to_slope(Point delta) {
    const int run = std::abs(delta.x);
    const int rise = std::abs(delta.y);
    if (4 * rise < run || 4 * rise > 3 * run) {
        return snap_to_45_degrees(delta);
    }
    const int step_count = (run + 1) / 2;
    return {(delta.x < 0 ? -2 : 2) * step_count, delta.y < 0 ? -step_count : step_count};
}

void paint_shape(EditTransaction& transaction, const DragState& drag, PointSet (*rasterize)(Rect)) {
    const Rect bounds = get_shape_bounds(transaction, drag);
    transaction.footprint = rasterize(bounds);
    if (!transaction.toolbox.filled || is_path_layer_active(transaction)) {
        const Rect inner = bounds.get_expanded(
            is_path_layer_active(transaction) ? 0 : 1 - transaction.get_brush().size);
        transaction.footprint =
            inner.empty() ? transaction.footprint
                          : transaction.footprint -
                                transaction.state.map.get_topology().erode(rasterize(inner));
    }
    paint_footprint(transaction, drag, transaction.footprint);
}

PointSet find_tile_region(const TileGrid& grid, Point start, bool is_global) {
    if (!grid.get_bounds().contains(start)) {
        return {};
    }
    return is_global ? grid.find_points([value = grid.at(start)](SheetTile candidate) {
        return candidate == value;
    })
                     : find_flood_region(grid, start);
}

} // namespace

PointSet find_matching_region(const EditTransaction& transaction, const DragState& drag,
                              bool is_global) {
    if (const auto* tile_layer = transaction.base_state.get_active<TileLayer>()) {
        return find_tile_region(tile_layer->tiles, transaction.get_tile_at(drag.current),
                                is_global);
    }
    const TerrainLayer& layer = *transaction.base_state.get_active<TerrainLayer>();
    const Point start =
        get_point_at(layer.field.scheme, transaction.get_projection().to_cells(drag.current));
    if (!layer.field.points.get_bounds().contains(start)) {
        return {};
    }
    return is_global ? find_terrain_points(layer, layer.field.at(start))
                     : find_terrain_region(layer, start);
}

void apply_brush(EditTransaction& transaction, const DragState& drag) {
    if (is_path_layer_active(transaction)) {
        paint_path(transaction, drag, transaction.get_tile_at(drag.previous),
                   transaction.get_tile_at(drag.current));
        return;
    }
    const bool is_multi_tile_stamp =
        transaction.state.get_active<TileLayer>() &&
        get_tile_pattern(transaction, drag).get_cell_size().get_area() > 1;
    const int size = transaction.get_brush().size;
    transaction.footprint =
        is_multi_tile_stamp
            ? get_swept_stamp_tiles(transaction, drag)
            : rasterize_brush_stroke(transaction, transaction.get_brush_center(drag.previous, size),
                                     transaction.get_brush_center(drag.current, size));
    paint_footprint(transaction, drag, transaction.footprint);
}

void apply_eraser(EditTransaction& transaction, const DragState& drag) {
    transaction.footprint = transaction.get_swept_points(drag);
    transaction.no_change_message = "There is nothing to erase there.";
    if (const auto* terrain = transaction.state.get_active<TerrainLayer>()) {
        paint_stroke(transaction, drag, 0,
                     terrain->is_path_layer() ? get_all_sides(transaction.footprint)
                                              : transaction.footprint);
        return;
    }
    PointSet tiles = add_reflections(transaction.footprint, transaction.toolbox.constraints.mirror,
                                     cell_scheme, transaction.state.map.size);
    tiles = transaction.state.selection->empty() ? tiles : tiles & *transaction.state.selection;
    if (auto* tile_layer = transaction.state.get_active<TileLayer>()) {
        tile_layer->tiles.fill(tiles.get_clipped(tile_layer->tiles.get_bounds()), {});
    } else {
        ObjectLayer& layer = *transaction.state.get_active<ObjectLayer>();
        for (const ObjectLayer snapshot = layer;
             const Object& object :
             find_objects_in(snapshot, transaction.get_projection(), tiles, true)) {
            layer.objects.erase(object.id);
            transaction.state.selected_object_ids.clear();
        }
    }
}

void apply_line(EditTransaction& transaction, const DragState& drag) {
    const Brush brush = is_path_layer_active(transaction) ? Brush{} : transaction.get_brush();
    const Point start = transaction.get_brush_center(drag.start, brush.size);
    const Point delta = transaction.get_brush_center(drag.current, brush.size) - start;
    const auto snap = is_slope_selected(transaction) ? snap_to_slope : snap_to_45_degrees;
    const Point end = start + (drag.modifiers.shift ? snap(delta) : delta);
    if (is_path_layer_active(transaction)) {
        paint_path(transaction, drag, start, end);
    } else {
        transaction.footprint = rasterize_brush_stroke(transaction, start, end);
        paint_footprint(transaction, drag, transaction.footprint);
    }
}

void apply_rectangle(EditTransaction& transaction, const DragState& drag) {
    paint_shape(transaction, drag, [](Rect bounds) { return PointSet(bounds); });
}

void apply_ellipse(EditTransaction& transaction, const DragState& drag) {
    paint_shape(transaction, drag, ecotone::rasterize_ellipse);
}

void apply_fill(EditTransaction& transaction, const DragState& drag) {
    transaction.footprint = find_matching_region(transaction, drag, false);
    paint_footprint(transaction, drag, transaction.footprint);
}

void apply_replace(EditTransaction& transaction, const DragState& drag) {
    transaction.footprint = find_matching_region(transaction, drag, true);
    paint_footprint(transaction, drag, transaction.footprint);
}

void apply_variant(EditTransaction& transaction, const DragState& drag) {
    TerrainLayer& layer = *transaction.state.get_active<TerrainLayer>();
    const Point tile = transaction.get_tile_at(drag.current);
    transaction.footprint = PointSet(tile);
    if (!layer.pins.get_bounds().contains(tile)) {
        return;
    }
    if (drag.modifiers.ctrl) {
        layer.pins.set(tile, {});
        transaction.no_change_message = "That tile is not pinned.";
    } else if (!pin_next_variant(transaction.atlases->get_atlas(layer.tileset, layer.field.scheme),
                                 layer, tile)) {
        transaction.no_change_message = "That tile has no other variant.";
    }
}

} // namespace ecotone::tools
