#pragma once

#include "map/collision.hpp"

namespace ecotone {

/// Row-major tile index in a baked sheet.
using BakedTileIndex = int;

/// Consecutive frames. They wrap to further rows only if the first frame is in column 0.
struct BakedAnimation {
    BakedTileIndex first_frame_index = 0;
    std::vector<int> frame_durations_ms{};
};

/// Exported metadata of one tile.
struct BakedTileInfo {
    std::string class_name{};
    Properties properties{};
    /// Without passages, which an export applies.
    Colliders colliders{};
    BakedAnimation animation{};
    /// The terrain at its sides and corners, shared with its neighbors. Unset for a tile that a
    /// terrain brush must not use, such as a face or slope.
    std::optional<Pattern> terrain_pattern{};
    double weight = 1;
    /// True for terrain tiles and for tiles that the map uses.
    bool is_used = false;
};

/// Tile size, and the number of times each tile's edge pixels are repeated.
struct TileFormat {
    Size size{};
    int extrusion = 0;
};

/// An image of uniformly spaced tiles that an engine draws unmodified.
struct BakedSheet {
    using DrawFunction = std::function<Image()>;

    std::string name{};
    /// The part of the image's file name that says what it holds.
    std::string_view role{};
    TilesetPtr tileset{};
    /// Set for a terrain sheet.
    std::optional<Scheme> scheme{};
    /// The terrains of a terrain sheet that have tiles. Others are exported as "no terrain".
    std::vector<Terrain> terrains{};
    Properties properties{};
    SheetGrid grid{};
    /// `render` sets the height.
    Size grid_size{};
    Size image_size{};
    std::map<BakedTileIndex, BakedTileInfo> tiles{};
    /// Indexed by tile; null for an unused cell.
    std::vector<DrawFunction> draw_functions{};
    /// The results of `get_or_add_copy`, by original.
    std::multimap<BakedTileIndex, BakedTileIndex> copies{};
    /// File name of the image, in the export's directory.
    std::string file{};

    BakedTileIndex add_tile(DrawFunction draw);
    /// Returns the index of the first frame.
    BakedTileIndex add_frames(std::vector<DrawFunction> frames);
    /// A tile that looks like `original` and has only `colliders`, a part of its collision.
    BakedTileIndex get_or_add_copy(BakedTileIndex original, Colliders colliders);
    /// Call it once all tiles are added. The atlas that they came from must still exist.
    Image render();

    Point get_cell(BakedTileIndex tile_index) const {
        return {tile_index % grid_size.width, tile_index / grid_size.width};
    }
    /// Whether tiles must match their neighbor in `direction`.
    bool matches_direction(Direction direction) const {
        return direction >= north_east ? !ignores_corners(*scheme) : !has_corner_tiles(*scheme);
    }
    /// The index of `terrain` in `terrains`, or -1.
    int find_terrain_index(Terrain terrain) const {
        const auto it = std::ranges::find(terrains, terrain);
        return it == terrains.end() ? -1 : int(it - terrains.begin());
    }
};

/// Appends every pattern that the tileset has art for, so that tile indices are independent of the
/// map.
void add_drawn_patterns(Atlas& atlas);

/// Bakes the terrain tiles of `atlas` in id order, and fills `tile_indices` by tile id.
/// `stable_tile_count` determines the sheet's width.
BakedSheet bake_terrain_sheet(const TilesetPtr& tileset, Atlas& atlas, TileId stable_tile_count,
                              TileFormat format, std::map<TileId, BakedTileIndex>& tile_indices);

/// Bakes one of the tileset's sheets, keeping each tile in its original cell.
BakedSheet bake_stamp_sheet(const TilesetPtr& tileset, Atlas& atlas, int sheet_index,
                            TileFormat format);

/// Bakes each prop into the bottom-left corner of a cell sized for the largest prop.
BakedSheet bake_prop_sheet(const TilesetPtr& tileset, int extrusion);

} // namespace ecotone
