#pragma once

#include "image/image.hpp"

#include <string_view>

namespace ecotone {

// Guesses what art depicts, from its color and texture.

/// What a surface of `color` most likely is: "grass", "water", "sand", "dirt", "stone", "snow",
/// "ice", "lava", "gold" or "clay". Empty for a color that no common material has.
std::string_view guess_material(Color color);

/// Also tells "wood", "brick", "paving" and "rock" by the texture of `fill`, whose color is
/// `color`.
std::string_view guess_material(Color color, const Image& fill);

/// True for "water" and "lava".
bool is_liquid(std::string_view material);

/// For example "green" or "brown".
std::string_view get_color_name(Color color);

/// From 0 to 255.
int compute_luminance(Color color);

/// The mean difference in luminance between adjacent pixels, as if `fill` were 16 pixels wide.
double measure_roughness(const Image& fill);

} // namespace ecotone
