#pragma once

#include "core/progress.hpp"
#include "io/file_io.hpp"
#include "tileset/terrain_layer.hpp"

namespace ecotone {

/// Writes one line of terrain indices per row of points.
void write_terrain_csv(const TerrainLayer& layer, StagedFile& out, const Progress& progress);

/// Writes one line of keys per row of tiles, ignoring pins.
void write_keys_csv(const TerrainLayer& layer, StagedFile& out, const Progress& progress);

} // namespace ecotone
