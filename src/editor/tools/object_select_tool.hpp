#pragma once

#include "editor/camera.hpp"
#include "editor/edit_state.hpp"

namespace ecotone {

/// The handle that turns the selected objects. Both positions are in map pixels.
struct RotationHandle {
    Vec position;
    Vec pivot;
};

/// `hit_tolerance` is in map pixels. Null for a single point, and for so many objects that their
/// bounds are too slow to compute in every frame.
std::optional<RotationHandle> find_rotation_handle(const EditState& state, const Camera& camera,
                                                   double hit_tolerance);

} // namespace ecotone
