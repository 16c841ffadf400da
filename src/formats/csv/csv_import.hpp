#pragma once

#include "core/progress.hpp"
#include "terrain/field.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

struct CsvTerrain {
    /// As parsed: not settled, so possibly illegal.
    TerrainGrid points;
    std::vector<std::string> messages;
};

/// Parses one line of terrain names or indices per row of points. Accepts any common separator,
/// title rows, blank rows and blank margins.
CsvTerrain parse_terrain_csv(std::string_view text, const Tileset& tileset,
                             const Progress& progress = {});

} // namespace ecotone
