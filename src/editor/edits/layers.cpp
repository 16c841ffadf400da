#include "editor/edits/layers.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/unique_names.hpp"
#include "editor/edits/object_copies.hpp"
#include "io/tileset_file.hpp"

#include <format>

#include <ranges>

namespace ecotone {
namespace {

/// Each group adds two JSON nesting levels, and the file format limits nesting.
constexpr int max_group_depth = 16;

struct LayerCursor {
    std::vector<Layer>& siblings;
    std::vector<Layer>::iterator iterator;

    LayerCursor(Map& map, LayerId id)
        : siblings(map.get_siblings(id)), iterator(std::ranges::find(siblings, id, &Layer::id)) {}

    Layer extract() {
        Layer layer = std::move(*iterator);
        iterator = siblings.erase(iterator);
        return layer;
    }
};

void check_limits(const Map& map) {
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    if (layers.size() > limits::max_layer_count) {
        throw Error(std::format("A map has at most {} layers.", limits::max_layer_count));
    }
    if (std::ranges::any_of(layers, [](const ResolvedLayer& resolved) {
            return resolved.depth > max_group_depth;
        })) {
        throw Error(std::format("Groups nest at most {} deep.", max_group_depth));
    }
}

std::string make_unique_layer_name(const Map& map, const std::string& base_name) {
    const std::vector<ResolvedLayer> layers = map.flatten_layers();
    return make_unique_name(base_name, [&](std::string_view name) {
        return std::ranges::any_of(
            layers, [&](const ResolvedLayer& resolved) { return resolved.layer->name == name; });
    });
}

/// A map that contains only `layer` and its descendants.
Map make_subtree_map(const Layer& layer) {
    return {.layers = {layer}};
}

LayerId get_parent_id(const Map& map, LayerId id) {
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const auto* group = resolved.layer->as<Group>();
            group != nullptr && std::ranges::count(group->layers, id, &Layer::id) != 0) {
            return resolved.layer->id;
        }
    }
    return 0;
}

} // namespace

Layer::Content make_blank_layer(LayerKind kind, const TilesetPtr& tileset, Size size_in_tiles) {
    switch (kind) {
    case LayerKind::terrain: return TerrainLayer::make_filled(tileset, size_in_tiles);
    case LayerKind::path: return TerrainLayer::make_path_layer(tileset, size_in_tiles);
    case LayerKind::tile: return TileLayer{tileset, TileGrid(size_in_tiles)};
    case LayerKind::image: return ImageLayer{};
    case LayerKind::object: return ObjectLayer{tileset};
    case LayerKind::group: break;
    }
    return Group{};
}

void add_layer(EditState& state, Layer::Content content, std::string name) {
    constexpr std::array default_names{"Terrain", "Paths", "Tiles", "Image", "Objects", "Group"};
    name = make_unique_layer_name(
        state.map, name.empty() ? default_names[int(get_layer_kind(content))] : name);
    const LayerId id = state.map.add_layer(std::move(name), std::move(content)).id;
    if (state.active_layer_id != 0) {
        move_layer(state.map, id, LayerPlacement::above, state.active_layer_id);
    }
    state.activate_layer(id);
}

void find_or_add_layer(EditState& state, LayerKind kind, const TilesetPtr& tileset) {
    const auto is_compatible = [&](const Layer& layer) {
        return get_layer_kind(layer.content) == kind &&
               is_same_tileset(*layer.get_tileset(), tileset);
    };
    if (const Layer* active = state.map.find_layer(state.active_layer_id);
        active != nullptr && is_compatible(*active)) {
        return;
    }
    const std::vector<ResolvedLayer> layers = state.map.flatten_layers();
    for (const bool editable_only : {true, false}) {
        for (const auto& [layer, style, depth] : std::views::reverse(layers)) {
            if (is_compatible(*layer) && (!editable_only || (style.visible && !style.locked))) {
                state.activate_layer(layer->id);
                return;
            }
        }
    }
    add_blank_layer(state, kind, tileset);
}

void add_blank_layer(EditState& state, LayerKind kind, const TilesetPtr& tileset,
                     std::string name) {
    for (const Layer& layer : state.map.layers) {
        if (kind == LayerKind::object || layer.as<ObjectLayer>() == nullptr) {
            state.activate_layer(layer.id);
        }
    }
    // Reuse the map's instance: two instances of one tileset file would be edited separately and
    // overwrite each other on save.
    const std::vector<TilesetPtr> map_tilesets = state.map.get_tilesets();
    const auto existing = std::ranges::find_if(map_tilesets, [&](const TilesetPtr& candidate) {
        return is_same_tileset(candidate, tileset);
    });
    add_layer(state,
              make_blank_layer(kind, existing != map_tilesets.end() ? *existing : tileset,
                               state.map.size),
              std::move(name));
}

