#pragma once

#include "map/tile_source.hpp"
#include "tileset/retiler.hpp"

namespace ecotone {

/// The source of a terrain or path layer.
class TerrainTileSource final : public TileSource {
public:
    TerrainTileSource(const TerrainLayer& layer, const std::shared_ptr<Atlas>& atlas);

    std::optional<std::vector<Rect>> update(const Layer& layer) override;
    /// Like `update`, in time independent of the map size, for a `layer` that differs only by
    /// painting `changed_points`. Returns exactly the cells whose tile changed.
    PointSet apply_paint(const TerrainLayer& layer, const PointSet& changed_points);

    void read_tiles(Rect area, GridView<TileId> output) override;
    ColorSampler make_color_sampler(std::function<Color(TileId)> get_tile_color) override;

private:
    void compute_tiles(Rect area, GridView<TileId> output) override;
    const TileId* get_strip_tiles(Strip strip);

    TerrainLayer layer_;
    Retiler retiler_;
    std::vector<TileId> previous_tiles_;
};

/// The source of a tile layer.
class StampTileSource final : public TileSource {
public:
    StampTileSource(const TileLayer& layer, std::shared_ptr<Atlas> atlas)
        : TileSource(std::move(atlas), layer.tiles.size()), layer_(layer) {}

    std::optional<std::vector<Rect>> update(const Layer& layer) override;
    ColorSampler make_color_sampler(std::function<Color(TileId)> get_tile_color) override;

private:
    void compute_tiles(Rect area, GridView<TileId> output) override;

    TileLayer layer_;
};

} // namespace ecotone
