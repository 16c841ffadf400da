#pragma once

#include "detect/detect.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

// RPG Maker VX, MV and MZ keep autotiles on sheets of 16 columns, at fixed positions: A1 has
// animated water and waterfalls, A2 ground, A3 roofs over walls, and A4 wall tops over walls.

inline constexpr std::string_view roof_layout_name = "rpgmaker-roof";
inline constexpr std::string_view waterfall_layout_name = "rpgmaker-waterfall";

/// Returns the blocks of a whole A1 to A4 sheet of any tile size, or nullopt if `image` is none or
/// contradicts `hints`. A block is the first frame of an animation, and excludes its wall.
std::optional<SheetCandidate> detect_rpg_maker_sheet(const Image& image, const SheetHints& hints);

/// If `blocks` are blocks of such a sheet, which is the first of `tileset`, sets the terrains, with
/// their animations and faces, and returns true.
bool import_rpg_maker_sheet(Tileset& tileset, std::span<const PlacedBlock> blocks);

} // namespace ecotone
