#pragma once

#include "detect/detect.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

/// True if two images of equal size have the same colors in about the same places, as the frames
/// of an animation and the variants of a terrain have.
bool show_same_art(const Image& first, const Image& second);

/// The cells of the sheet that `block` takes art from.
std::vector<Point> get_art_cells(const PlacedBlock& block);

/// Animates each of `cells`. Its frames are at `frame_offsets` from it.
void set_animation(Sheet& sheet, std::span<const Point> cells, std::span<const Point> frame_offsets,
                   int frame_duration_ms);

/// Animates each of `blocks` that `sheet` repeats at a regular step, with changes only in water or
/// lava. In a strip of RPG Maker XP or WOLF RPG blocks, any change counts. Returns the blocks that
/// are not later frames.
std::vector<PlacedBlock> extract_animations(Sheet& sheet, std::span<const PlacedBlock> blocks);

/// Animates the fill tiles that have as many frames beside them as some block of their sheet has:
/// the open water next to an animated shore.
void animate_fills(Tileset& tileset);

} // namespace ecotone
