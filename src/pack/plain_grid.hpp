#pragma once

#include "detect/detect.hpp"

namespace ecotone {

/// The likeliest grid of a sheet that has no terrain, from the period of its edges and gaps.
/// Whatever `hints` states is kept.
SheetGrid find_plain_grid(const Image& image, const SheetHints& hints = {});

} // namespace ecotone
