#include "detect/level_examples.hpp"

#include <algorithm>

namespace ecotone {
namespace {

void add_tile_contexts(std::vector<TileUsage>& palette, const Grid<PaletteIndex>& cells) {
    constexpr std::int64_t max_cell_count = 1 << 19;
    std::vector<int> rows;
    std::int64_t cell_count = 0;
    for (int y = 0; y < cells.size().height; ++y) {
        const std::int64_t previous_count = cell_count;
        cells.for_each_run(
            y, [&](PaletteIndex index, int length) { cell_count += index != 0 ? length : 0; });
        rows.insert(rows.end(), cell_count > previous_count ? 1 : 0, y);
    }
    const auto row_step = std::size_t(cell_count / max_cell_count + 1);
    for (std::size_t row_index = 0; row_index < rows.size(); row_index += row_step) {
        for (Point cell{0, rows[row_index]}; cell.x < cells.size().width; ++cell.x) {
            const auto get_index = [&](Point offset) {
                return cells.at(cells.get_bounds().clamp_point(cell + offset));
            };
            if (cells.at(cell) == 0) {
                continue;
            }
            TileContext context;
            std::ranges::transform(directions, context.neighbors.begin(), get_index, to_offset);
            std::ranges::transform(sides, context.far_neighbors.begin(), [&](Direction side) {
                return get_index(to_offset(side) + to_offset(side));
            });
            TileUsage& usage = palette[cells.at(cell)];
            ++usage.contexts[context];
            ++usage.cell_count;
        }
    }
}

} // namespace

LevelExamples collect_level_examples(const Tileset& tileset, std::span<const TileGrid> layers) {
    LevelExamples examples;
    std::map<SheetTile, PaletteIndex> indices;
    const auto get_palette_index = [&](SheetTile tile) {
        const auto [it, is_new] =
            indices.try_emplace(tile, tile.has_art() ? examples.palette.size() : 0);
        if (is_new && tile.has_art()) {
            const Image image = tileset.get_tile_image(tile);
            examples.palette.push_back({tile, image.size().get_area() == 0
                                                  ? Image(tileset.tile_size)
                                                  : image.get_resized(tileset.tile_size)});
        }
        return it->second;
    };
    for (const TileGrid& tiles : layers) {
        examples.layers.push_back(
            Grid<PaletteIndex>::from_runs(tiles.size(), [&](int y, auto add_run) {
                tiles.for_each_run(y, [&](SheetTile tile, int length) {
                    add_run(get_palette_index(tile), length);
                });
            }));
        add_tile_contexts(examples.palette, examples.layers.back());
    }
    return examples;
}

} // namespace ecotone
