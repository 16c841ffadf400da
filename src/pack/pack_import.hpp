#pragma once

// Turns a pack, which is any set of images and directories, into tilesets.

#include "detect/sheet_import.hpp"
#include "pack/pack_files.hpp"
#include "pack/tileset_merge.hpp"

namespace ecotone {

struct PackSheet {
    SourceArt art;
    Detection detection{};
    /// The grid and color key to use if no terrain is taken. It has no blocks.
    SheetCandidate plain_candidate{};

    const SheetCandidate& get_best_candidate() const {
        return detection.candidates.empty() ? plain_candidate : detection.candidates.front();
    }

    std::string get_name() const;
};

struct Pack {
    /// Never empty.
    std::vector<PackSheet> sheets;
    std::vector<std::string> messages{};
};

enum class TerrainSearch { enabled, disabled };

/// Detects the grid and the terrains of each sheet.
Pack analyze_pack(PackArt pack_art, const SheetHints& hints = {},
                  TerrainSearch search = TerrainSearch::enabled, const Progress& progress = {});
/// Reads `paths` first.
Pack analyze_pack(std::span<const Path> paths, const Progress& progress = {});

struct PackSheetImport {
    /// One for each scheme among the blocks, or one without terrain. The first has the props.
    std::vector<Tileset> tilesets;
    std::vector<PlacedBlock> skipped_blocks{};
};

/// If `options` has a scheme or terrains, the result has one tileset.
PackSheetImport import_pack_sheet(const SourceArt& art, const SheetCandidate& candidate,
                                  const TilesetImportOptions& options = {});

/// Merges the tilesets of a pack's sheets, and names them `name`, `name`.2 and so on.
std::vector<Tileset> finish_pack_import(std::vector<Tileset> tilesets, const std::string& name);

/// The name for the tilesets of a pack: that of its only path, or of the directory of several.
std::string make_pack_name(std::span<const Path> paths);

/// Imports the best candidate of every sheet.
std::vector<Tileset> import_pack(std::span<const Path> paths, const Progress& progress = {});

/// Like `load_tileset_by_name`, but an image or a directory gives its first imported tileset.
TilesetPtr load_or_import_tileset(std::string_view name);

} // namespace ecotone
