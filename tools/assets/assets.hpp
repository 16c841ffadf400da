#pragma once

// Generates the files in assets/ and docs/pictures/. `./dev assets` writes them.

#include "io/file_io.hpp"
#include "map/map.hpp"

namespace ecotone::assets {

/// Freshly generated built-in tilesets, independent of those embedded in the executable.
struct BuiltInTilesets {
    TilesetPtr meadow;
    TilesetPtr meadow_dual;
    TilesetPtr meadow_paths;
    TilesetPtr stone;
    TilesetPtr stone_backdrop;

    std::vector<TilesetPtr> get_all() const {
        return {meadow, meadow_dual, meadow_paths, stone, stone_backdrop};
    }
};

BuiltInTilesets draw_tilesets();

/// `land_tileset` is `meadow` or `meadow_dual`.
Map make_island_example(const BuiltInTilesets& tilesets, const TilesetPtr& land_tileset);
Map make_cavern_example(const BuiltInTilesets& tilesets);
Map make_platforms_example(const BuiltInTilesets& tilesets);

/// Keyed by file name, without the extension.
std::map<std::string, Image> draw_manual_images(const BuiltInTilesets& tilesets);

/// Stages every generated file at its path under the repository `root`.
void stage_assets(const Path& root, FileTransaction& transaction);

} // namespace ecotone::assets
