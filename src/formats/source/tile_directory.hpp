#pragma once

// A directory with one image file for each tile, packed into one sheet.

#include "formats/source/source_art.hpp"

namespace ecotone {

/// Sorts "tile2" before "tile10".
std::string make_natural_sort_key(std::string_view name);

/// The image files directly in `directory`, in natural order. Omits hidden files and generated
/// sheets.
std::vector<Path> list_image_files(const Path& directory);

struct TileFile {
    std::string name;
    Image image;
};

/// Assigns a cell to each of `tiles`, which have one size and are in natural order. Numbered files
/// come first, in rows of the length at which their art is most continuous. That restores the
/// sheet that they were cut from.
SheetSource arrange_tile_files(const Path& directory, std::span<const TileFile> tiles);

/// Reads the files of `source` into their cells, and appends the other files of its tile size. A
/// file that no longer exists keeps its cell, and its art from `previous_image`.
SourceArt pack_tile_directory(SheetSource source, const LazyImage& previous_image = {});

} // namespace ecotone
