#include "editor/edits/pins.hpp"

#include "tileset/tile_picker.hpp"

namespace ecotone {

std::vector<TileId> get_variants_at(Atlas& atlas, const TerrainLayer& layer, Point tile) {
    std::vector<TileId> variants = atlas.get_variants(normalize_pattern(
        atlas.get_scheme(), atlas.get_rules(), layer.field.get_neighborhood(tile)));
    std::erase_if(variants,
                  [&](TileId id) { return !atlas.get_tile(id).variant.source.has_art(); });
    return variants;
}

bool pin_next_variant(const std::shared_ptr<Atlas>& atlas, TerrainLayer& layer, Point tile) {
    const std::vector<TileId> variants = get_variants_at(*atlas, layer, tile);
    if (variants.size() < 2) {
        return false;
    }
    const TileId current_tile = TilePicker(atlas).pick_tile(layer, tile);
    const auto index = std::size_t(std::ranges::find(variants, current_tile) - variants.begin());
    layer.pins.set(tile, atlas->get_tile(variants[(index + 1) % variants.size()]).variant.source);
    return true;
}

} // namespace ecotone
