#include "editor/tools/stroke.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "editor/edits/layers.hpp"

#include <format>

namespace ecotone {
namespace {

/// Long enough for a small edit to appear in the frame of its input.
constexpr std::chrono::milliseconds stroke_frame_timeout{2};
constexpr std::chrono::milliseconds min_stroke_task_duration{100};

/// Adds the layer that the tool needs. Throws if the tool cannot be used.
void prepare_tool_layer(EditState& state, const Toolbox& toolbox) {
    const ToolInfo& tool = get_tool_info(toolbox.tool);
    if (tool.category == ToolCategory::placing && state.get_active<ObjectLayer>() == nullptr) {
        const bool places_tiles = tool.tool == Tool::tile_object && toolbox.has_tile_stamps();
        find_or_add_layer(state, LayerKind::object,
                          get_main_tileset(places_tiles ? toolbox.stamps.front()->map : state.map));
    }
    const Layer* layer = state.map.find_layer(state.active_layer_id);
    if (layer == nullptr ||
        (tool.category != ToolCategory::selecting && tool.tool != Tool::object_select)) {
        state.check_editable();
    }
    if (!tool.supports_layer(*layer) && tool.tool != Tool::stamp) {
        throw Error(std::format("{} does not work on the {} layer \"{}\".", tool.name,
                                layer->get_kind_name(), layer->name));
    }
}

void apply_tool(EditTransaction& transaction, const DragState& drag) {
    if (!transaction.error.empty()) {
        return;
    }
    try {
        get_tool_info(transaction.toolbox.tool).apply(transaction, drag);
    } catch (const Error& error) {
        transaction.error = error.what();
        transaction.state = transaction.base_state;
    }
    const Rect map_bounds = Rect::from_size(transaction.base_state.map.size);
    transaction.has_touched_map = transaction.has_touched_map ||
                                  map_bounds.contains(transaction.get_tile_at(drag.current)) ||
                                  !(transaction.footprint.get_bounds() & map_bounds).empty();
}

} // namespace

Stroke::Stroke(TaskQueue& queue, EditTransaction transaction, LayerPointer pointer, bool is_hover)
    : queue_(&queue) {
    try {
        prepare_tool_layer(transaction.base_state, transaction.toolbox);
    } catch (const Error& error) {
        transaction.error = error.what();
    }
    transaction.state = transaction.base_state;
    result_ = source_ = std::make_shared<const EditTransaction>(std::move(transaction));
    const Vec position = clamp_position(pointer.position);
    drag_ = {position,
             position,
             position,
             {position},
             pointer.modifiers,
             pointer.modifiers,
             pointer.hit_tolerance,
             is_hover};
    pending_drags_ = {drag_};
}

Stroke::~Stroke() {
    // A moved-from stroke has no source.
    if (source_) {
        cancel_task();
        queue_->release_in_background(std::pair(std::move(result_), std::move(retired_result_)));
    }
}

void Stroke::move_to(LayerPointer pointer) {
    const Vec position = clamp_position(pointer.position);
    const bool uses_whole_tiles =
        get_tool().category == ToolCategory::painting || get_tool().tool == Tool::stamp;
    if (pointer.modifiers == drag_.modifiers &&
        (position == drag_.current || (uses_whole_tiles && is_in_same_half_tile(position)))) {
        return;
    }
    drag_.previous = std::exchange(drag_.current, position);
    drag_.modifiers = pointer.modifiers;
    if (get_tool().gesture != Gesture::freehand) {
        pending_drags_.clear();
    }
    pending_drags_.push_back(drag_);
}

bool Stroke::add_vertex() {
    const auto is_near = [&](Vec vertex) {
        return (vertex - drag_.current).get_length() <= drag_.hit_tolerance;
    };
    if (is_near(drag_.vertices.back()) ||
        (get_tool().tool == Tool::polygon_object && is_near(drag_.start))) {
        return true;
    }
    drag_.vertices.push_back(drag_.current);
    return false;
}

void Stroke::end_at_last_vertex() {
    move_to({drag_.vertices.back(), drag_.modifiers});
}

void Stroke::update() {
    if (retired_result_) {
        queue_->release_in_background(std::move(retired_result_));
    }
    collect_result({});
    if (!pending_drags_.empty() && (!task_ || (!is_cumulative() && !has_recent_work()))) {
        start_task();
        collect_result(stroke_frame_timeout);
    }
}

void Stroke::wait_for_result(const Progress& progress) {
    while (!is_up_to_date()) {
        progress.throw_if_cancelled();
        if (!pending_drags_.empty() && (!task_ || !is_cumulative())) {
            start_task();
        }
        collect_result(std::chrono::milliseconds(20));
    }
}

bool Stroke::has_recent_work() const {
    return task_ && std::chrono::steady_clock::now() < task_start_time_ + min_stroke_task_duration;
}

void Stroke::start_task() {
    cancel_task();
    auto work = [source = source_, drags = std::exchange(pending_drags_, {})](
                    const Progress& progress) -> TransactionPtr {
        const auto transaction = std::make_shared<EditTransaction>(*source);
        transaction->progress = Progress({}, progress.get_stop_token());
        for (const DragState& drag : drags) {
            progress.throw_if_cancelled();
            apply_tool(*transaction, drag);
        }
        transaction->state.map.compact();
        return transaction;
    };
    // This tool reads an atlas, which only the UI thread may use. It changes one tile.
    if (get_tool().tool == Tool::variant) {
        result_ = work({});
        return;
    }
    task_ = queue_->submit(std::move(work));
    task_start_time_ = std::chrono::steady_clock::now();
}

void Stroke::cancel_task() {
    if (task_) {
        task_->cancel();
        queue_->release_in_background(*std::exchange(task_, std::nullopt));
    }
}

void Stroke::collect_result(std::chrono::microseconds timeout) {
    if (task_ && task_->wait_for(timeout)) {
        TransactionPtr next_result = (*std::exchange(task_, std::nullopt)).take_result();
        retired_result_ = std::exchange(result_, std::move(next_result));
        source_ = is_cumulative() ? result_ : source_;
    }
}

bool Stroke::is_cumulative() const {
    return get_tool().gesture == Gesture::freehand;
}

bool Stroke::is_preview_valid(const Toolbox& toolbox, LayerPointer pointer) const {
    if (toolbox != source_->toolbox || pointer.modifiers != drag_.modifiers) {
        return false;
    }
    // A pattern fill depends on its start position; any other region is the same for all of its
    // points.
    if (get_tool().gesture == Gesture::region && is_up_to_date() &&
        source_->base_state.get_active<TileLayer>() == nullptr &&
        result_->footprint.contains(source_->get_brush_center(pointer.position))) {
        return true;
    }
    return get_tool().category == ToolCategory::placing
               ? clamp_position(pointer.position) == drag_.current
               : is_in_same_half_tile(clamp_position(pointer.position));
}

std::variant<Shape, Point> Stroke::get_provisional_outline() const {
    const Point start = source_->get_tile_at(drag_.start);
    const Point end = source_->get_tile_at(drag_.current);
    const Tool tool = get_tool().tool;
    if (tool == Tool::select && source_->is_moving_selection(drag_)) {
        return end - start;
    }
    if (tool == Tool::line) {
        return Shape{.kind = Shape::Kind::polyline, .points = {drag_.start, drag_.current}};
    }
    const bool is_box =
        get_tool().gesture == Gesture::span && get_tool().category != ToolCategory::placing;
    const Rect tiles = tool == Tool::stamp && !source_->toolbox.stamps.empty()
                           ? source_->choose_stamp().get_rect_centered_on(end)
                           : Rect::from_corners(is_box ? start : end, end);
    const Rect pixels = source_->get_projection().get_pixel_bounds(tiles);
    return Shape{tool == Tool::ellipse ? Shape::Kind::ellipse : Shape::Kind::rectangle,
                 Vec::from_point(pixels.get_origin()), Vec::from_size(pixels.size())};
}

std::string Stroke::get_no_change_message() const {
    if (!get_error().empty() || result_->no_change_message.empty()) {
        return get_error();
    }
    if (!result_->has_touched_map) {
        return "That is outside the map.";
    }
    return result_->was_blocked()
               ? "That would change a locked terrain, or reach outside the selection."
               : result_->no_change_message;
}

bool Stroke::is_in_same_half_tile(Vec position) const {
    const Projection projection = source_->get_projection();
    return projection.get_cell_at(position * 2) == projection.get_cell_at(drag_.current * 2);
}

Vec Stroke::clamp_position(Vec position) const {
    // The margin lets any shape cover a map corner, and bounds the amount of work.
    const Vec extent = Vec::from_size(source_->base_state.map.get_pixel_size());
    const Vec margin =
        extent / 2 + source_->get_projection().get_cell_size() * limits::max_brush_size;
    return {std::clamp(position.x, -margin.x, extent.x + margin.x),
            std::clamp(position.y, -margin.y, extent.y + margin.y)};
}

} // namespace ecotone
