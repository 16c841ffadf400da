#pragma once

#include "generate/tileset/pixel_art.hpp"

/// Fixed-size sprites for 32-pixel tiles. The base of each is on the bottom row of its image.
namespace ecotone::generator::buildings {

Image draw_hut();
Image draw_house();
Image draw_tower();
Image draw_castle();
Image draw_windmill();
Image draw_well();
/// Oriented west to east.
Image draw_bridge();
Image draw_ship();
Image draw_flag(const ColorRamp& ramp);

} // namespace ecotone::generator::buildings
