#pragma once

#include "formats/image/image_file.hpp"
#include "formats/tiled/read/element.hpp"
#include "formats/tiled/read/source.hpp"

namespace ecotone::tiled {

/// Also reads the map's tilesets, templates and images.
SourceMap read_map(const Element& map, Diagnostics& diagnostics, const Progress& progress);

/// Resolves external references. An unreadable file or image sets `load_error`.
SourceTileset read_tileset(const Element& tileset, ImageFileCache& images,
                           Diagnostics& diagnostics);

/// `root` is the root element of a tileset file. Throws if any dependency is unreadable.
SourceTileset read_external_tileset(const Element& root, Diagnostics& diagnostics);

/// Supports every Tiled version, including the terrain types from before 1.5.
std::vector<WangSet> read_wang_sets(const Element& tileset, Diagnostics& diagnostics);

} // namespace ecotone::tiled
