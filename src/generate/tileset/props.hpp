#pragma once

#include "tileset/tileset.hpp"

namespace ecotone::generator {

/// A prop and its image, before it is packed into a sheet.
struct DrawnProp {
    Prop prop;
    Image image;
};

enum class Perspective { top_down, side_view };

/// Draws all props, scaled for tiles of `tile_side` pixels.
std::vector<DrawnProp> draw_props(Perspective perspective, int tile_side, std::uint32_t seed);

} // namespace ecotone::generator
