#include "map/map.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

void resolve_layers(std::span<const Layer> layers, const LayerStyle& parent_style, int depth,
                    std::vector<ResolvedLayer>& resolved) {
    for (const Layer& layer : layers) {
        const LayerStyle style = layer.style.combine_with(parent_style);
        resolved.push_back({&layer, style, depth});
        if (const auto* group = layer.as<Group>()) {
            resolve_layers(group->layers, style, depth + 1, resolved);
        }
    }
}

void visit_layers(std::vector<Layer>& layers, const std::function<void(Layer&)>& visit) {
    for (Layer& layer : layers) {
        visit(layer);
        if (auto* group = layer.as<Group>()) {
            visit_layers(group->layers, visit);
        }
    }
}

template <class Predicate>
const Layer* find_layer_if(const Map& map, const Predicate& predicate) {
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (predicate(*resolved.layer)) {
            return resolved.layer;
        }
    }
    return nullptr;
}

} // namespace

std::vector<ResolvedLayer> Map::flatten_layers() const {
    std::vector<ResolvedLayer> resolved;
    resolve_layers(layers, {}, 0, resolved);
    return resolved;
}

void Map::for_each_layer(const std::function<void(Layer&)>& visit) {
    visit_layers(layers, visit);
}

const Layer* Map::find_layer(LayerId id) const {
    return find_layer_if(*this, [id](const Layer& layer) { return layer.id == id; });
}

Layer* Map::find_layer(LayerId id) {
    return const_cast<Layer*>(std::as_const(*this).find_layer(id));
}

const Object* Map::find_object(ObjectId id) const {
    for (const ResolvedLayer& resolved : flatten_layers()) {
        const auto* layer = resolved.layer->as<ObjectLayer>();
        if (const Object* object = layer != nullptr ? layer->objects.find(id) : nullptr) {
            return object;
        }
    }
    return nullptr;
}

std::vector<Layer>& Map::get_siblings(LayerId id) {
    std::vector<Layer>* siblings = &layers;
    for_each_layer([&](Layer& layer) {
        if (auto* group = layer.as<Group>();
            group && std::ranges::count(group->layers, id, &Layer::id)) {
            siblings = &group->layers;
        }
    });
    return *siblings;
}

Layer& Map::add_layer(std::string name, Layer::Content content) {
    if (flatten_layers().size() >= limits::max_layer_count) {
        throw Error(std::format("a map has at most {} layers", limits::max_layer_count));
    }
    layers.push_back({next_layer_id++, std::move(name), std::move(content)});
    return layers.back();
}

const Layer& Map::get_layer_by_name(std::string_view name) const {
    if (name.empty()) {
        if (const Layer* lowest_layer = find_layer_if(
                *this, [](const Layer& layer) { return layer.get_kind() == LayerKind::terrain; })) {
            return *lowest_layer;
        }
        throw Error("the map has no terrain layer");
    }
    for (const bool ignores_case : {false, true}) {
        std::vector<const Layer*> matches;
        for (const ResolvedLayer& resolved : flatten_layers()) {
            if (ignores_case ? fold_case(resolved.layer->name) == fold_case(name)
                             : resolved.layer->name == name) {
                matches.push_back(resolved.layer);
            }
        }
        if (matches.size() == 1) {
            return *matches.front();
        }
        if (!matches.empty()) {
            throw Error(std::format("{} layers are called \"{}\", with the ids {}; rename one, or "
                                    "name it by its id, as in #{}",
                                    matches.size(), name,
                                    join(std::views::transform(matches, &Layer::id), ", "),
                                    matches.front()->id));
        }
    }
    if (const auto id = parse_number<LayerId>(name.substr(1)); id && name.front() == '#') {
        if (const Layer* layer = find_layer(*id)) {
            return *layer;
        }
    }
    std::vector<std::string_view> names;
    for (const ResolvedLayer& resolved : flatten_layers()) {
        names.push_back(resolved.layer->name);
    }
    throw Error(std::format("there is no layer \"{}\"; the map has {}", name, join(names, ", ")));
}

std::vector<TilesetPtr> Map::get_tilesets() const {
    std::vector<TilesetPtr> result;
    for (const ResolvedLayer& resolved : flatten_layers()) {
        if (const TilesetPtr* tileset = resolved.layer->get_tileset();
            tileset != nullptr && std::ranges::count(result, *tileset) == 0) {
            result.push_back(*tileset);
        }
    }
    return result;
}

void Map::compact() {
    for_each_layer([](Layer& layer) {
        if (auto* terrain = layer.as<TerrainLayer>()) {
            terrain->field.points.compact();
            terrain->pins.compact();
        } else if (auto* tile_layer = layer.as<TileLayer>()) {
            tile_layer->tiles.compact();
        }
    });
}

void check_map_size(Size size) {
    if (std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > limits::max_map_side) {
        throw Error(std::format("a map is 1 to {} tiles a side, not {}x{}", limits::max_map_side,
                                size.width, size.height));
    }
}

Map create_map(Size size, const TilesetPtr& tileset, Terrain fill_terrain, std::uint32_t seed) {
    check_map_size(size);
    TerrainLayer terrain = TerrainLayer::make_filled(tileset, size, fill_terrain);
    terrain.seed = seed;
    Map map{size, tileset->tile_size};
    map.add_layer("Terrain", std::move(terrain));
    return map;
}

} // namespace ecotone
