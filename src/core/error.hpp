#pragma once

#include <stdexcept>

namespace ecotone {

/// A user-facing error. The message is displayed verbatim, so it states the cause and, if one
/// exists, the remedy.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace ecotone
