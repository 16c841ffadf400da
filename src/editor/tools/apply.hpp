#pragma once

#include "editor/tools/edit_transaction.hpp"

/// Tool implementations. Each one modifies an `EditTransaction`.
namespace ecotone::tools {

void apply_brush(EditTransaction& transaction, const DragState& drag);
void apply_eraser(EditTransaction& transaction, const DragState& drag);
void apply_line(EditTransaction& transaction, const DragState& drag);
void apply_rectangle(EditTransaction& transaction, const DragState& drag);
void apply_ellipse(EditTransaction& transaction, const DragState& drag);
void apply_fill(EditTransaction& transaction, const DragState& drag);
void apply_replace(EditTransaction& transaction, const DragState& drag);
void apply_variant(EditTransaction& transaction, const DragState& drag);

void apply_roughen(EditTransaction& transaction, const DragState& drag);
void apply_smooth(EditTransaction& transaction, const DragState& drag);

/// Only sets the footprint.
void apply_picker(EditTransaction& transaction, const DragState& drag);
void apply_select(EditTransaction& transaction, const DragState& drag);
void apply_wand(EditTransaction& transaction, const DragState& drag);
void apply_stamp_tool(EditTransaction& transaction, const DragState& drag);

void apply_object_select(EditTransaction& transaction, const DragState& drag);
void apply_prop(EditTransaction& transaction, const DragState& drag);
void apply_scatter(EditTransaction& transaction, const DragState& drag);
void apply_tile_object(EditTransaction& transaction, const DragState& drag);
void apply_point_object(EditTransaction& transaction, const DragState& drag);
void apply_rectangle_object(EditTransaction& transaction, const DragState& drag);
void apply_ellipse_object(EditTransaction& transaction, const DragState& drag);
void apply_polyline_object(EditTransaction& transaction, const DragState& drag);
void apply_polygon_object(EditTransaction& transaction, const DragState& drag);

/// The points of the active terrain or tile layer that equal the one under the cursor: all of them
/// if `is_global`, otherwise the connected ones.
PointSet find_matching_region(const EditTransaction& transaction, const DragState& drag,
                              bool is_global);

} // namespace ecotone::tools
