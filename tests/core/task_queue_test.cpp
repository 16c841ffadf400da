#include "core/copy_on_write.hpp"
#include "core/task_queue.hpp"

#include <doctest/doctest.h>

#include <latch>
#include <numeric>

using namespace ecotone;

namespace {

/// Submits a task that runs until it is cancelled, and waits for it to start.
Task<void> start_endless_task(TaskQueue& queue) {
    const auto started = std::make_shared<std::latch>(1);
    Task task = queue.submit([started](const Progress& progress) {
        progress.report(0.5);
        for (started->count_down();; std::this_thread::yield()) {
            progress.throw_if_cancelled();
        }
    });
    started->wait();
    return task;
}

} // namespace

TEST_CASE("tasks run in order, and return their result or exception") {
    std::vector<int> order;
    TaskQueue queue;
    Task first = queue.submit([&](const Progress&) { order.push_back(1); });
    Task failing = queue.submit([](const Progress&) { throw std::range_error("failed"); });
    Task last = queue.submit([&](const Progress&) { return order.emplace_back(2); });
    CHECK(std::move(last).take_result() == 2);
    CHECK(first.is_finished());
    CHECK(order == std::vector{1, 2});
    CHECK_THROWS_AS(std::move(failing).take_result(), std::range_error);
}

TEST_CASE("in latest-only mode a new task cancels the pending tasks, but not the running one") {
    TaskQueue queue(TaskQueue::Mode::latest_only);
    Task running = start_endless_task(queue);
    Task superseded = queue.submit([](const Progress&) { return 1; });
    Task latest = queue.submit([](const Progress&) { return 2; });
    CHECK(running.get_progress() == 0.5);
    CHECK_FALSE(running.is_cancelled());
    running.cancel();
    CHECK_THROWS_AS(std::move(superseded).take_result(), Cancelled);
    CHECK(std::move(latest).take_result() == 2);
}

TEST_CASE("destroying a queue cancels its running and pending tasks") {
    auto queue = std::make_unique<TaskQueue>();
    Task running = start_endless_task(*queue);
    Task pending = queue->submit([](const Progress&) {});
    queue.reset();
    CHECK_THROWS_AS(std::move(running).take_result(), Cancelled);
    CHECK_THROWS_AS(std::move(pending).take_result(), Cancelled);
}

TEST_CASE("a CopyOnWrite value is modified in place only after other threads have read it") {
    // `is_unique` is the only synchronization here, which ThreadSanitizer checks.
    CopyOnWrite<std::vector<int>> values(std::vector(100, 1));
    int sum = 0;
    std::jthread reader([copy = values, &sum] mutable {
        const CopyOnWrite local_copy = std::move(copy);
        sum = std::reduce(local_copy->begin(), local_copy->end());
    });
    while (!values.is_unique()) {
        std::this_thread::yield();
    }
    std::ranges::fill(values.get_mutable(), 2);
    reader.join();
    CHECK(sum == 100);
}
