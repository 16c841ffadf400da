#include "map/tile_source.hpp"

#include "map/grid_tile_sources.hpp"

namespace ecotone {

std::optional<Scheme> get_tile_scheme(const Layer& layer) {
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        return terrain->field.scheme;
    }
    const auto* stamps = layer.as<TileLayer>();
    return stamps != nullptr ? std::optional(stamps->tileset->scheme) : std::nullopt;
}

std::unique_ptr<TileSource> TileSource::create(const Layer& layer, AtlasCache& atlases) {
    const std::optional<Scheme> scheme = get_tile_scheme(layer);
    if (!scheme) {
        return nullptr;
    }
    const std::shared_ptr<Atlas> atlas = atlases.get_atlas(*layer.get_tileset(), *scheme);
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        return std::make_unique<TerrainTileSource>(*terrain, atlas);
    }
    return std::make_unique<StampTileSource>(*layer.as<TileLayer>(), atlas);
}

void TileSource::for_each_instance_row(Rect area, const Projection& projection,
                                       const InstanceVisitor& visit) {
    std::vector<TileInstance> instances;
    for_each_row(area, [&](int y, std::span<const TileId> row) {
        instances.clear();
        projection.for_each_cell_in_draw_order({area.x, y, area.width, 1}, [&](Point cell) {
            if (const TileId tile = row[cell.x - area.x]; tile != blank_tile) {
                instances.push_back({cell, tile});
            }
        });
        visit(instances);
    });
}

TileId TileSource::get_tile(Point cell) {
    TileId tile = blank_tile;
    read_tiles(Rect::from_corners(cell, cell), make_grid_view(&tile, {1, 1}, 1));
    return tile;
}

void TileSource::for_each_row(Rect area, const RowVisitor& visit) {
    std::vector<TileId> tiles;
    for (int y = area.y; y < area.get_bottom() && !area.empty();) {
        const Rect band = area & Rect{area.x, y, area.width, chunk_side - to_chunk_offset(y)};
        tiles.resize(band.size().get_area());
        const GridView<TileId> view = make_grid_view(tiles, band.size());
        compute_tiles(band, view);
        for (; y < band.get_bottom(); ++y) {
            visit(y, std::span(&view[y - band.y, 0], band.width));
        }
    }
}

} // namespace ecotone
