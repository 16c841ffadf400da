#pragma once

#include "core/progress.hpp"
#include "terrain/field.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

enum class ImageImportMode {
    /// Each pixel maps to the terrain with the nearest color.
    colors,
    /// The luma range of the image is divided into equal bands, junior terrain first.
    heights,
};

/// Produces one point per pixel; transparent pixels become terrain 0. The result is not settled.
/// For another size, resize `image` first.
TerrainGrid convert_image_to_terrain(const Image& image, const Tileset& tileset,
                                     ImageImportMode mode, const Progress& progress = {});

} // namespace ecotone
