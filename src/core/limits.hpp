#pragma once

#include <cstdint>

/// Supported limits. File readers check them before allocating.
namespace ecotone::limits {

inline constexpr int max_map_side = 16'384;
inline constexpr int max_terrain_count = 255;
inline constexpr int max_base_n_terrain_count = 8;
/// The face heights of a terrain and all its juniors, in tiles.
inline constexpr int max_elevation = 64;
inline constexpr int max_layer_count = 1'024;
/// Of a layer or an object.
inline constexpr int max_id = 2'000'000'000;
inline constexpr int min_tile_size = 4;
inline constexpr int max_tile_size = 256;
inline constexpr int max_brush_size = 256;
inline constexpr int max_sheet_count = 4'096;
inline constexpr int max_sheet_side = 65'535;
inline constexpr std::int64_t max_sheet_pixels = std::int64_t{1} << 27;
/// Per animation.
inline constexpr int max_frame_count = 256;
inline constexpr int max_frame_duration_ms = 3'600'000;
inline constexpr int max_nesting_depth = 64;
inline constexpr std::int64_t max_file_bytes = std::int64_t{1} << 31;
/// Memory used by a loaded map's layers. Uniform chunks count as zero.
inline constexpr std::int64_t max_map_bytes = std::int64_t{1} << 33;

} // namespace ecotone::limits
