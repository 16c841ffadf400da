#pragma once

#include "core/progress.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

namespace ecotone {

/// The state that a task shares with its handle.
struct TaskControl {
    std::stop_source stop_source;
    std::atomic<double> progress = 0;
};

/// Handle to work submitted to a `TaskQueue`. Destroying it neither cancels nor waits for the work.
template <class Result>
class Task {
public:
    Task(std::shared_ptr<TaskControl> control, std::future<Result> result)
        : control_(std::move(control)), result_(std::move(result)) {}

    double get_progress() const { return control_->progress; }
    bool is_cancelled() const { return control_->stop_source.stop_requested(); }
    /// Takes effect at the work's next cancellation point. Pending work never starts.
    void cancel() { control_->stop_source.request_stop(); }

    /// Returns true if the work ended within `timeout`.
    bool wait_for(std::chrono::microseconds timeout) const {
        return result_.wait_for(timeout) == std::future_status::ready;
    }
    bool is_finished() const { return wait_for({}); }
    /// Blocks until the work ends, and rethrows its exception, which may be `Cancelled`.
    Result take_result() && { return result_.get(); }

private:
    std::shared_ptr<TaskControl> control_;
    std::future<Result> result_;
};

/// Runs tasks one at a time on a background thread, which starts with the first task. The
/// destructor cancels all tasks, and waits for the running one.
class TaskQueue {
public:
    enum class Mode {
        fifo,
        /// A new task cancels those that have not started. For previews and backups.
        latest_only,
    };

    explicit TaskQueue(Mode mode = Mode::fifo) : mode_(mode) {}

    /// Queues a call of `work(const Progress&)`.
    template <class Work, class Result = std::invoke_result_t<Work&, const Progress&>>
    Task<Result> submit(Work work) {
        auto control = std::make_shared<TaskControl>();
        std::packaged_task<Result(const Progress&)> task(
            [work = std::move(work)](const Progress& progress) mutable {
                progress.throw_if_cancelled();
                // The local copy frees what `work` captured on this thread, and before the result
                // is ready.
                return auto(std::move(work))(progress);
            });
        Task<Result> handle(control, task.get_future());
        push({std::move(control), std::move(task)});
        return handle;
    }

    /// Destroys `value`, which may be slow to free, on the queue's thread.
    template <class Value>
    void release_in_background(Value value) {
        push({std::make_shared<TaskControl>(), [value = std::move(value)](const Progress&) {}});
    }

private:
    struct Entry {
        std::shared_ptr<TaskControl> control;
        std::move_only_function<void(const Progress&)> run;
    };

    void push(Entry entry);
    void run_tasks(const std::stop_token& stop_token);

    Mode mode_;
    std::mutex mutex_;
    std::condition_variable_any condition_;
    std::deque<Entry> pending_;
    std::jthread thread_;
};

} // namespace ecotone
