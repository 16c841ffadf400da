#pragma once

#include "core/flips.hpp"

namespace ecotone {

/// An orientation for engines whose objects have no diagonal flip: axis flips, then an optional
/// rotation by 90 degrees clockwise.
struct RotatedFlips {
    Flips flips;
    bool is_rotated = false;

    static constexpr RotatedFlips from_flips(Flips flips) {
        return {flips.diagonal ? flips.compose_with(Flips::make_rotation_90().get_inverse())
                               : flips,
                flips.diagonal};
    }
};

} // namespace ecotone
