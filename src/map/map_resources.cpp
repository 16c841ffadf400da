#include "map/map_resources.hpp"

namespace ecotone {

std::vector<LazyImage> collect_images(const Map& map) {
    std::vector<LazyImage> images;
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        std::ranges::transform(tileset->sheets, std::back_inserter(images), &Sheet::image);
    }
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const auto* layer = resolved.layer->as<ImageLayer>()) {
            images.push_back(layer->image);
        }
    }
    return images;
}

void transform_tilesets(Map& map, const std::function<TilesetPtr(const TilesetPtr&)>& transform) {
    std::map<TilesetPtr, TilesetPtr> replacements;
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        replacements[tileset] = transform(tileset);
    }
    map.for_each_layer([&](Layer& layer) {
        if (TilesetPtr* tileset = layer.get_tileset()) {
            *tileset = replacements.at(*tileset);
        }
    });
}

bool transform_images(Map& map, const std::function<LazyImage(const LazyImage&)>& transform) {
    const std::vector<LazyImage> previous_images = collect_images(map);
    transform_tilesets(map, [&](const TilesetPtr& tileset) {
        std::optional<Tileset> copy;
        for (std::size_t sheet_index = 0; sheet_index < tileset->sheets.size(); ++sheet_index) {
            const LazyImage& old_image = tileset->sheets[sheet_index].image;
            if (LazyImage image = transform(old_image); image != old_image) {
                (copy ? *copy : copy.emplace(*tileset)).sheets[sheet_index].image =
                    std::move(image);
            }
        }
        return copy ? make_shared_tileset(std::move(*copy)) : tileset;
    });
    map.for_each_layer([&](Layer& layer) {
        if (auto* image_layer = layer.as<ImageLayer>()) {
            image_layer->image = transform(image_layer->image);
        }
    });
    return collect_images(map) != previous_images;
}

} // namespace ecotone
