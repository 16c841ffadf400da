#pragma once

#include "generate/tileset/material.hpp"

/// The tiles of openings, which are drawn over a face and its rim.
namespace ecotone::generator::openings {

Image draw_stairs(const FaceDrawContext& context, const Material& material);
/// An arch in the bottom row of the face. Its other rows are transparent.
Image draw_doorway(const FaceDrawContext& context, const Material& material);
Image draw_waterfall(const FaceDrawContext& context, const Material& material);
Image draw_ladder(const FaceDrawContext& context, const Material& material);

} // namespace ecotone::generator::openings
