#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace ecotone {

/// A message that the user must dismiss before continuing.
struct MessageReport {
    std::string title;
    std::vector<std::string> lines;
};

/// Messages for the user. The UI removes them when it displays them.
struct MessageQueue {
    /// One line that needs no response.
    std::optional<std::string> notice;
    std::deque<MessageReport> reports;
};

} // namespace ecotone
