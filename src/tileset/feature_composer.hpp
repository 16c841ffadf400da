#pragma once

#include "tileset/composer.hpp"

namespace ecotone {

/// The variants of `plain_tile` with `features` drawn in; at least one. Missing art is assembled.
Variants compose_features(TileComposer& composer, const Variant& plain_tile,
                          const CellFeatures& features);

/// The variants of one face tile, without a background. Empty only for a `rim` that has no art.
Variants compose_face_part(TileComposer& composer, FacePart part);

/// The variants of one tile of the slope terrain `terrain`, without a background. Empty for a
/// backing tile if the slope has art and its backing has none; the plain tile then stays.
Variants compose_slope(TileComposer& composer, Terrain terrain, SlopeShape shape);

} // namespace ecotone
