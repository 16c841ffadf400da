#include "editor/edit_state.hpp"

#include "core/error.hpp"
#include "map/map_resources.hpp"

#include <format>
#include <set>

namespace ecotone {

namespace {

/// An estimate of the memory that `tileset` owns, apart from its images.
std::size_t count_tileset_bytes(const Tileset& tileset) {
    constexpr std::size_t map_node_bytes = 64;
    std::size_t byte_count = sizeof(Tileset) + std::span(tileset.props).size_bytes();
    for (const TerrainDefinition& terrain : tileset.terrains) {
        byte_count += sizeof(terrain) + std::span(terrain.fills).size_bytes() +
                      count_bytes(terrain.properties);
        for (const Block& block : terrain.blocks) {
            byte_count += sizeof(block) + block.layout.size.get_area() * sizeof(Slot);
        }
    }
    for (const Sheet& sheet : tileset.sheets) {
        byte_count += sizeof(sheet);
        for (const auto& [cell, metadata] : sheet.tile_metadata) {
            byte_count += map_node_bytes + sizeof(metadata) + count_bytes(metadata.properties) +
                          std::span(metadata.animation).size_bytes() +
                          std::span(metadata.collision).size_bytes();
        }
    }
    return byte_count;
}

/// The pixels of the images that have no file. The registry holds the others.
std::set<std::pair<const Image*, std::size_t>> list_embedded_images(const Map& map) {
    std::set<std::pair<const Image*, std::size_t>> images;
    for (const LazyImage& image : collect_images(map)) {
        if (image.get_location().kind == ResourceLocation::Kind::embedded) {
            images.emplace(&image.get_image(), image.get_image().size().get_area() * sizeof(Color));
        }
    }
    return images;
}

} // namespace

EditState EditState::from_map(Map map) {
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    const auto lowest = std::ranges::find_if(layers, [](const ResolvedLayer& resolved) {
        return resolved.layer->get_kind() == LayerKind::terrain && resolved.style.visible &&
               !resolved.style.locked;
    });
    const LayerId id = lowest != layers.end() ? lowest->layer->id
                       : layers.empty()       ? 0
                                              : layers.front().layer->id;
    return {.map = std::move(map),
            .active_layer_id = id,
            .next_object_id = make_random_object_id(),
            .map_key = make_random_object_id()};
}

LayerStyle EditState::get_layer_style(LayerId id) const {
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (resolved.layer->id == id) {
            return resolved.style;
        }
    }
    return {};
}

void EditState::check_editable() const {
    const Layer* active_layer = map.find_layer(active_layer_id);
    if (active_layer == nullptr) {
        throw Error("The map has no layer. Add one from the Layer menu.");
    }
    if (const LayerStyle style = get_active_style(); style.locked || !style.visible) {
        throw Error(std::format("The layer \"{}\" is {}.", active_layer->name,
                                style.locked ? "locked" : "hidden"));
    }
}

void EditState::activate_layer(LayerId id) {
    if (std::exchange(active_layer_id, id) != id) {
        selected_object_ids.clear();
    }
}

void EditState::select_tiles(const PointSet& tiles) {
    floating_selection.reset();
    selection = CopyOnWrite(tiles.get_clipped(Rect::from_size(map.size)));
}

void EditState::clear_selection() {
    select_tiles({});
    selected_object_ids.clear();
}

std::size_t count_unshared_bytes(const EditState& previous, const EditState& next) {
    std::size_t byte_count = sizeof(EditState);
    if (!previous.selection.shares_storage_with(next.selection)) {
        byte_count += previous.selection->get_strips().size_bytes();
    }
    for (const ResolvedLayer& resolved : previous.map.flatten_layers()) {
        byte_count +=
            count_unshared_bytes(*resolved.layer, next.map.find_layer(resolved.layer->id));
    }
    const std::vector<TilesetPtr> next_tilesets = next.map.get_tilesets();
    for (const TilesetPtr& tileset : previous.map.get_tilesets()) {
        byte_count +=
            std::ranges::contains(next_tilesets, tileset) ? 0 : count_tileset_bytes(*tileset);
    }
    const auto next_images = list_embedded_images(next.map);
    for (const auto& image : list_embedded_images(previous.map)) {
        byte_count += next_images.contains(image) ? 0 : image.second;
    }
    return byte_count;
}

} // namespace ecotone
