#pragma once

#include "generate/tileset/pixel_art.hpp"

/// Scenery sprites. Those without a `size` parameter are sized for 32-pixel tiles.
namespace ecotone::generator::scenery {

Image draw_rock(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_mountain(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_berry_bush(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_wheat(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_cabbages(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_reeds();
Image draw_stump();
Image draw_sheep();

// Side-view sprites.
Image draw_crystals(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_stalagmites(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_stalactites(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_vines(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_mushrooms();
Image draw_torch();
Image draw_chest();
Image draw_coin();
Image draw_ladder();
Image draw_door();

// Side-view backgrounds.
Image draw_cloud(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_distant_peaks(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_distant_hill(Size size, const ColorRamp& ramp, std::uint32_t seed);

} // namespace ecotone::generator::scenery
