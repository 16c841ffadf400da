#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

/// The bounds of the pixels that are not fully transparent.
Rect find_opaque_bounds(const Image& image);

/// Returns an unnamed prop for `region`, whose pixels are `art`. Its footprint is as wide as the
/// lowest quarter of the art, such as a tree's trunk, and its anchor is at the bottom center of
/// that.
Prop make_prop(const Image& art, Rect region, int sheet_index);

} // namespace ecotone
