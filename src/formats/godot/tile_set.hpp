#pragma once

#include "formats/baked/baked_map.hpp"
#include "formats/godot/scene_text.hpp"

namespace ecotone::godot {

inline constexpr std::string_view tile_set_reference = "SubResource(\"tiles\")";

/// A body collides only with layer 1 by default, so it passes through ladders.
inline constexpr std::string_view ladder_collision_layer = "2";

/// Returns the atlas source sections, then the one TileSet that all layers share. A source's id is
/// its sheet index.
std::vector<Section> build_tile_set_sections(const BakedMap& baked);

/// Returns a tile's atlas coordinates in the TileSet; for an animated tile, those of its first
/// frame.
Point get_atlas_cell(const BakedSheet& sheet, BakedTileIndex tile_index);

} // namespace ecotone::godot
