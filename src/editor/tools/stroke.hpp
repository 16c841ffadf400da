#pragma once

#include "core/task_queue.hpp"
#include "editor/tools/tools.hpp"

namespace ecotone {

/// Mouse state, in the active layer's pixels.
struct LayerPointer {
    Vec position{};
    Modifiers modifiers{};
    /// Hit-test radius.
    double hit_tolerance = 0;
};

/// One use of a tool, from press to release. A hover preview is a stroke that is never committed,
/// so it equals the real result. The tool runs on a background thread, so the result may lag behind
/// the pointer.
class Stroke {
public:
    /// `queue` must be in FIFO mode and outlive the stroke.
    Stroke(TaskQueue& queue, EditTransaction transaction, LayerPointer pointer, bool is_hover);
    Stroke(Stroke&&) = default;
    Stroke& operator=(Stroke&&) = delete;
    ~Stroke();

    const ToolInfo& get_tool() const { return get_tool_info(source_->toolbox.tool); }
    const DragState& get_drag() const { return drag_; }
    /// The last finished result.
    const EditTransaction& get_transaction() const { return *result_; }
    /// The reason that the tool cannot be used, or empty.
    const std::string& get_error() const { return result_->error; }
    /// True if `get_transaction()` includes all input.
    bool is_up_to_date() const { return pending_drags_.empty() && !task_; }

    /// Shows the result of `previous`, which has the same base state, until this stroke has one.
    void inherit_result(const Stroke& previous) {
        result_ = source_->error.empty() ? previous.result_ : source_;
    }
    /// Turns a hover preview into a real stroke, keeping its result.
    void press() { drag_.is_hover = false; }
    void move_to(LayerPointer pointer);
    /// Returns true if the click completes the shape.
    bool add_vertex();
    /// Drops the provisional vertex at the mouse position.
    void end_at_last_vertex();

    /// Collects a finished result and starts the work for new input, which it awaits briefly. Call
    /// once per frame.
    void update();
    /// Blocks until `is_up_to_date()`. Throws `Cancelled` if `progress` is cancelled.
    void wait_for_result(const Progress& progress = {});
    /// True while recently started work is running. Replacing it at every mouse move would never
    /// show a result.
    bool has_recent_work() const;

    /// True if a hover with `toolbox` and `pointer` would produce the same transaction.
    bool is_preview_valid(const Toolbox& toolbox, LayerPointer pointer) const;
    /// What to draw at the pointer while the result lags: a shape in layer pixels or, if the
    /// selection is being moved, its offset in tiles.
    std::variant<Shape, Point> get_provisional_outline() const;
    /// The message for a stroke that changed nothing; empty if none is needed.
    std::string get_no_change_message() const;

private:
    using TransactionPtr = std::shared_ptr<const EditTransaction>;

    bool is_cumulative() const;
    bool is_in_same_half_tile(Vec position) const;
    Vec clamp_position(Vec position) const;
    void start_task();
    void cancel_task();
    void collect_result(std::chrono::microseconds timeout);

    TaskQueue* queue_;
    /// The transaction that the next task starts from.
    TransactionPtr source_;
    TransactionPtr result_;
    /// The previous result. It outlives the renderer's snapshot of it, and is freed on the queue.
    TransactionPtr retired_result_;
    DragState drag_;
    /// The input that no task has received.
    std::vector<DragState> pending_drags_;
    std::optional<Task<TransactionPtr>> task_;
    std::chrono::steady_clock::time_point task_start_time_;
};

} // namespace ecotone
