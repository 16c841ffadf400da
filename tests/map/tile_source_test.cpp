#include "map/tile_source.hpp"
#include "support/fixtures.hpp"

#include <doctest/doctest.h>

using namespace ecotone;

namespace {

void edit_randomly(Layer& layer, test::RandomGenerator& rng, Rect bounds, bool is_large) {
    const PointSet points = (is_large ? PointSet(bounds.get_expanded(-3)) : rng.make_points(bounds))
                                .get_clipped(bounds);
    const SheetTile tile = SheetTile::from_cell(0, {rng.next_below(4), 0});
    if (auto* terrain = layer.as<TerrainLayer>()) {
        terrain->paint(terrain->get_rules(), Terrain(rng.next_in_range(1, 3)), points);
        terrain->pins.set(rng.next_point(bounds), tile);
    } else {
        layer.as<TileLayer>()->tiles.fill(points, tile);
    }
}

Grid<TileId> read_all_tiles(TileSource& source) {
    return Grid<TileId>::from_rows(source.size(), [&](int y, std::span<TileId> row) {
        const Size size{source.size().width, 1};
        source.read_tiles(Rect::from_origin_size({0, y}, size), make_grid_view(row, size));
    });
}

} // namespace

TEST_CASE("an updated source equals a new one, and its dirty rectangles cover every change") {
    const TilesetPtr tileset = make_shared_tileset(test::make_sample_tileset(Scheme::sides));
    // The large edit changes enough chunks to be reported by chunk.
    const Size size{1100, 1000};
    test::RandomGenerator rng(5);
    AtlasCache atlases;
    for (const Layer::Content& content : std::vector<Layer::Content>{
             TerrainLayer::make_filled(tileset, size), TerrainLayer::make_path_layer(tileset, size),
             TileLayer{tileset, TileGrid(size)}}) {
        Layer layer{.content = content};
        CAPTURE(layer.get_kind_name());
        const auto source = TileSource::create(layer, atlases);
        Grid<TileId> tiles = read_all_tiles(*source);
        for (const bool is_large : {false, true}) {
            edit_randomly(layer, rng, Rect::from_size(size), is_large);
            const std::vector<Rect> dirty_rects = source->update(layer).value();
            const Grid<TileId> previous_tiles = std::exchange(tiles, read_all_tiles(*source));
            CHECK(tiles == read_all_tiles(*TileSource::create(layer, atlases)));
            PointSet uncovered = tiles.find_differences(previous_tiles);
            REQUIRE_FALSE(uncovered.empty());
            for (const Rect rect : dirty_rects) {
                uncovered = uncovered - PointSet(rect);
            }
            CHECK(uncovered.empty());
        }
        CHECK(source->update(layer).value().empty());
        CHECK_FALSE(source->update(Layer{}));
    }
}
