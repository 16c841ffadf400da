#include "detect/level_learning.hpp"

#include "core/error.hpp"
#include "detect/level_terrains.hpp"
#include "detect/level_tileset.hpp"

#include <algorithm>
#include <ranges>

namespace ecotone {
namespace {

bool is_terrain_layer(const Grid<PaletteIndex>& cells, std::span<const Terrain> terrains) {
    std::int64_t tile_count = 0;
    std::int64_t terrain_tile_count = 0;
    for (int y = 0; y < cells.size().height; ++y) {
        cells.for_each_run(y, [&](PaletteIndex index, int length) {
            tile_count += index != 0 ? length : 0;
            terrain_tile_count += terrains[index] != 0 ? length : 0;
        });
    }
    return terrain_tile_count > 0 && 3 * terrain_tile_count >= tile_count;
}

/// Converts those of `layers` that show terrain. They share `source`. Returns their new tileset,
/// or null if there are none.
TilesetPtr learn_from_layers(std::vector<Layer*> layers, const Tileset& source) {
    const auto get_tiles = [](Layer* layer) { return layer->as<TileLayer>()->tiles; };
    const LevelExamples examples = collect_level_examples(
        source, layers | std::views::transform(get_tiles) | std::ranges::to<std::vector>());
    const std::vector<Terrain> terrains = group_tiles_into_terrains(examples.palette);
    std::vector<Layer*> terrain_layers;
    for (const auto [layer, cells] : std::views::zip(layers, examples.layers)) {
        terrain_layers.insert(terrain_layers.end(), is_terrain_layer(cells, terrains) ? 1 : 0,
                              layer);
    }
    if (terrain_layers.size() < layers.size()) {
        // The layers of decorations must not add terrains.
        return terrain_layers.empty() ? nullptr
                                      : learn_from_layers(std::move(terrain_layers), source);
    }
    TilesetPtr tileset =
        make_shared_tileset(build_level_tileset(source, examples.palette, terrains));
    std::vector<TerrainConstraint> constraints(1);
    for (const auto [usage, terrain] :
         std::views::zip(examples.palette, terrains) | std::views::drop(1)) {
        constraints.push_back({usage.tile, Pattern::make_uniform(terrain)});
    }
    for (const auto [layer, cells] : std::views::zip(layers, examples.layers)) {
        layer->content = infer_terrain(cells, constraints, tileset, Scheme::blob, 0);
    }
    return tileset;
}

} // namespace

std::vector<TilesetPtr> learn_terrains(Map& map) {
    std::vector<TilesetPtr> tilesets;
    for (const TilesetPtr& source : map.get_tilesets()) {
        std::vector<Layer*> layers;
        map.for_each_layer([&](Layer& layer) {
            if (const auto* tiles = layer.as<TileLayer>();
                tiles != nullptr && tiles->tileset == source) {
                layers.push_back(&layer);
            }
        });
        Tileset scaled_source = *source;
        scaled_source.tile_size = map.tile_size;
        if (!layers.empty() && source->load_error.empty()) {
            if (TilesetPtr tileset = learn_from_layers(std::move(layers), scaled_source)) {
                tilesets.push_back(std::move(tileset));
            }
        }
    }
    if (tilesets.empty()) {
        throw Error("there is no terrain to learn: no tile layer repeats a tile over an area or "
                    "along a line");
    }
    return tilesets;
}

} // namespace ecotone
