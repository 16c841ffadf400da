#include "core/task_queue.hpp"

namespace ecotone {

void TaskQueue::push(Entry entry) {
    const std::scoped_lock lock(mutex_);
    if (mode_ == Mode::latest_only && !pending_.empty()) {
        pending_.back().control->stop_source.request_stop();
    }
    pending_.push_back(std::move(entry));
    if (!thread_.joinable()) {
        thread_ = std::jthread(std::bind_front(&TaskQueue::run_tasks, this));
    }
    condition_.notify_one();
}

void TaskQueue::run_tasks(const std::stop_token& stop_token) {
    const auto pop_entry = [&] {
        std::unique_lock lock(mutex_);
        std::optional<Entry> entry;
        if (condition_.wait(lock, stop_token, [this] { return !pending_.empty(); })) {
            entry = std::move(pending_.front());
            pending_.pop_front();
        }
        return entry;
    };
    // After a stop request the remaining tasks still run, and end with `Cancelled`.
    while (std::optional<Entry> entry = pop_entry()) {
        TaskControl& control = *entry->control;
        const std::stop_callback forward_stop(stop_token,
                                              [&] { control.stop_source.request_stop(); });
        entry->run(Progress([&](double fraction) { control.progress = fraction; },
                            control.stop_source.get_token()));
    }
}

} // namespace ecotone
