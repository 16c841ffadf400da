#pragma once

// Parsed contents of a Tiled file, independent of its format and version.

#include "core/progress.hpp"
#include "formats/tiled/gid.hpp"
#include "map/map.hpp"

#include <set>

namespace ecotone::tiled {

/// Deduplicated messages, one sentence each, on what the import dropped or changed.
class Diagnostics {
public:
    void add(std::string message);
    std::vector<std::string> take_messages() && { return std::move(messages_); }

private:
    std::vector<std::string> messages_;
    std::set<std::string> seen_messages_;
};

struct WangSet {
    enum class Type { corner, edge, mixed };

    std::string name{};
    Type type = Type::mixed;
    /// Indexed by Wang color. Index 0 is "no terrain".
    std::vector<TerrainDefinition> colors{{.name = "empty", .color = {}}};
    /// By tile id, the color in each direction. `center` is unused.
    std::map<int, Pattern> tiles{};
    Properties properties{};
};

struct SourceTileset {
    Gid first_gid = 1;
    std::string name{};
    /// Absolute path; empty for an embedded tileset.
    std::string file{};
    /// The error from reading its file or image. Fatal only if one of its tiles is used.
    std::string load_error{};

    Size tile_size{};
    /// One sheet, or one per tile for an image collection.
    std::vector<Sheet> sheets{};
    /// Only for an image collection.
    std::map<int, int> sheet_index_by_tile_id{};

    /// Drawing offset of its tiles, in pixels.
    Vec offset{};
    /// Origin of a tile object, as a fraction of its size.
    Vec anchor{0, 1};
    bool is_drawn_at_grid_size = false;
    bool preserves_aspect_ratio = false;
    Transforms transforms{};
    std::vector<WangSet> wang_sets{};

    /// Returns an unset tile if `id` does not exist. The sheet index refers to `sheets`.
    SheetTile find_tile(int id) const;
};

/// The cells of a tile layer, palette-indexed so that each distinct gid is resolved once.
struct LayerCells {
    using PaletteIndex = std::uint32_t;

    /// Position of the grid's top-left cell in Tiled's coordinates.
    Point origin{};
    /// Indices into `palette`.
    Grid<PaletteIndex> grid{};
    /// Index 0 is the empty cell.
    std::vector<Gid> palette{0};
    /// Cell count per palette entry.
    std::vector<std::int64_t> counts{0};

    bool is_empty() const { return counts[0] == grid.size().get_area(); }
};

/// Reports progress only if row `y` starts a row of chunks.
inline void report_row_progress(const Progress& progress, int y, Size size) {
    if (to_chunk_offset(y) == 0) {
        progress.report(y, size.height);
    }
}

struct SourceObject {
    /// Without its tile.
    Object object{};
    Gid gid = 0;
};

struct SourceLayer {
    /// Without its tiles, objects or child layers.
    Layer layer{};
    LayerCells cells{};
    std::vector<SourceObject> objects{};
    std::vector<SourceLayer> layers{};
};

struct SourceMap {
    /// Without its layers.
    Map map{};
    /// Position of the map's top-left tile in Tiled's coordinates; nonzero only for an infinite
    /// map.
    Point origin{};
    /// Render order, which matters where oversized tiles overlap.
    bool is_right_to_left = false;
    bool is_bottom_to_top = false;
    std::vector<SourceTileset> tilesets{};
    /// Each tile layer's cells cover the map exactly.
    std::vector<SourceLayer> layers{};
};

/// Visits bottom to top, each group before its children.
template <class Layers, class Visitor>
void for_each_layer(Layers& layers, const Visitor& visitor) {
    for (auto& layer : layers) {
        visitor(layer);
        for_each_layer(layer.layers, visitor);
    }
}

} // namespace ecotone::tiled
