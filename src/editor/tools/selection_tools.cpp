#include "editor/edits/selection_edits.hpp"
#include "editor/edits/stamp_placement.hpp"
#include "editor/tools/apply.hpp"

namespace ecotone::tools {
namespace {

void combine_selection(EditTransaction& transaction, Modifiers modifiers, const PointSet& tiles) {
    transaction.state.selected_object_ids.clear();
    const PointSet& previous_selection = *transaction.base_state.selection;
    transaction.state.select_tiles(modifiers.ctrl    ? previous_selection - tiles
                                   : modifiers.shift ? previous_selection | tiles
                                                     : tiles);
}

} // namespace

void apply_picker(EditTransaction& transaction, const DragState& drag) {
    transaction.footprint = PointSet(Rect::from_corners(transaction.get_tile_at(drag.start),
                                                        transaction.get_tile_at(drag.current)) &
                                     Rect::from_size(transaction.state.map.size));
}

void apply_select(EditTransaction& transaction, const DragState& drag) {
    const Point start = transaction.get_tile_at(drag.start);
    const Point end = transaction.get_tile_at(drag.current);
    if (drag.is_hover) {
        transaction.footprint = PointSet(end);
    } else if (transaction.is_moving_selection(drag)) {
        transaction.state.selected_object_ids.clear();
        if (end != start) {
            transform_selected(transaction.state, end - start, {}, transaction.toolbox.constraints,
                               transaction.progress);
        }
    } else {
        const bool is_click = (drag.current - drag.start).get_length() < drag.hit_tolerance;
        const Rect area =
            Rect::from_corners(start, end) & Rect::from_size(transaction.state.map.size);
        combine_selection(transaction, drag.start_modifiers,
                          is_click && drag.start_modifiers == Modifiers{} ? PointSet()
                                                                          : PointSet(area));
    }
}

void apply_wand(EditTransaction& transaction, const DragState& drag) {
    transaction.footprint = find_matching_region(transaction, drag, false);
    if (const auto* terrain = transaction.base_state.get_active<TerrainLayer>();
        terrain != nullptr && terrain->field.scheme == Scheme::corners) {
        transaction.footprint = terrain->field.get_dependent_tiles(transaction.footprint);
    }
    if (!drag.is_hover) {
        combine_selection(transaction, drag.modifiers, transaction.footprint);
    }
}

void apply_stamp_tool(EditTransaction& transaction, const DragState& drag) {
    const Projection projection = transaction.get_projection();
    const Point end = transaction.get_tile_at(drag.current);
    for (const Point tile : trace_line(transaction.get_tile_at(drag.previous), end)) {
        const Stamp& stamp = transaction.choose_stamp();
        const Rect rect = stamp.get_rect_centered_on(tile);
        // A drag adds copies that overlap no earlier one. A slip across a tile's edge adds none.
        const Vec travel = projection.to_cells(drag.current - drag.start);
        const auto overlaps = [&](Rect other) { return !(rect & other).empty(); };
        if (!transaction.stamp_rects.empty() &&
            (travel.get_length() < 0.5 || std::ranges::any_of(transaction.stamp_rects, overlaps))) {
            continue;
        }
        transaction.footprint = stamp.tiles.get_translated(rect.get_origin());
        const StampResult result =
            apply_stamp(transaction.state, stamp, rect.get_origin(),
                        transaction.toolbox.constraints, transaction.progress);
        transaction.stamp_rects.push_back(rect);
        transaction.notice = result.get_notice();
        transaction.no_change_message = result.is_blocked || result.has_omitted_layers
                                            ? "That place is locked, or outside the selection."
                                            : "The map is like that already.";
    }
}

} // namespace ecotone::tools
