#pragma once

#include "core/progress.hpp"
#include "formats/source/source_art.hpp"

namespace ecotone {

/// True for an image file or a directory.
bool is_pack_path(const Path& path);

struct PackArt {
    /// Never empty.
    std::vector<SourceArt> arts;
    /// For the user: one line for each file that was skipped.
    std::vector<std::string> messages{};
};

/// Reads image files, and directories with their subdirectories. Files of one directory that are
/// single tiles, of `tile_size` if it is given, become one sheet. Throws if nothing is readable.
PackArt load_pack_art(std::span<const Path> paths, std::optional<Size> tile_size = {},
                      const Progress& progress = {});

} // namespace ecotone
