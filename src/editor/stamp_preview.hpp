#pragma once

#include "editor/edits/stamp.hpp"

namespace ecotone {

/// Renders `stamp` centered in an image of `size`, with the outlines of its shapes.
Image render_stamp_preview(const Stamp& stamp, Size size);

} // namespace ecotone
