#pragma once

#include "generate/tileset/material.hpp"

namespace ecotone::generator {

/// Draws a rounded mass of leaves that fills an image of `size`.
Image draw_crown(Size size, const ColorRamp& ramp, std::uint32_t seed);

/// The base of each tree is at the bottom center of its image.
Image draw_broadleaf(Size size, const ColorRamp& ramp, std::uint32_t seed);
Image draw_conifer(Size size, const ColorRamp& ramp, std::uint32_t seed);

/// Draws whole trees and their shadows wherever they fit inside the terrain.
void draw_forest(const TileDrawContext& context, const ColorRamp& ramp);

} // namespace ecotone::generator
