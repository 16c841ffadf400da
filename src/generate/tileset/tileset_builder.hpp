#pragma once

#include "generate/tileset/generate_tileset.hpp"

namespace ecotone::generator {

/// Lays out and draws the tileset of `options`, which must be validated.
Tileset build_tileset(const TilesetOptions& options);

} // namespace ecotone::generator
