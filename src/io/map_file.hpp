#pragma once

#include "io/file_io.hpp"
#include "map/map.hpp"

namespace ecotone {

class ImageCache;

inline constexpr std::string_view map_extension = ".ecomap";

/// Loading decodes no images and modifies no terrain. An unreadable tileset is replaced by a
/// placeholder (see `Tileset::load_error`). A terrain or sheet that its tileset lacks is kept as an
/// orphan. All users of an image file share one `LazyImage`, from `image_cache` if it is given.
Map parse_map(std::string_view text, const Path& file, ImageCache* image_cache = nullptr);
Map load_map(const Path& path, ImageCache* image_cache = nullptr);

/// Output is deterministic: equal maps give equal bytes. External tilesets are not written.
void stage_map(const Map& map, const Path& path, FileTransaction& transaction);
void save_map(const Map& map, const Path& path);

std::vector<std::string> list_example_maps();
Map load_example_map(std::string_view name);

/// Returns the absolute paths of all files that the map and its tilesets reference or were imported
/// from.
std::vector<std::string> get_referenced_files(const Map& map);

} // namespace ecotone
