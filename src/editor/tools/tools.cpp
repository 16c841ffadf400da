#include "editor/tools/tools.hpp"

#include "editor/tools/apply.hpp"

namespace ecotone {

std::span<const ToolInfo> get_all_tools() {
    using enum ToolCategory;
    using enum Gesture;
    using enum LayerKind;
    const std::vector grid_kinds{terrain, path, tile};
    const std::vector all_kinds{terrain, path, tile, object};
    // clang-format off
    static const std::vector<ToolInfo> table{
        {Tool::brush, "Brush", "B", "Drag to paint. Shift+click draws a line from the last point.",
         painting, freehand, grid_kinds, tools::apply_brush},
        {Tool::eraser, "Eraser", "E", "Drag to erase. On terrain it paints the first terrain.",
         painting, freehand, all_kinds, tools::apply_eraser},
        {Tool::line, "Line", "L", "Drag from end to end. Shift keeps it straight or diagonal, and a slope 1:1 or 2:1.",
         painting, span, grid_kinds, tools::apply_line},
        {Tool::rectangle, "Rectangle", "P", "Drag from corner to corner. Shift makes a square.",
         painting, span, grid_kinds, tools::apply_rectangle},
        {Tool::ellipse, "Ellipse", "C", "Drag from corner to corner. Shift makes a circle.",
         painting, span, grid_kinds, tools::apply_ellipse},
        {Tool::fill, "Fill", "F", "Click to fill a joined area.",
         painting, region, {terrain, tile}, tools::apply_fill},
        {Tool::replace, "Replace", "Shift+F", "Click a terrain to replace it everywhere.",
         painting, region, {terrain, tile}, tools::apply_replace},
        {Tool::roughen, "Roughen", "N", "Drag along a straight border to make it natural.",
         painting, freehand, {terrain}, tools::apply_roughen},
        {Tool::smooth, "Smooth", "M", "Drag along a ragged border to round it off.",
         painting, freehand, {terrain}, tools::apply_smooth},
        {Tool::variant, "Variant", "K",
         "Click to pin a tile's next variant, right-click to choose one, Ctrl+click to unpin.",
         painting, span, {terrain, path}, tools::apply_variant},
        {Tool::picker, "Picker", "I", "Click to pick what is there. Drag to grab a stamp.",
         selecting, span, all_kinds, tools::apply_picker},
        {Tool::select, "Select", "R", "Drag to select, or to move. Shift adds and Ctrl subtracts.",
         selecting, span, all_kinds, tools::apply_select},
        {Tool::wand, "Wand", "W", "Click to select a joined area. Shift adds and Ctrl subtracts.",
         selecting, region, {terrain, tile}, tools::apply_wand},
        {Tool::stamp, "Stamp", "S", "Click or drag to lay it. X and Y flip it, Z turns it, Esc puts it away.", selecting, freehand, all_kinds, tools::apply_stamp_tool},
        {Tool::object_select, "Select Objects", "V",
         "Click or drag to select and move. Ctrl+drag copies. Drag handles to reshape or turn; Ctrl+click removes a vertex.",
         placing, span, {object}, tools::apply_object_select},
        {Tool::prop, "Prop", "T", "Click to place the chosen prop. X and Y flip it, Z turns it.",
         placing, span, {object}, tools::apply_prop},
        {Tool::scatter, "Scatter Props", "Shift+T",
         "Drag to scatter the chosen props. They keep to the terrain where you start.",
         placing, freehand, {object}, tools::apply_scatter},
        {Tool::tile_object, "Tile Object", "Shift+I", "Click to place the chosen tiles as objects, free of the grid.", placing, span, {object}, tools::apply_tile_object},
        {Tool::point_object, "Point Object", "O", "Click to mark a place, such as a start.",
         placing, span, {object}, tools::apply_point_object},
        {Tool::rectangle_object, "Rectangle Object", "Shift+P", "Drag to mark an area.",
         placing, span, {object}, tools::apply_rectangle_object},
        {Tool::ellipse_object, "Ellipse Object", "Shift+C", "Drag to mark a round area.",
         placing, span, {object}, tools::apply_ellipse_object},
        {Tool::polyline_object, "Polyline Object", "Shift+L",
         "Click each corner. Click the last again, or press Enter, to finish.",
         placing, Gesture::vertices, {object}, tools::apply_polyline_object},
        {Tool::polygon_object, "Polygon Object", "Shift+O",
         "Click each corner. Click the first or last again, or press Enter, to finish.",
         placing, Gesture::vertices, {object}, tools::apply_polygon_object},
    };
    // clang-format on
    return table;
}

} // namespace ecotone
