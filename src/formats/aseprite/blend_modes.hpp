#pragma once

#include "image/color.hpp"

namespace ecotone::aseprite {

/// In the order of the file format.
enum class BlendMode {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// The product of two fractions of 255, rounded.
constexpr int multiply_opacity(int a, int b) {
    return (a * b + 127) / 255;
}

/// Composites `source`, at `opacity` from 0 to 255, over `backdrop`. The modes are those of W3C
/// Compositing and Blending Level 1, and three arithmetic ones.
Color blend_pixel(Color backdrop, Color source, BlendMode mode, int opacity);

} // namespace ecotone::aseprite
