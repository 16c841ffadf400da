#pragma once

#include "io/file_io.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

class ImageCache;

inline constexpr std::string_view tileset_extension = ".ecotiles";
inline constexpr std::string_view default_tileset = "meadow";
/// The road and fence tileset that matches `default_tileset`.
inline constexpr std::string_view default_path_tileset = "meadow-paths";

/// None of these functions decodes images. All sheets of an image file share one `LazyImage`, from
/// `image_cache` if it is given.
Tileset parse_tileset(std::string_view text, const Path& file, ImageCache* image_cache = nullptr);
TilesetPtr load_tileset(const Path& path, ImageCache* image_cache = nullptr);
TilesetPtr load_tileset(const ResourceLocation& location, ImageCache* image_cache = nullptr);
/// `name` is a user-supplied built-in name or file path.
TilesetPtr load_tileset_by_name(std::string_view name);

std::vector<std::string> list_built_in_tilesets();

/// For a generated tileset that will replace the file at `path`. A sheet that has the same tile
/// arrangement as one in that file takes its id, so that maps keep their pins.
Tileset inherit_sheet_ids(Tileset tileset, const Path& path);

/// Sheets that have no file yet are written as sidecars of `path`.
void stage_tileset(const Tileset& tileset, const Path& path, FileTransaction& transaction);

/// Returns the absolute paths of the tileset's file, its sheets and its import source.
std::vector<std::string> get_referenced_files(const Tileset& tileset);

} // namespace ecotone
