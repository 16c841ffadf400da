#pragma once

#include <algorithm>
#include <concepts>

namespace ecotone {

/// Rises from 0 at `t` = 0 to `height` at `t` = 1, with zero slope at both ends. The order of the
/// multiplications is fixed: seeds must keep their results.
template <std::floating_point Real>
constexpr Real smoothstep(Real t, Real height = 1) {
    t = std::clamp<Real>(t, 0, 1);
    return height * t * t * (3 - 2 * t);
}

} // namespace ecotone