void move_layer(Map& map, LayerId id, LayerPlacement placement, LayerId target) {
    if (make_subtree_map(*map.find_layer(id)).find_layer(target) != nullptr) {
        return;
    }
    Layer layer = LayerCursor(map, id).extract();
    const LayerCursor cursor(map, target);
    if (auto* group = cursor.iterator->as<Group>();
        group != nullptr && placement == LayerPlacement::inside) {
        group->layers.push_back(std::move(layer));
    } else {
        cursor.siblings.insert(cursor.iterator + (placement == LayerPlacement::below ? 0 : 1),
                               std::move(layer));
    }
    check_limits(map);
}

void remove_layer(EditState& state) {
    const LayerId parent = get_parent_id(state.map, state.active_layer_id);
    LayerCursor cursor(state.map, state.active_layer_id);
    cursor.extract();
    state.activate_layer(cursor.siblings.empty() ? parent
                         : cursor.iterator == cursor.siblings.begin()
                             ? cursor.iterator->id
                             : std::prev(cursor.iterator)->id);
}

void duplicate_layer(EditState& state) {
    Map& map = state.map;
    Map copy = make_subtree_map(*map.find_layer(state.active_layer_id));
    copy.for_each_layer([&](Layer& layer) {
        layer.id = map.next_layer_id++;
        layer.name = make_unique_layer_name(map, layer.name);
    });
    assign_ids_to_copy(copy.layers.front(), state, true);
    const LayerCursor cursor(map, state.active_layer_id);
    state.activate_layer(
        cursor.siblings.insert(cursor.iterator + 1, std::move(copy.layers.front()))->id);
    check_limits(map);
}

void shift_layer(EditState& state, bool up) {
    const LayerPlacement placement = up ? LayerPlacement::above : LayerPlacement::below;
    const LayerCursor cursor(state.map, state.active_layer_id);
    if (cursor.iterator == (up ? cursor.siblings.end() - 1 : cursor.siblings.begin())) {
        if (const LayerId parent = get_parent_id(state.map, state.active_layer_id)) {
            move_layer(state.map, state.active_layer_id, placement, parent);
        }
        return;
    }
    const Layer& neighbor = cursor.iterator[up ? 1 : -1];
    const auto* group = neighbor.as<Group>();
    if (group != nullptr && up && !group->layers.empty()) {
        move_layer(state.map, state.active_layer_id, LayerPlacement::below,
                   group->layers.front().id);
    } else {
        move_layer(state.map, state.active_layer_id,
                   group != nullptr ? LayerPlacement::inside : placement, neighbor.id);
    }
}

void group_layer(EditState& state) {
    const LayerId member = state.active_layer_id;
    add_layer(state, Group{});
    move_layer(state.map, member, LayerPlacement::inside, state.active_layer_id);
}

void ungroup_layer(EditState& state) {
    const Layer group = *state.map.find_layer(state.active_layer_id);
    for (const Layer& member : group.as<Group>()->layers) {
        move_layer(state.map, member.id, LayerPlacement::below, group.id);
        Layer& layer = *state.map.find_layer(member.id);
        layer.style = member.style.combine_with(group.style);
        layer.class_name = member.class_name.empty() ? group.class_name : member.class_name;
        std::ranges::copy_if(
            group.properties, std::back_inserter(layer.properties), [&](const Property& property) {
                return !std::ranges::contains(member.properties, property.name, &Property::name);
            });
    }
    remove_layer(state);
}

TilesetPtr get_main_tileset(const Map& map) {
    const std::vector<TilesetPtr> tilesets = map.get_tilesets();
    return tilesets.empty() ? load_tileset_by_name(default_tileset) : tilesets.front();
}

TilesetPtr find_tileset_version(std::span<const TilesetPtr> candidates, const TilesetPtr& tileset) {
    const auto version = std::ranges::find_if(candidates, [&](const TilesetPtr& candidate) {
        return is_same_tileset(candidate, tileset) ||
               (candidate->location == tileset->location && candidate->name == tileset->name);
    });
    return std::ranges::contains(candidates, tileset) ? tileset
           : version != candidates.end()              ? *version
                                                      : nullptr;
}

bool is_same_tileset(const TilesetPtr& a, const TilesetPtr& b) {
    return a == b ||
           (a->location.kind != ResourceLocation::Kind::embedded && a->location == b->location);
}

} // namespace ecotone
