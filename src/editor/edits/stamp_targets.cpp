#include "editor/edits/stamp_targets.hpp"

#include "core/error.hpp"
#include "editor/edits/layers.hpp"
#include "map/retarget.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

/// The content of a layer of `stamp`, converted to the version of its tileset that `state` uses.
/// Throws if that version lacks anything that the layer shows.
Layer bind_stamp_layer(const EditState& state, const Stamp& stamp, std::size_t layer_index) {
    Map stamp_map{.size = stamp.map.size, .layers = {stamp.map.layers[layer_index]}};
    Layer& layer = stamp_map.layers.front();
    const TilesetPtr old_version = *layer.get_tileset();
    const TilesetPtr new_version = find_tileset_version(state.map.get_tilesets(), old_version);
    if (!new_version && !old_version->load_error.empty()) {
        throw Error("The stamp's tileset cannot be read: " + old_version->load_error);
    }
    // Embedded tilesets of two maps may have one name and different art.
    if (!new_version || new_version == old_version ||
        (!is_same_tileset(old_version, new_version) && stamp.source_map_key != state.map_key)) {
        return layer;
    }
    const auto has_lost_prop = [&](const Object& object) {
        return find_object_prop(object, *old_version) && !find_object_prop(object, *new_version);
    };
    if (auto* terrain_layer = layer.as<TerrainLayer>()) {
        terrain_layer->field.outside_terrain.reset();
    }
    if (apply_tileset_edit(stamp_map, old_version, new_version,
                           match_terrains_by_id(*old_version, *new_version)) != new_version ||
        (layer.as<ObjectLayer>() &&
         std::ranges::any_of(layer.as<ObjectLayer>()->objects.get_all(), has_lost_prop))) {
        throw Error(std::format("The stamp uses something that the tileset \"{}\" no longer has.",
                                new_version->name));
    }
    return layer;
}

bool has_all_terrains(const Tileset& target, const TerrainLayer& source) {
    return std::ranges::all_of(
        std::views::zip(find_used_terrains(source),
                        match_terrains_by_name(*source.tileset, target)),
        [](const auto& entry) { return !std::get<0>(entry) || std::get<1>(entry); });
}

/// Converts tiles and props to another tileset that has the same sheets.
class ArtConverter {
public:
    ArtConverter(const Tileset& source, const Tileset& target) : source_(source), target_(target) {}

    /// False after any art that the target lacks.
    bool is_complete() const { return is_complete_; }

    SheetTile convert_tile(SheetTile tile) {
        tile.sheet = std::int16_t(convert_sheet_index(tile.sheet));
        return tile;
    }

    void convert_object(Object& object) {
        if (auto* tile = std::get_if<SheetTile>(&object.art)) {
            *tile = convert_tile(*tile);
        } else if (const Prop* prop = find_object_prop(object, source_)) {
            const Prop* match = target_.find_prop(prop->id);
            is_complete_ = match != nullptr && match->region == prop->region &&
                           match->sheet == convert_sheet_index(prop->sheet) && is_complete_;
        }
    }

private:
    int convert_sheet_index(int index) {
        const auto [entry, is_new] = sheet_indices_.try_emplace(index);
        if (is_new && index >= 0 && index < std::ssize(source_.sheets)) {
            entry->second = find_same_sheet(target_, source_.sheets[index]);
        }
        is_complete_ = is_complete_ && entry->second;
        return entry->second.value_or(index);
    }

    const Tileset& source_;
    const Tileset& target_;
    std::map<int, std::optional<int>> sheet_indices_;
    bool is_complete_ = true;
};

