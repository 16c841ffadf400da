#include "editor/tileset_editor/tileset_switch.hpp"

#include "core/error.hpp"
#include "editor/edits/layers.hpp"
#include "editor/tileset_editor/terrain_edits.hpp"
#include "editor/tileset_editor/terrain_matching.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "tileset/drawn_tile_index.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Finds the counterparts of one tileset's tiles in another.
class TileMatcher {
public:
    TileMatcher(const Tileset& source, const Tileset& target, const TerrainMapping& mapping)
        : source_(source), target_(target), mapping_(mapping) {}

    /// Unset if `tile` has no counterpart.
    SheetTile match_tile(SheetTile tile) {
        const auto [entry, is_new] =
            matches_.try_emplace(SheetTile::from_cell(tile.sheet, tile.get_cell()));
        if (is_new) {
            entry->second = find_counterpart(entry->first);
        }
        return entry->second.get_flipped(tile.get_flips());
    }

private:
    SheetTile find_counterpart(SheetTile tile) {
        if (tile.sheet >= std::ssize(source_.sheets)) {
            return {};
        }
        const Sheet& sheet = source_.sheets[tile.sheet];
        for (const auto& [index, candidate] : std::views::enumerate(target_.sheets)) {
            const ResourceLocation& location = candidate.image.get_location();
            if (candidate.grid == sheet.grid && (location.kind == ResourceLocation::Kind::embedded
                                                     ? candidate.image == sheet.image
                                                     : location == sheet.image.get_location())) {
                return SheetTile::from_cell(int(index), tile.get_cell());
            }
        }
        try {
            if (!terrain_tiles_) {
                terrain_tiles_ = match_terrain_tiles();
            }
            if (const auto it = terrain_tiles_->find(tile); it != terrain_tiles_->end()) {
                return it->second;
            }
            return has_same_position(tile) ? tile : SheetTile{};
        } catch (const Error&) {
            return tile; // A sheet is missing, so only the position is known.
        }
    }

    std::map<SheetTile, SheetTile> match_terrain_tiles() const {
        const DrawnTileIndex source_index(source_, source_.scheme);
        const DrawnTileIndex target_index(target_, target_.scheme);
        const TerrainRules rules = target_.get_rules();
        std::map<SheetTile, SheetTile> matches;
        for (const Pattern& pattern : source_index.get_patterns()) {
            const std::optional<Pattern> mapped = remap_pattern(pattern, mapping_);
            const auto variants =
                mapped && (source_.scheme == target_.scheme || mapped->is_uniform())
                    ? target_index.get_tiles(normalize_pattern(target_.scheme, rules, *mapped))
                    : std::span<const DrawnTile>{};
            for (std::size_t index = 0; const DrawnTile& drawn : source_index.get_tiles(pattern)) {
                matches.emplace(drawn.tile, variants.empty()
                                                ? SheetTile{}
                                                : variants[index++ % variants.size()].tile);
            }
        }
        return matches;
    }

    bool has_same_position(SheetTile tile) const {
        if (tile.sheet >= std::ssize(target_.sheets)) {
            return false;
        }
        const Size size = target_.sheets[tile.sheet].get_size_in_cells();
        const std::optional<SlotRef> slot = find_slot(source_, tile);
        return Rect::from_size(size).contains(tile.get_cell()) &&
               size.width == source_.sheets[tile.sheet].get_size_in_cells().width &&
               (!slot || slot == find_slot(target_, tile));
    }

    const Tileset& source_;
    const Tileset& target_;
    const TerrainMapping& mapping_;
    std::map<SheetTile, SheetTile> matches_;
    std::optional<std::map<SheetTile, SheetTile>> terrain_tiles_;
};

std::int64_t count_tiles_with_art(const TileGrid& grid) {
    return grid.find_points([](SheetTile tile) { return tile.has_art(); }).count_points();
}

std::int64_t count_pins(const Map& map) {
    std::int64_t count = 0;
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const auto* layer = resolved.layer->as<TerrainLayer>();
        count += layer != nullptr ? count_tiles_with_art(layer->pins) : 0;
    }
    return count;
}

/// Empty if the art of any object has no counterpart.
std::optional<ObjectStore> match_objects(const ObjectLayer& layer, const Tileset& target,
                                         TileMatcher& matcher) {
    ObjectStore objects = layer.objects;
    for (Object object : layer.objects.get_all()) {
        if (auto* tile = std::get_if<SheetTile>(&object.art)) {
            *tile = matcher.match_tile(*tile);
            if (!tile->has_art()) {
                return std::nullopt;
            }
        } else if (auto* art = std::get_if<PropArt>(&object.art)) {
            const Prop* prop = target.find_prop(art->prop_id);
            prop = prop ? prop : target.find_prop_by_name(get_prop_name(object, *layer.tileset));
            if (prop == nullptr) {
                return std::nullopt;
            }
            art->prop_id = prop->id;
        }
        if (object.has_image()) {
            objects.set(std::move(object));
        }
    }
    return objects;
}

} // namespace

TilesetSwitchLosses switch_map_tileset(Map& map, TilesetPtr source, const TilesetPtr& target,
                                       const TerrainMapping& mapping) {
    const Map previous_map = map;
    const bool is_same = is_same_tileset(source, target);
    const TilesetPtr result =
        (is_same ? apply_tileset_edit : switch_tileset)(map, source, target, mapping);
    TilesetSwitchLosses losses{count_pins(previous_map) - count_pins(map)};
    if (is_same || !source->load_error.empty()) {
        return losses;
    }
    TileMatcher matcher(*source, *target, mapping);
    map.for_each_layer([&](Layer& layer) {
        const Layer& previous = *previous_map.find_layer(layer.id);
        if (const auto* tile_layer = previous.as<TileLayer>();
            tile_layer && tile_layer->tileset == source) {
            TileGrid tiles = tile_layer->tiles;
            tiles.transform(tiles.find_points([](SheetTile tile) { return tile.has_art(); }),
                            [&](SheetTile tile) { return matcher.match_tile(tile); });
            losses.removed_tile_count +=
                count_tiles_with_art(tile_layer->tiles) - count_tiles_with_art(tiles);
            layer.as<TileLayer>()->tiles = std::move(tiles);
        } else if (const auto* object_layer = previous.as<ObjectLayer>();
                   object_layer && object_layer->tileset == source) {
            if (std::optional<ObjectStore> objects =
                    match_objects(*object_layer, *result, matcher)) {
                layer.as<ObjectLayer>()->objects = std::move(*objects);
            } else {
                layer.content = *object_layer;
                losses.unchanged_layer_names.push_back(layer.name);
            }
        }
    });
    return losses;
}

Map make_tileset_preview(Map map, const TilesetPtr& source, const TilesetPtr& target) {
    // Props, tile layers and paths have no equivalent in `target`, so they keep their art.
    const TilesetPtr original_copy = std::make_shared<const Tileset>(*source);
    map.for_each_layer([&](Layer& layer) {
        if (layer.get_tileset() == nullptr || *layer.get_tileset() != source) {
            return;
        }
        if (auto* terrain = layer.as<TerrainLayer>(); terrain && !terrain->is_path_layer()) {
            terrain->pins = TileGrid(map.size);
        } else {
            *layer.get_tileset() = original_copy;
        }
    });
    switch_tileset(map, source, target, match_similar_terrains(*source, *target));
    return map;
}

} // namespace ecotone
