#pragma once

#include "render/patch_grid.hpp"
#include "tileset/shape.hpp"

namespace ecotone {

/// Near black for a light `color`, and white for a dark one.
constexpr Color get_contrasting_color(Color color) {
    return 3 * color.r + 6 * color.g + color.b > 900 ? Color::from_rgb(0x101114) : white;
}

/// Draws the outline of `shape`, in layer pixels, one target pixel thick. A point is a 3×3 dot.
void draw_outline(const Surface& surface, const Shape& shape, Color color);

} // namespace ecotone
