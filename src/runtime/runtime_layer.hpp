#pragma once

#include "map/tile_source.hpp"

#include <ecotone/ecotone.hpp>

namespace ecotone::runtime {

Bitmap to_bitmap(const Image& image);

/// Intersects `area` with `bounds`. Safe for any `area` values, including negative sizes and
/// overflowing edges.
Rect clip_area(Area area, Rect bounds);

/// `GridLayer` implementation that updates its tiles incrementally on each paint.
class RuntimeLayer final : public GridLayer {
public:
    RuntimeLayer(Layer& layer, std::unique_ptr<TileSource> source, Size tile_size);

    LayerId get_id() const { return layer_.id; }

    const std::string& name() const override { return layer_.name; }
    std::vector<std::string> terrains() const override;
    int terrain(std::string_view name) const override;
    int terrain_at(Cell cell) const override;
    std::span<const Cell> paint(int terrain, std::span<const Cell> cells) override;
    std::span<const Cell> paint(int terrain, Area cells) override;
    Tile tile(Cell cell) override;
    Tile tile_count() const override { return source_->get_atlas()->get_tile_count(); }
    Bitmap atlas(int columns) const override;
    Tile frame(Tile tile, std::int64_t milliseconds) const override;

private:
    /// Bounds of all cells that painting can affect.
    Rect get_paint_bounds() const { return tile_bounds_.get_expanded(1); }
    std::span<const Cell> paint_points(int terrain, const PointSet& cells);

    Layer& layer_;
    Rect tile_bounds_;
    Size tile_size_;
    TerrainRules rules_;
    std::unique_ptr<TileSource> source_;
    std::vector<Cell> changed_cells_;
};

} // namespace ecotone::runtime
