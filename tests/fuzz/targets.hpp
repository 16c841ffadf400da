#pragma once

#include "fuzz/round_trip.hpp"

#include <span>
#include <string_view>

namespace ecotone::fuzz {

/// Passes arbitrary bytes to a parser, then renders, edits and saves whatever it accepts. Rejecting
/// the input is valid; any exception from `run` is a bug. Seed inputs are in inputs/NAME.
struct Target {
    std::string_view name;
    Outcome (*run)(std::string_view bytes);
};

std::span<const Target> get_targets();

} // namespace ecotone::fuzz
