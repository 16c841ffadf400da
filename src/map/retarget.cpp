#include "map/retarget.hpp"

#include "core/error.hpp"
#include "core/unique_names.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

/// Maps each sheet index of a source tileset to its index in a target tileset, if any.
using SheetMapping = std::vector<std::optional<int>>;

bool changes_indices(const auto& mapping) {
    return std::ranges::any_of(std::views::enumerate(mapping), [](const auto& entry) {
        const auto& [index, match] = entry;
        return match && *match != index;
    });
}

void for_each_user(Map& map, const TilesetPtr& tileset, const std::function<void(Layer&)>& visit) {
    map.for_each_layer([&](Layer& layer) {
        if (layer.get_tileset() != nullptr && *layer.get_tileset() == tileset) {
            visit(layer);
        }
    });
}

Scheme get_layer_scheme(const TerrainLayer& layer, const TilesetPtr& tileset) {
    return layer.is_path_layer() ? TerrainLayer::make_path_layer(tileset, {1, 1}).field.scheme
                                 : tileset->scheme;
}

/// Calls `visit_grid` for the pins or stamped tiles of `layer`, or `visit_object(object, tile)` for
/// each of its tile objects. Both may modify the layer.
void visit_sheet_tiles(Layer& layer, const auto& visit_grid, const auto& visit_object) {
    if (auto* terrain_layer = layer.as<TerrainLayer>()) {
        visit_grid(terrain_layer->pins);
    } else if (auto* tile_layer = layer.as<TileLayer>()) {
        visit_grid(tile_layer->tiles);
    } else if (const auto* object_layer = layer.as<ObjectLayer>()) {
        const ObjectStore objects = object_layer->objects;
        for (const Object& object : objects.get_all()) {
            if (const auto* tile = std::get_if<SheetTile>(&object.art)) {
                visit_object(object, *tile);
            }
        }
    }
}

/// Replaces each sheet tile of `layer` by `convert(tile)`. Unchanged storage stays shared.
void transform_sheet_tiles(Layer& layer, const auto& convert) {
    const auto is_changed = [&](SheetTile tile) { return tile.has_art() && convert(tile) != tile; };
    visit_sheet_tiles(
        layer, [&](TileGrid& grid) { grid.transform(grid.find_points(is_changed), convert); },
        [&](const Object& object, SheetTile tile) {
            if (is_changed(tile)) {
                Object converted_object = object;
                converted_object.art = convert(tile);
                layer.as<ObjectLayer>()->objects.set(std::move(converted_object));
            }
        });
}

/// Appends to `target` each terrain that `mapping` lacks and `is_needed` accepts.
void append_orphaned_terrains(const Tileset& source, Tileset& target, TerrainMapping& mapping,
                              const auto& is_needed) {
    for (auto&& [index, match] : std::views::enumerate(mapping)) {
        if (!match && is_needed(index)) {
            const TerrainDefinition& terrain = source.terrains[index];
            const auto is_name_taken = [&](auto name) { return bool(target.find_terrain(name)); };
            const auto is_id_taken = [&](auto id) { return bool(target.find_terrain_by_id(id)); };
            target.terrains.push_back(
                {.name = make_unique_name(terrain.name, is_name_taken),
                 .color = terrain.color,
                 .junior = mapping[terrain.junior].value_or(0),
                 .is_orphaned = true,
                 .id = UniqueNameGenerator().generate_name(terrain.id, is_id_taken)});
            match = Terrain(target.terrains.size() - 1);
        }
    }
}

void convert_field(TerrainField& field, Scheme scheme, const TerrainMapping& mapping) {
    std::vector<Terrain> new_indices;
    for (const std::optional<Terrain> match : mapping) {
        new_indices.push_back(match.value_or(0));
    }
    const Size size = to_point_grid_size(scheme, field.get_size_in_tiles());
    if (changes_indices(mapping) || size != field.points.size()) {
        // Between cells and corners, the last row and column are repeated or dropped.
        const TerrainField old_field{.points = field.points};
        field.points = TerrainGrid::from_rows(size, [&](int y, std::span<Terrain> row) {
            old_field.read_area({0, std::min(y, old_field.points.size().height - 1), size.width, 1},
                                row.data());
            std::ranges::transform(row, row.begin(), [&](Terrain t) { return new_indices[t]; });
        });
    }
    field.scheme = scheme;
    if (field.outside_terrain) {
        field.outside_terrain = new_indices[*field.outside_terrain];
    }
}

SheetMapping match_sheets_by_id(const Tileset& source, const Tileset& target) {
    std::map<std::string_view, std::optional<int>> indices;
    for (const auto& [index, sheet] : std::views::enumerate(target.sheets)) {
        indices.emplace(sheet.id, int(index));
    }
    return source.sheets |
           std::views::transform([&](const Sheet& sheet) { return indices[sheet.id]; }) |
           std::ranges::to<SheetMapping>();
}

