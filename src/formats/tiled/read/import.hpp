#pragma once

#include "formats/import.hpp"

namespace ecotone::tiled {

inline constexpr auto tileset_extensions = std::to_array<std::string_view>({".tsx", ".tsj"});

/// Imports a map that renders as it does in Tiled. Its tilesets are embedded and reference the same
/// image files. Layers drawn with a Wang set become terrain layers.
MapImportResult import_map(const Path& file, const Progress& progress = {});

struct TilesetImportResult {
    /// One per terrain group of each Wang set; with no Wang set, one tileset without terrains.
    std::vector<Tileset> tilesets{};
    std::vector<std::string> messages{};
};

/// True for .json too, although such a file may be a map.
bool has_tileset_extension(const Path& file);

TilesetImportResult import_tilesets(const Path& file);

} // namespace ecotone::tiled
