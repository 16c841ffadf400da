#include "editor/tools/apply.hpp"

namespace ecotone::tools {
namespace {

void place_shape(EditTransaction& transaction, Shape shape) {
    transaction.state.selected_object_ids = {transaction.place_object({.shape = std::move(shape)})};
}

void place_box_shape(EditTransaction& transaction, const DragState& drag, Shape::Kind kind) {
    const Vec start = transaction.snap_position(drag.start);
    const Vec end = transaction.snap_position(drag.current);
    transaction.no_change_message = "Drag to give it a size.";
    if (start.x != end.x && start.y != end.y) {
        place_shape(transaction, {kind,
                                  {std::min(start.x, end.x), std::min(start.y, end.y)},
                                  {std::abs(end.x - start.x), std::abs(end.y - start.y)}});
    }
}

void place_vertex_shape(EditTransaction& transaction, const DragState& drag, Shape::Kind kind) {
    Shape shape{kind, transaction.snap_position(drag.start)};
    std::vector<Vec> positions = drag.vertices;
    positions.push_back(drag.current);
    for (const Vec position : positions) {
        const Vec vertex = transaction.snap_position(position) - shape.position;
        if (shape.points.empty() || shape.points.back() != vertex) {
            shape.points.push_back(vertex);
        }
    }
    transaction.no_change_message = "It needs more corners.";
    if (shape.points.size() >= (shape.is_closed() ? 3U : 2U)) {
        place_shape(transaction, std::move(shape));
    } else {
        transaction.marquee = std::move(shape);
    }
}

} // namespace

void apply_point_object(EditTransaction& transaction, const DragState& drag) {
    place_shape(transaction, {Shape::Kind::point, transaction.snap_position(drag.current)});
}

void apply_rectangle_object(EditTransaction& transaction, const DragState& drag) {
    place_box_shape(transaction, drag, Shape::Kind::rectangle);
}

void apply_ellipse_object(EditTransaction& transaction, const DragState& drag) {
    place_box_shape(transaction, drag, Shape::Kind::ellipse);
}

void apply_polyline_object(EditTransaction& transaction, const DragState& drag) {
    place_vertex_shape(transaction, drag, Shape::Kind::polyline);
}

void apply_polygon_object(EditTransaction& transaction, const DragState& drag) {
    place_vertex_shape(transaction, drag, Shape::Kind::polygon);
}

} // namespace ecotone::tools