SheetMapping match_sheets_by_image(const Tileset& source, const Tileset& target) {
    // A placeholder has no images, and the user may be pointing at its file.
    if (!source.load_error.empty() && source.name == target.name &&
        source.scheme == target.scheme) {
        return match_sheets_by_id(source, target);
    }
    SheetMapping mapping;
    for (const Sheet& sheet : source.sheets) {
        const ResourceLocation& location = sheet.image.get_location();
        const auto it = std::ranges::find_if(target.sheets, [&](const Sheet& candidate) {
            return candidate.grid == sheet.grid &&
                   (location.kind == ResourceLocation::Kind::embedded
                        ? candidate.image == sheet.image
                        : candidate.image.get_location() == location);
        });
        mapping.push_back(it == target.sheets.end()
                              ? std::nullopt
                              : std::optional(int(it - target.sheets.begin())));
    }
    return mapping;
}

/// The binding of a map's layers from `source_` to `target_`, in preparation.
class TilesetBinding {
public:
    TilesetBinding(Map& map, TilesetPtr source, TilesetPtr target, TerrainMapping terrain_mapping,
                   SheetMapping sheet_mapping)
        : map_(map), source_(std::move(source)), target_(std::move(target)),
          terrain_mapping_(std::move(terrain_mapping)), sheet_mapping_(std::move(sheet_mapping)) {}

    /// Orphans each unmatched terrain that the map uses. If `keeps_orphans`, one that is already an
    /// orphan is assumed to be in use, which avoids reading the grids.
    void keep_terrains(bool keeps_orphans) {
        if (!std::ranges::contains(terrain_mapping_, std::optional<Terrain>())) {
            return;
        }
        std::vector<bool> used;
        Tileset extended = *target_;
        append_orphaned_terrains(*source_, extended, terrain_mapping_, [&](std::size_t index) {
            if (keeps_orphans && source_->terrains[index].is_orphaned) {
                return true;
            }
            if (used.empty()) {
                used = find_terrains_in_use();
            }
            return bool(used[index]);
        });
        if (extended.terrains.size() != target_->terrains.size()) {
            target_ = make_shared_tileset(std::move(extended));
        }
    }

    /// Orphans each unmatched sheet that the map uses, or that is already an orphan.
    void keep_sheets() {
        std::vector<bool> used;
        std::optional<Tileset> extended;
        for (auto&& [index, match] : std::views::enumerate(sheet_mapping_)) {
            const Sheet& sheet = source_->sheets[index];
            const bool is_known_orphan = sheet.is_orphaned && source_->load_error.empty();
            if (!match && !is_known_orphan && used.empty()) {
                used = find_sheets_in_use();
            }
            if (!match && (is_known_orphan || used[index])) {
                auto& sheets = (extended ? *extended : extended.emplace(*target_)).sheets;
                match = int(sheets.size());
                sheets.push_back({.grid = sheet.grid, .id = sheet.id, .is_orphaned = true});
            }
        }
        if (extended) {
            target_ = make_shared_tileset(std::move(*extended));
        }
    }

    void remove_unmatched_pins() { removes_unmatched_pins_ = true; }

    TilesetPtr commit() {
        std::vector<std::pair<Layer*, Layer::Content>> results;
        const bool converts_tiles = changes_indices(sheet_mapping_) || removes_unmatched_pins_;
        for_each_user(map_, source_, [&](Layer& original) {
            Layer layer{.content = original.content};
            auto* terrain_layer = layer.as<TerrainLayer>();
            if (terrain_layer != nullptr) {
                convert_field(terrain_layer->field, get_layer_scheme(*terrain_layer, target_),
                              terrain_mapping_);
            }
            if (converts_tiles) {
                transform_sheet_tiles(layer, [&](SheetTile tile) {
                    return convert_tile(tile, terrain_layer != nullptr);
                });
            }
            *layer.get_tileset() = target_;
            results.emplace_back(&original, std::move(layer.content));
        });
        for (auto& [layer, content] : results) {
            layer->content = std::move(content);
        }
        return target_;
    }

    /// Commits, then repairs the borders if the terrain rules have changed.
    TilesetPtr commit_and_repair() {
        commit();
        if (changes_indices(terrain_mapping_) || target_->get_rules() != source_->get_rules()) {
            for_each_user(map_, target_, [](Layer& layer) {
                if (auto* terrain_layer = layer.as<TerrainLayer>()) {
                    terrain_layer->repair_borders();
                }
            });
        }
        return target_;
    }

private:
    SheetTile convert_tile(SheetTile tile, bool is_pin) const {
        if (tile.sheet < std::ssize(sheet_mapping_) && sheet_mapping_[tile.sheet]) {
            tile.sheet = std::int16_t(*sheet_mapping_[tile.sheet]);
            return tile;
        }
        return is_pin && removes_unmatched_pins_ ? SheetTile{} : tile;
    }

