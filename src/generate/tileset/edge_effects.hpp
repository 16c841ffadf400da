#pragma once

#include "generate/tileset/material.hpp"

/// Effects drawn along a terrain's border. The light source is in the northwest.
namespace ecotone::generator::edge_effects {

/// A slope that darkens toward the border.
void draw_beach(const TileDrawContext& context, const ColorRamp& ramp);
/// A slightly sunken edge, with speckles outside the border.
void draw_worn(const TileDrawContext& context, const ColorRamp& ramp);
/// Grass blades over a low dirt bank.
void draw_turf(const TileDrawContext& context, const ColorRamp& ramp);
/// A low step with a highlighted edge.
void draw_raised(const TileDrawContext& context, const ColorRamp& ramp);
/// A high step with a rock face.
void draw_cliff(const TileDrawContext& context, const ColorRamp& ramp);
/// A liquid below the level of its banks.
void draw_pool(const TileDrawContext& context, const ColorRamp& ramp);
/// Shade under trees that fades out toward the border.
void draw_thicket(const TileDrawContext& context, const ColorRamp& ramp);
/// Side-view rock with grass on top.
void draw_ledge(const TileDrawContext& context, const ColorRamp& ramp);

/// Shallows and foam around a terrain that lies over water.
void draw_surf(const TileDrawContext& context, const ColorRamp& ramp);
/// A bright line around a terrain that lies over lava.
void draw_glow(const TileDrawContext& context, const ColorRamp& ramp);

} // namespace ecotone::generator::edge_effects
