#pragma once

#include "core/task_queue.hpp"

#include <optional>
#include <string>
#include <utility>

namespace ecotone {

/// A value computed on another thread from an input that may change faster than the computation,
/// such as a slider. Inputs superseded during a computation are skipped.
template <class Input, class Output>
class AsyncValue {
public:
    explicit AsyncValue(std::function<Output(const Input&)> compute)
        : compute_(std::move(compute)) {}

    /// Call each frame. Returns true once the result or error corresponds to `input`. Blocks for
    /// at most `timeout`.
    bool update(const Input& input, std::chrono::milliseconds timeout = {}) {
        collect_result();
        if (!task_ && requested_input_ != input) {
            requested_input_ = input;
            task_ = queue_.submit(
                [compute = compute_, input](const Progress&) { return compute(input); });
        }
        if (task_ && timeout.count() > 0 && task_->wait_for(timeout)) {
            collect_result();
        }
        return !task_ && requested_input_ == input;
    }

    /// The last completed result; null after an error.
    const std::optional<Output>& get_result() const { return result_; }
    const std::string& get_error() const { return error_; }

private:
    void collect_result() {
        if (!task_ || !task_->is_finished()) {
            return;
        }
        try {
            result_ = std::exchange(task_, std::nullopt).value().take_result();
            error_.clear();
        } catch (const std::exception& error) {
            result_.reset();
            error_ = error.what();
        }
    }

    std::function<Output(const Input&)> compute_;
    std::optional<Input> requested_input_;
    std::optional<Task<Output>> task_;
    std::optional<Output> result_;
    std::string error_;
    TaskQueue queue_;
};

} // namespace ecotone
