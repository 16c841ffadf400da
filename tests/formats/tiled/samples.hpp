#pragma once

#include "formats/helpers.hpp"
#include "formats/tiled/read/import.hpp"
#include "support/test_paths.hpp"

namespace ecotone::test {

/// Temporary directory for Tiled files. It starts with sheet.png: 8x8 distinct, asymmetric tiles of
/// 8 pixels. The last tile is transparent.
class TiledDirectory : public TempDirectory {
public:
    TiledDirectory();

    Path write(const Path& name, std::string_view text) const;
    /// Writes map.tmx, a map of 8-pixel tiles that contains `body`.
    Path write_tmx(Size size, std::string_view body, std::string_view attributes = {}) const;
    /// Returns the error message from importing `file`.
    static std::string get_import_error(const Path& file);
};

/// Returns a tileset element for sheet.png, with first GID 1.
std::string make_tileset_xml(std::string_view body = {}, std::string_view attributes = {});
std::string make_csv_layer_xml(Size size, std::string_view cells, std::string_view attributes = {});

/// Compares the properties, layers and objects of a reimported map. Tiles are ignored, because
/// export renumbers them.
void check_equal_ignoring_tiles(const Map& actual, const Map& expected);

bool contains_substring(const std::vector<std::string>& messages, std::string_view substring);

/// Counts the pixels of `map` that differ from Tiled's rendering of `file` by more than `tolerance`
/// in any channel. Tiled outlines objects that have no image, so their layers are hidden in both
/// renderings.
std::int64_t count_tiled_pixel_mismatches(Map map, const Path& file, int tolerance = 0);

} // namespace ecotone::test