std::optional<Layer::Content> convert_bound_layer(Layer layer, const TilesetPtr& tileset) {
    const TilesetPtr source = *layer.get_tileset();
    if (source == tileset) {
        return layer.content;
    }
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        return has_all_terrains(*tileset, *terrain) ? std::optional(layer.content) : std::nullopt;
    }
    ArtConverter converter(*source, *tileset);
    if (auto* tile_layer = layer.as<TileLayer>()) {
        TileGrid& tiles = tile_layer->tiles;
        tiles.transform(tiles.find_points([](SheetTile tile) { return tile.has_art(); }),
                        [&](SheetTile tile) { return converter.convert_tile(tile); });
    } else {
        layer.as<ObjectLayer>()->objects.modify_all(
            [&](Object& object) { converter.convert_object(object); });
    }
    *layer.get_tileset() = tileset;
    return converter.is_complete() ? std::optional(layer.content) : std::nullopt;
}

/// Assigns a distinct layer of a map to each layer of a stamp.
class StampLayerMatcher {
public:
    StampLayerMatcher(const EditState& state, const Stamp& stamp)
        : state_(state), stamp_(stamp), candidates_(state.map.flatten_layers()) {
        for (std::size_t index = 0; index < stamp.map.layers.size(); ++index) {
            entries_.push_back({bind_stamp_layer(state, stamp, index)});
        }
    }

    /// The layers of the stamp, with the ids of their targets, or 0.
    std::vector<Layer> match_layers() && {
        const bool is_same_map = stamp_.source_map_key == state_.map_key;
        const bool prefers_active_layer =
            entries_.size() == 1 ? !is_same_map || state_.active_layer_id != stamp_.source_layer_id
                                 : !is_same_map && stamp_.source_map_key != 0;
        const auto is_active = [&](const Layer& layer, const ResolvedLayer& candidate) {
            return candidate.layer->id == state_.active_layer_id &&
                   std::ranges::count(stamp_.map.layers, layer.get_kind(), &Layer::get_kind) == 1;
        };
        const auto is_usable = [](const Layer&, const ResolvedLayer& candidate) {
            const LayerStyle& style = candidate.style;
            return style.visible && !style.locked && style.parallax == Vec{1, 1};
        };
        match_where([&](const Layer& layer, const ResolvedLayer& candidate) {
            return prefers_active_layer && is_active(layer, candidate);
        });
        match_where(
            [&](const Layer& layer, const ResolvedLayer& candidate) {
                return is_same_map && candidate.layer->id == layer.id;
            },
            false);
        match_where([&](const Layer& layer, const ResolvedLayer& candidate) {
            return candidate.layer->name == layer.name &&
                   (entries_.size() > 1 || is_usable(layer, candidate));
        });
        match_where(is_active);
        match_where([&](const Layer& layer, const ResolvedLayer& candidate) {
            return is_usable(layer, candidate) &&
                   *candidate.layer->get_tileset() == *layer.get_tileset();
        });
        match_where(is_usable);
        // A locked or hidden layer is reported instead of being duplicated.
        match_where([&](const Layer& layer, const ResolvedLayer& candidate) {
            return entries_.size() == 1 && *candidate.layer->get_tileset() == *layer.get_tileset();
        });
        std::vector<Layer> layers;
        for (auto& [layer, target] : entries_) {
            layer.id = target != nullptr ? target->layer->id : 0;
            layers.push_back(std::move(layer));
        }
        return layers;
    }

private:
    struct Entry {
        Layer layer;
        /// Points into `candidates_`.
        const ResolvedLayer* target = nullptr;
    };

    /// Gives each unmatched layer the topmost compatible candidate that `accepts` is true for.
    void match_where(const std::function<bool(const Layer&, const ResolvedLayer&)>& accepts,
                     bool keeps_order = true) {
        for (Entry& entry : entries_ | std::views::reverse) {
            for (const ResolvedLayer& candidate : candidates_ | std::views::reverse) {
                if (entry.target != nullptr ||
                    candidate.layer->get_kind() != entry.layer.get_kind() ||
                    !accepts(entry.layer, candidate) ||
                    has_conflict(entry, candidate, keeps_order)) {
                    continue;
                }
                if (auto content =
                        convert_bound_layer(entry.layer, *candidate.layer->get_tileset())) {
                    entry.layer.content = std::move(*content);
                    entry.target = &candidate;
                }
            }
        }
    }

