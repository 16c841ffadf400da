#pragma once

#include "formats/source/source_art.hpp"
#include "tileset/tileset.hpp"

#include <set>

namespace ecotone {

/// The cells of the first sheet that the terrains of `tileset` use.
std::set<Point> find_terrain_cells(const Tileset& tileset);

/// Adds a prop for each sprite in the first sheet, which holds `art`, outside `excluded_cells` and
/// the existing props. A sprite that has a file of its own is named after it, and any other by its
/// shape and color. Equal sprites give one prop.
void extract_props(Tileset& tileset, const SourceArt& art, const std::set<Point>& excluded_cells);

} // namespace ecotone
