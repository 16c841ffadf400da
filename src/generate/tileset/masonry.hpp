#pragma once

#include "generate/tileset/pixel_art.hpp"

/// Building parts. Each fills an image of the given size.
namespace ecotone::generator::masonry {

Image draw_wall(Size size, const ColorRamp& ramp);
/// A wall with battlements and a walkway behind them.
Image draw_rampart(Size size);
/// A cylindrical wall. `taper` is the fraction of its width that is lost at the top.
Image draw_round_wall(Size size, const ColorRamp& ramp, double taper = 0);
/// The open top of a round tower.
Image draw_battlements(int width);
Image draw_cone(Size size, const ColorRamp& ramp);
/// Plaster on a stone base. `post_positions` are x coordinates in pixels.
Image draw_timbered_wall(Size size, std::initializer_list<int> post_positions);
Image draw_arched_door(Size size);
Image draw_window();
Image draw_arrow_slit();
Image draw_chimney();

} // namespace ecotone::generator::masonry
