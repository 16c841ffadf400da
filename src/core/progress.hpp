#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace ecotone {

/// Thrown by a cancelled operation, which leaves all maps and files unchanged.
struct Cancelled : std::exception {};

/// Reports a long operation's progress, from 0 to 1, on the thread that started it, and tells it
/// when to stop.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<void(double)> listener, std::stop_token stop_token = {})
        : listener_(std::move(listener)), stop_token_(std::move(stop_token)) {}

    const std::stop_token& get_stop_token() const { return stop_token_; }

    void throw_if_cancelled() const {
        if (stop_token_.stop_requested()) {
            throw Cancelled();
        }
    }

    /// Also a cancellation point.
    void report(double completed, double total = 1) const {
        throw_if_cancelled();
        if (listener_) {
            listener_(completed / total);
        }
    }

    /// A reporter that maps a subtask's 0 to 1 onto [`start`, `end`] of this one.
    Progress make_subrange(double start, double end) const {
        return Progress([parent = *this, start,
                         end](double fraction) { parent.report(start + fraction * (end - start)); },
                        stop_token_);
    }

private:
    std::function<void(double)> listener_;
    std::stop_token stop_token_;
};

} // namespace ecotone
