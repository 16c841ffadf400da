#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

namespace ecotone {

/// Undo history stored as a list of states, which is cheap for copy-on-write values.
/// `count_unshared_bytes(a, b)` must return the size of the storage that two states do not share.
template <class State>
class History {
public:
    struct Step {
        std::string name;
        State state;
        std::size_t byte_count = 0;
    };

    static constexpr std::size_t default_memory_budget = std::size_t{512} << 20;

    explicit History(State initial_state, std::size_t memory_budget = default_memory_budget)
        : steps_{{"", std::move(initial_state)}}, memory_budget_(memory_budget) {}

    const State& get_current() const { return steps_[position_].state; }
    /// The first step is the oldest reachable state and has an empty name.
    const std::deque<Step>& get_steps() const { return steps_; }
    std::size_t get_position() const { return position_; }
    bool can_undo() const { return position_ > 0; }
    bool can_redo() const { return position_ + 1 < steps_.size(); }

    std::size_t get_byte_count() const { return total_bytes_; }

    void set_position(std::size_t position) { position_ = std::min(position, steps_.size() - 1); }

    /// Replaces the current state without adding a step.
    void replace_current(State state) { steps_[position_].state = std::move(state); }

    /// Discards the redo steps, and the oldest steps while the memory budget is exceeded.
    void push_step(std::string name, State state) {
        clear_redo();
        const std::size_t byte_count = count_unshared_bytes(get_current(), state);
        steps_.push_back({std::move(name), std::move(state), byte_count});
        total_bytes_ += byte_count;
        while (total_bytes_ > memory_budget_ && steps_.size() > 2) {
            steps_.pop_front();
            total_bytes_ -= std::exchange(steps_.front().byte_count, 0);
            steps_.front().name.clear();
        }
        position_ = steps_.size() - 1;
    }

    void clear_redo() {
        for (; can_redo(); steps_.pop_back()) {
            total_bytes_ -= steps_.back().byte_count;
        }
    }

private:
    std::deque<Step> steps_;
    std::size_t position_ = 0;
    std::size_t memory_budget_;
    std::size_t total_bytes_ = 0;
};

} // namespace ecotone
