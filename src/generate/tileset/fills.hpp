#pragma once

#include "generate/tileset/pixel_art.hpp"

/// Opaque fill tiles. Any two variants of one fill join seamlessly.
namespace ecotone::generator::fills {

Image draw_water(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_lava(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_sand(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_dirt(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_snow(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_grass(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_undergrowth(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_stone(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_dark_stone(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_boards(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);
Image draw_plain(const TileVariantSeeds& tile_variant, const ColorRamp& ramp);

} // namespace ecotone::generator::fills