    std::vector<bool> find_terrains_in_use() const {
        std::vector<bool> used(source_->terrains.size());
        for_each_user(map_, source_, [&](const Layer& layer) {
            if (const auto* terrain_layer = layer.as<TerrainLayer>()) {
                std::ranges::transform(used, find_used_terrains(*terrain_layer), used.begin(),
                                       std::logical_or{});
            }
        });
        return used;
    }

    std::vector<bool> find_sheets_in_use() const {
        std::vector<bool> used(source_->sheets.size());
        const auto mark_sheet = [&](SheetTile tile) {
            if (tile.has_art() && tile.sheet < std::ssize(used)) {
                used[tile.sheet] = true;
            }
        };
        const auto visit_grid = [&](const TileGrid& grid) {
            for (int y = 0; y < (grid.is_unmodified() ? 1 : grid.size().height); ++y) {
                grid.for_each_run(y, [&](SheetTile tile, int) { mark_sheet(tile); });
            }
        };
        for_each_user(map_, source_, [&](Layer& layer) {
            visit_sheet_tiles(layer, visit_grid,
                              [&](const Object&, SheetTile tile) { mark_sheet(tile); });
        });
        return used;
    }

    Map& map_;
    TilesetPtr source_;
    TilesetPtr target_;
    TerrainMapping terrain_mapping_;
    SheetMapping sheet_mapping_;
    bool removes_unmatched_pins_ = false;
};

} // namespace

TerrainMapping match_terrains_by_name(const Tileset& source, const Tileset& target) {
    TerrainMapping mapping;
    for (const TerrainDefinition& terrain : source.terrains) {
        mapping.push_back(target.find_terrain(terrain.name));
    }
    return mapping;
}

TerrainMapping match_terrains_by_id(const Tileset& source, const Tileset& target) {
    TerrainMapping mapping;
    for (const TerrainDefinition& terrain : source.terrains) {
        mapping.push_back(target.find_terrain_by_id(terrain.id));
    }
    for (auto&& [terrain, match] : std::views::zip(source.terrains, mapping)) {
        if (const auto namesake = match ? std::nullopt : target.find_terrain(terrain.name);
            namesake && !std::ranges::contains(mapping, namesake)) {
            match = namesake;
        }
    }
    return mapping;
}

std::vector<bool> find_used_terrains(const TerrainLayer& layer) {
    std::vector<bool> used(layer.tileset->terrains.size());
    for (int y = 0; y < layer.field.points.size().height; ++y) {
        layer.field.points.for_each_run(y, [&](Terrain terrain, int) { used[terrain] = true; });
    }
    if (layer.field.outside_terrain) {
        used[*layer.field.outside_terrain] = true;
    }
    return used;
}

TilesetPtr rebind_tileset(Map& map, const TilesetPtr& old_version, const TilesetPtr& new_version) {
    for_each_user(map, old_version, [&](const Layer& layer) {
        const auto* terrain_layer = layer.as<TerrainLayer>();
        if (terrain_layer != nullptr &&
            to_point_grid_size(get_layer_scheme(*terrain_layer, new_version), map.size) !=
                terrain_layer->field.points.size()) {
            throw Error(std::format("{}: has changed from {} to {} tiles; switch the map to it to "
                                    "convert the terrain",
                                    new_version->location.name, get_name(old_version->scheme),
                                    get_name(new_version->scheme)));
        }
    });
    TilesetBinding binding(map, old_version, new_version,
                           match_terrains_by_id(*old_version, *new_version),
                           match_sheets_by_id(*old_version, *new_version));
    binding.keep_terrains(true);
    binding.keep_sheets();
    return binding.commit();
}

TilesetPtr apply_tileset_edit(Map& map, const TilesetPtr& old_version,
                              const TilesetPtr& new_version, TerrainMapping mapping) {
    TilesetBinding binding(map, old_version, new_version, std::move(mapping),
                           match_sheets_by_id(*old_version, *new_version));
    binding.keep_terrains(false);
    binding.keep_sheets();
    return binding.commit_and_repair();
}

TilesetPtr switch_tileset(Map& map, const TilesetPtr& source, const TilesetPtr& target,
                          TerrainMapping mapping) {
    TilesetBinding binding(map, source, target, std::move(mapping),
                           match_sheets_by_image(*source, *target));
    binding.keep_terrains(false);
    binding.remove_unmatched_pins();
    return binding.commit_and_repair();
}

} // namespace ecotone
