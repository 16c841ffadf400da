#pragma once

#include "formats/image/image_terrain.hpp"
#include "io/paths.hpp"
#include "map/map.hpp"

namespace ecotone {

struct ImportOptions {
    /// Used for formats that specify no tileset. Null selects the default.
    TilesetPtr tileset{};
    ImageImportMode image_mode = ImageImportMode::colors;
};

struct MapImportResult {
    Map map{};
    /// User-facing messages, one sentence each, on what was changed or dropped.
    std::vector<std::string> messages{};
};

/// Creates a map from `points` and settles it.
MapImportResult import_points(TerrainGrid points, const TilesetPtr& tileset,
                              std::vector<std::string> messages = {});

/// Imports a map, choosing the format by the extension of `file`. Does not modify `file`.
MapImportResult import_map(const Path& file, const ImportOptions& options = {},
                           const Progress& progress = {});

} // namespace ecotone
