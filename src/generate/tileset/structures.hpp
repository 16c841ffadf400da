#pragma once

#include "generate/tileset/material.hpp"

/// Structures that connect to their neighbors according to the side bits of `key`.
namespace ecotone::generator::fixtures {

/// Posts and rails, seen from above.
Image draw_fence(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                 const EdgeStyle& style, Key key);
/// A side-view platform, with a pole if there is another platform below it.
Image draw_plank(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                 const EdgeStyle& style, Key key);
/// A side-view ladder. Its top carries a platform to its neighbors on either side.
Image draw_ladder(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                  const EdgeStyle& style, Key key);
/// A deck with railings, seen from above.
Image draw_bridge(const TileVariantSeeds& tile_variant, const ColorRamp& ramp,
                  const EdgeStyle& style, Key key);

} // namespace ecotone::generator::fixtures
