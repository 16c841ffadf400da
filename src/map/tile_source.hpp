#pragma once

#include "core/grid_view.hpp"
#include "grid/projection.hpp"
#include "map/layer.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

/// One drawn tile. A cell may have any number of them.
struct TileInstance {
    Point cell{};
    TileId tile = blank_tile;
    Flips flips{};
    /// In cells, from the origin of `cell`.
    Vec offset{};
    /// In cells.
    Vec size{1, 1};
    double opacity = 1;

    /// True if the tile covers exactly its cell, unflipped.
    bool is_aligned() const { return flips == Flips{} && offset == Vec{} && size == Vec{1, 1}; }
    /// The rectangle that the tile covers, in layer pixels.
    Shape get_frame(const Projection& projection) const {
        return {.position = projection.to_pixels(cell) + offset * projection.get_cell_size(),
                .size = size * projection.get_cell_size()};
    }
};

/// Returns the scheme of the atlas that `layer` uses, or nullopt if it does not consist of tiles.
std::optional<Scheme> get_tile_scheme(const Layer& layer);

/// The tiles of a snapshot of a layer, whatever its kind. Every `area` is in cells and must be
/// inside the map. Not thread-safe.
class TileSource {
public:
    using RowVisitor = std::function<void(int y, std::span<const TileId> row)>;
    using InstanceVisitor = std::function<void(std::span<const TileInstance>)>;
    /// Writes the colors of the cells `first`, `first + step`, ... of one row, clamped to the map.
    using ColorSampler = std::function<void(Point first, int step, std::span<Color>)>;

    /// Null unless `layer` consists of tiles.
    static std::unique_ptr<TileSource> create(const Layer& layer, AtlasCache& atlases);

    TileSource(const TileSource&) = delete;
    TileSource& operator=(const TileSource&) = delete;
    virtual ~TileSource() = default;

    const std::shared_ptr<Atlas>& get_atlas() const { return atlas_; }
    Size size() const { return size_; }

    /// Replaces the snapshot with `layer`, and returns rectangles that cover the cells whose tiles
    /// differ. Returns nullopt and changes nothing if `layer` needs a new source.
    virtual std::optional<std::vector<Rect>> update(const Layer& layer) = 0;

    /// Visits the instances that overlap `area` in draw order, in one batch per row of cells.
    virtual void for_each_instance_row(Rect area, const Projection& projection,
                                       const InstanceVisitor& visit);

    /// True if each cell has at most one tile, aligned and opaque. Only then do the next three
    /// functions, which are vectorized, describe the whole layer.
    virtual bool is_dense() const { return true; }
    /// May cache the tiles, for areas that are read repeatedly.
    virtual void read_tiles(Rect area, GridView<TileId> output) { compute_tiles(area, output); }
    TileId get_tile(Point cell);
    /// Visits rows from top to bottom, with memory use independent of the height of `area`.
    void for_each_row(Rect area, const RowVisitor& visit);

    /// Approximates the layer where tiles are too small to draw. Valid until the next `update`.
    virtual ColorSampler make_color_sampler(std::function<Color(TileId)> get_tile_color) = 0;

protected:
    TileSource(std::shared_ptr<Atlas> atlas, Size size) : atlas_(std::move(atlas)), size_(size) {}

    virtual void compute_tiles(Rect area, GridView<TileId> output) = 0;

private:
    std::shared_ptr<Atlas> atlas_;
    Size size_;
};

} // namespace ecotone
