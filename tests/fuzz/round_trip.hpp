#pragma once

#include "io/paths.hpp"
#include "map/map.hpp"

namespace ecotone::fuzz {

/// How far an input got, in increasing order.
enum class Outcome {
    rejected,
    /// Saved and loaded, but its art is unreadable, so no pixels were compared.
    unrendered,
    verified,
};

/// Renders, paints and saves the map in `directory`. Throws if the saved file fails to load,
/// renders differently or has other layers or objects.
Outcome verify_round_trip(Map map, const Path& directory);
Outcome verify_round_trip(const Tileset& tileset, const Path& directory);

/// Calls `function`. Returns false if it throws an Error, which means that it rejected its input.
template <class Function>
bool try_run(Function function) {
    try {
        function();
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace ecotone::fuzz
