#pragma once

#include "generate/tileset/material.hpp"

/// The wall of a raised terrain. It starts in the terrain's border tiles and continues in its face.
namespace ecotone::generator::faces {

/// Wall textures, as tones of a ramp. Any two variants join seamlessly.
ScalarField make_rock_tones(const TileVariantSeeds& tile_variant);
ScalarField make_board_tones(const TileVariantSeeds& tile_variant);

/// Draws the wall around and below the terrain that `context.image` already contains.
void draw_rim(const TileDrawContext& context, const Contour& contour, const Material& material);

Image draw_face(const FaceDrawContext& context, const Material& material);

} // namespace ecotone::generator::faces