    /// True if `candidate` is taken or, with `keeps_order`, would reorder two layers of one kind.
    bool has_conflict(const Entry& entry, const ResolvedLayer& candidate, bool keeps_order) const {
        return std::ranges::any_of(entries_, [&](const Entry& other) {
            return other.target == &candidate ||
                   (keeps_order && other.target != nullptr &&
                    other.layer.get_kind() == entry.layer.get_kind() &&
                    (&other < &entry) != (other.target < &candidate));
        });
    }

    const EditState& state_;
    const Stamp& stamp_;
    std::vector<ResolvedLayer> candidates_;
    std::vector<Entry> entries_;
};

/// Adds a target for `layers[index]`, under that of the next layer of its kind, and activates it.
void add_stamp_target(EditState& state, std::span<Layer> layers, std::size_t index) {
    Layer& layer = layers[index];
    add_blank_layer(state, layer.get_kind(), *layer.get_tileset(), layer.name);
    layer.id = state.active_layer_id;
    if (const auto* source = layer.as<ObjectLayer>()) {
        state.get_active<ObjectLayer>()->sort_by_y = source->sort_by_y;
        state.get_active<ObjectLayer>()->color = source->color;
    }
    const auto upper_layer =
        std::ranges::find_if(layers.subspan(index + 1), [&](const Layer& other) {
            return other.id != 0 && other.get_kind() == layer.get_kind();
        });
    if (upper_layer != layers.end()) {
        move_layer(state.map, layer.id, LayerPlacement::below, upper_layer->id);
    }
}

} // namespace

std::optional<int> find_same_sheet(const Tileset& tileset, const Sheet& sheet) {
    const ResourceLocation& location = sheet.image.get_location();
    const auto has_same_file = [&](const Sheet& other) {
        return other.image == sheet.image || (location.kind != ResourceLocation::Kind::embedded &&
                                              other.image.get_location() == location);
    };
    const auto has_same_pixels = [&](const Sheet& other) {
        try {
            return other.image.get_image() == sheet.image.get_image();
        } catch (const Error&) {
            return false;
        }
    };
    for (const bool compares_pixels : {false, true}) {
        for (const auto& [index, other] : std::views::enumerate(tileset.sheets)) {
            if (other.grid == sheet.grid && !other.is_orphaned &&
                (compares_pixels ? has_same_pixels(other) : has_same_file(other))) {
                return int(index);
            }
        }
    }
    return std::nullopt;
}

std::optional<Layer::Content> convert_stamp_layer(const EditState& state, const Stamp& stamp,
                                                  std::size_t layer_index,
                                                  const TilesetPtr& tileset) {
    return convert_bound_layer(bind_stamp_layer(state, stamp, layer_index), tileset);
}

std::vector<Layer> assign_stamp_targets(EditState& state, const Stamp& stamp) {
    std::vector<Layer> layers = StampLayerMatcher(state, stamp).match_layers();
    if (layers.size() == 1) {
        layers.front().id == 0 ? add_stamp_target(state, layers, 0)
                               : state.activate_layer(layers.front().id);
        state.check_editable();
        return layers;
    }
    const LayerId active_layer_id = state.active_layer_id;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        // A new layer of opaque terrain would cover the whole map.
        const bool is_opaque =
            layer.get_kind() == LayerKind::terrain && !(*layer.get_tileset())->has_empty_terrain();
        if (layer.id == 0 && !is_opaque) {
            add_stamp_target(state, layers, index);
        }
    }
    state.activate_layer(active_layer_id != 0 ? active_layer_id : state.active_layer_id);
    std::erase_if(layers, [&](const Layer& layer) {
        return layer.id == 0 || state.get_layer_style(layer.id).locked;
    });
    return layers;
}

} // namespace ecotone
