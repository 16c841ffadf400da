#pragma once

#include "detect/detect.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

struct TilesetImportOptions {
    std::string name = "tileset";
    /// Names and juniors, as returned by `parse_terrain_list`. If empty, juniors are inferred from
    /// the pixels and terrains are named by material.
    std::vector<TerrainDefinition> terrains{};
    /// Defaults to the scheme that covers the most block area.
    std::optional<Scheme> scheme{};
};

struct SheetImportResult {
    Tileset tileset;
    /// Blocks of another scheme, and blocks beyond the last named terrain.
    std::vector<PlacedBlock> skipped_blocks{};
};

/// Assigns a terrain to each block, and detects the background, terrain colors and border insets.
/// Throws if there are no blocks, a block exceeds the sheet, or there are more terrains than blocks
/// for them.
SheetImportResult import_sheet(const LazyImage& image, const SheetCandidate& candidate,
                               const TilesetImportOptions& options = {});

/// Schemes that at least one block supports, the default first.
std::vector<Scheme> get_supported_schemes(const SheetCandidate& candidate);

} // namespace ecotone
