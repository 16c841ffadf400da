#pragma once

#include "core/unique_names.hpp"
#include "formats/baked/baked_sheet.hpp"
#include "formats/map_format.hpp"
#include "map/tile_source.hpp"

namespace ecotone {

/// Location of a tile in the baked sheets.
struct BakedTileRef {
    int sheet_index = 0;
    BakedTileIndex tile_index = 0;
    Flips flips{};

    friend auto operator<=>(const BakedTileRef&, const BakedTileRef&) = default;
};

/// The PNG written for an image layer, in the export's directory.
struct BakedImage {
    std::string file{};
    Size size{};
};

/// A map prepared for game engines: all graphics are in uniform-grid sheets, which the constructor
/// writes to the export's directory. A tile's index depends only on the tileset, except for faces,
/// slopes, terrain combinations that have no art, and the copies with reduced collision that
/// replace the tiles under a passage; those are appended last.
class BakedMap {
public:
    BakedMap(const Map& map, const ExportContext& context);

    const Map& get_map() const { return map_; }
    const Path& get_output_path() const { return context_.path; }
    std::span<const BakedSheet> get_sheets() const { return sheets_; }

    /// For a terrain, path or tile layer: indexed by the tile ids in its rows, nullopt for an empty
    /// tile.
    std::span<const std::optional<BakedTileRef>> get_tile_refs(const Layer& layer) const;
    void for_each_row(const Layer& layer, const TileSource::RowVisitor& visitor);

    /// Returns nullopt if `object` has no image.
    std::optional<BakedTileRef> find_tile_ref(const Object& object, const Tileset& tileset) const;
    /// The rectangle that the object's tile covers, in layer pixels. A prop may be smaller than its
    /// tile.
    Shape get_tile_frame(const Object& object, const Tileset& tileset) const;
    /// What the passages above leave of the object's colliders, in layer pixels.
    Colliders get_object_colliders(const Object& object, const Tileset& tileset) const;
    /// The result's `file` is empty if `layer` has no image.
    const BakedImage& get_image(const Layer& layer) const { return images_.at(&layer); }

private:
    /// The tiles that the map uses from one atlas.
    struct AtlasUsage {
        TilesetPtr tileset;
        std::shared_ptr<Atlas> atlas;
        /// The atlas's tile count before the map was scanned; nullopt if only stamps use the atlas.
        std::optional<TileId> stable_tile_count{};
        std::vector<std::optional<BakedTileRef>> tile_refs{};
        std::map<SheetTile, std::optional<BakedTileRef>> object_tiles{};
        bool has_props = false;
        int props_sheet_index = 0;
    };

    std::size_t find_usage_index(const Tileset& tileset, Scheme scheme) const;
    AtlasUsage& get_or_add_usage(const TilesetPtr& tileset, Scheme scheme);
    void scan_layer(const Layer& layer);
    void add_terrain_sheet(AtlasUsage& usage);
    void add_stamp_sheets(AtlasUsage& usage);
    int add_sheet(BakedSheet sheet);
    void add_image(const Layer& layer, const ImageLayer& content);

    void apply_passages(std::span<const ResolvedLayer> layers);
    void reduce_layer_tiles(const ResolvedLayer& resolved, std::span<const Polygon> passages);
    void reduce_object_tiles(const ResolvedLayer& resolved, std::span<const Polygon> passages);
    /// `frame` and `passages` are in map pixels. Returns nullopt if no passage cuts the tile's
    /// colliders.
    std::optional<BakedTileRef> reduce_tile(BakedTileRef tile_ref, const Shape& frame,
                                            std::vector<Polygon> passages);

    const Map& map_;
    const ExportContext& context_;
    std::int64_t processed_row_count_ = 0;
    std::int64_t total_row_count_ = 0;
    std::shared_ptr<AtlasCache> atlases_ = std::make_shared<AtlasCache>();
    std::vector<AtlasUsage> usages_;
    std::vector<BakedSheet> sheets_;
    std::map<const Layer*, BakedImage> images_;
    UniqueNameGenerator sheet_names_;
    /// By layer and row: a column, and the index of its tile in `get_tile_refs`.
    std::map<const Layer*, std::map<int, std::vector<std::pair<int, TileId>>>> reduced_cells_;
    std::map<ObjectId, BakedTileRef> reduced_objects_;
};

} // namespace ecotone
