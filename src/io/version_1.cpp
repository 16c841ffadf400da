#include "io/version_1.hpp"

#include <ranges>

namespace ecotone::version_1 {
namespace {

template <class T>
std::vector<EncodedRow<T>> read_positional_rows(const JsonReader& owner, int row_count,
                                                std::vector<T> values) {
    const auto legend = std::make_shared<const std::vector<T>>(std::move(values));
    std::vector<EncodedRow<T>> rows;
    for (const JsonReader& row : owner["rows"].get_exact_items(row_count)) {
        rows.push_back({row, row.get_string(), legend});
    }
    return rows;
}

std::vector<EncodedRow<SheetTile>> read_tile_rows(const std::optional<JsonReader>& owner,
                                                  int row_count, StoredTileset& tileset) {
    if (!owner || !(owner->find_member("palette") || owner->find_member("rows"))) {
        return {};
    }
    std::vector<SheetTile> palette{SheetTile{}};
    for (const JsonReader& tile : (*owner)["palette"].get_items()) {
        palette.push_back(read_sheet_tile(
            tile, [&](const JsonReader& sheet) { return tileset.resolve_sheet(read_id(sheet)); }));
    }
    return read_positional_rows(*owner, row_count, std::move(palette));
}

} // namespace

EncodedGrids read_rows(const JsonReader& node, const Layer& layer, Size map_size,
                       StoredTileset& tileset) {
    const auto* terrain_layer = layer.as<TerrainLayer>();
    if (terrain_layer == nullptr) {
        return {.tile_rows = read_tile_rows(node, map_size.height, tileset)};
    }
    auto terrains = std::views::iota(Terrain{0}, Terrain(terrain_layer->tileset->terrains.size())) |
                    std::ranges::to<std::vector>();
    return {
        read_positional_rows(node, terrain_layer->field.points.size().height, std::move(terrains)),
        read_tile_rows(node.find_member("pins"), map_size.height, tileset)};
}

void add_object(ObjectStore& store, Object object) {
    store.append(std::move(object));
}

} // namespace ecotone::version_1
