#include "io/map_tilesets.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/unique_names.hpp"
#include "io/tileset_file.hpp"
#include "io/tileset_json.hpp"
#include "map/retarget.hpp"

#include <algorithm>
#include <expected>
#include <format>
#include <optional>
#include <ranges>

namespace ecotone {
namespace {

bool is_external(const Tileset& tileset) {
    return tileset.location.kind != ResourceLocation::Kind::embedded;
}

/// The scope of the unknown members of an external tileset's entry, or of one of its terrains.
std::string get_snapshot_scope(const Tileset& tileset, std::string_view terrain_id = {}) {
    return std::format("tilesets/{}/{}", tileset.location.name, terrain_id);
}

/// The subset of `tileset` needed to keep editing `map` if the tileset's file changes or is
/// missing.
Tileset make_tileset_snapshot(const Tileset& tileset, const Map& map) {
    const auto get_members = [&](std::string_view terrain_id) {
        return get_nested_members(map.unknown_members, get_snapshot_scope(tileset, terrain_id));
    };
    Tileset snapshot{.name = tileset.name,
                     .location = tileset.location,
                     .scheme = tileset.scheme,
                     .tile_size = tileset.tile_size,
                     .terrains = {},
                     .extra_borders = tileset.extra_borders,
                     .unknown_members = get_members({})};
    for (const TerrainDefinition& terrain : tileset.terrains) {
        snapshot.terrains.push_back({.name = terrain.name,
                                     .color = terrain.color,
                                     .junior = terrain.junior,
                                     .id = terrain.id,
                                     .unknown_members = get_members(terrain.id)});
    }
    return snapshot;
}

/// Removes the "#N" that distinguishes entries with the same base id.
std::string remove_id_suffix(const std::string& id) {
    const std::size_t index = id.find_last_not_of("0123456789");
    return index != std::string::npos && id[index] == '#' ? id.substr(0, index) : id;
}

/// Returns how to load the external tileset that `id` names, if it names one.
std::optional<ResourceLocation::Kind> find_location_kind(const std::string& id) {
    const std::string name = remove_id_suffix(id);
    if (get_extension(path_from_utf8(name)) == tileset_extension) {
        return ResourceLocation::Kind::file;
    }
    if (std::ranges::contains(list_built_in_tilesets(), name)) {
        return ResourceLocation::Kind::built_in;
    }
    return std::nullopt;
}

/// An entry of "tilesets" to be written.
struct TilesetEntry {
    /// An embedded tileset, or a snapshot.
    TilesetPtr content;
    std::vector<TilesetPtr> tilesets{};
    LayerId lowest_layer_id = limits::max_id;

    /// An external tileset's id is its location, so that a layer still loads without the entry.
    std::string get_base_id(const DocumentDestination& destination) const {
        const ResourceLocation& location = content->location;
        std::string id = location.kind == ResourceLocation::Kind::file
                             ? destination.to_stored_path(location.name)
                         : is_external(*content) ? location.name
                                                 : content->name;
        id.resize(get_valid_utf8_length(id));
        // The id must not name another tileset.
        return find_location_kind(id).value_or(location.kind) == location.kind ? id
                                                                               : id + " (custom)";
    }
};

/// Tilesets that were loaded from one file share an entry.
std::vector<TilesetEntry> collect_tileset_entries(const Map& map) {
    std::vector<TilesetEntry> entries;
    std::map<TilesetPtr, std::size_t> entry_indices;
    for (const TilesetPtr& tileset : map.get_tilesets()) {
        const TilesetPtr content =
            is_external(*tileset)
                ? std::make_shared<const Tileset>(make_tileset_snapshot(*tileset, map))
                : tileset;
        auto it = std::ranges::find_if(entries, [&](const TilesetEntry& entry) {
            return is_external(*content) && *entry.content == *content;
        });
        if (it == entries.end()) {
            it = entries.insert(it, {content});
        }
        it->tilesets.push_back(tileset);
        entry_indices[tileset] = std::size_t(it - entries.begin());
    }
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        if (const TilesetPtr* tileset = resolved.layer->get_tileset()) {
            LayerId& lowest_id = entries[entry_indices.at(*tileset)].lowest_layer_id;
            lowest_id = std::min(lowest_id, resolved.layer->id);
        }
    }
    return entries;
}

/// Loads each tileset file once.
class ExternalTilesets {
public:
    explicit ExternalTilesets(ImageCache* image_cache) : image_cache_(image_cache) {}

    const std::expected<TilesetPtr, std::string>& load(const ResourceLocation& location) {
        const auto [it, is_new] = results_.try_emplace({location.kind, location.name});
        try {
            if (is_new) {
                it->second = load_tileset(location, image_cache_);
            }
        } catch (const Error& error) {
            it->second = std::unexpected(error.what());
        }
        return it->second;
    }

private:
    ImageCache* image_cache_;
    std::map<std::pair<ResourceLocation::Kind, std::string>, std::expected<TilesetPtr, std::string>>
        results_;
};

} // namespace

std::map<TilesetPtr, std::string> write_map_tilesets(JsonWriter& out, const Map& map,
                                                     DocumentDestination& destination) {
    const std::vector<TilesetEntry> entries = collect_tileset_entries(map);
    std::map<std::string, int> base_id_counts;
    for (const TilesetEntry& entry : entries) {
        ++base_id_counts[entry.get_base_id(destination)];
    }
    // Neither the ids nor the order of the entries depend on the order of the layers.
    std::map<std::string, TilesetPtr> contents;
    std::map<TilesetPtr, std::string> ids;
    UniqueNameGenerator generator;
    for (const TilesetEntry& entry : entries) {
        const std::string base_id = entry.get_base_id(destination);
        const std::string id = generator.generate_name(
            base_id_counts[base_id] == 1 ? base_id
                                         : std::format("{}#{}", base_id, entry.lowest_layer_id));
        contents[id] = entry.content;
        for (const TilesetPtr& tileset : entry.tilesets) {
            ids[tileset] = id;
        }
    }
    out.write_array_member("tilesets", contents, JsonWriter::multiline, [&](const auto& item) {
        out.write_object(JsonWriter::single_line, [&] {
            const auto& [id, content] = item;
            out.write_member("id", id);
            if (is_external(*content)) {
                destination.write_location(out, content->location);
            }
            write_tileset(out, *content, destination);
        });
    });
    return ids;
}

StoredTileset::StoredTileset(Tileset stored_version, TilesetPtr current_version)
    : tileset_(std::make_shared<Tileset>(std::move(stored_version))),
      current_version_(std::move(current_version)) {
    if (current_version_) {
        // With the current sheet indices, binding need not renumber any tile.
        tileset_->sheets.clear();
        for (const Sheet& sheet : current_version_->sheets) {
            tileset_->sheets.push_back({.grid = sheet.grid, .id = sheet.id});
        }
    }
    for (const auto& [index, sheet] : std::views::enumerate(tileset_->sheets)) {
        sheet_indices_.emplace(sheet.id, int(index));
    }
}

Terrain StoredTileset::resolve_terrain(const std::string& id) {
    if (const auto it = terrain_indices_.find(id); it != terrain_indices_.end()) {
        return it->second;
    }
    const auto terrain =
        tileset_->find_terrain_by_id(id).or_else([&] { return tileset_->find_terrain(id); });
    const int terrain_count = int(tileset_->terrains.size());
    if (!terrain) {
        if (terrain_count == limits::max_terrain_count) {
            throw Error(std::format(R"(terrain "{}" exceeds the limit of {} terrains in a tileset)",
                                    id, limits::max_terrain_count));
        }
        tileset_->terrains.push_back({.name = id,
                                      .color = make_distinct_color(terrain_count),
                                      .is_orphaned = true,
                                      .id = id});
    }
    return terrain_indices_[id] = terrain.value_or(Terrain(terrain_count));
}

int StoredTileset::resolve_sheet(const std::string& id) {
    const auto [it, is_new] = sheet_indices_.try_emplace(id, int(tileset_->sheets.size()));
    if (is_new) {
        if (id.empty() || it->second == limits::max_sheet_count) {
            throw Error(std::format(R"(sheet id "{}" is empty, or exceeds the limit of {} sheets)",
                                    id, limits::max_sheet_count));
        }
        tileset_->sheets.push_back({.grid = {tileset_->tile_size}, .id = id, .is_orphaned = true});
    }
    return it->second;
}

void StoredTileset::bind_layers(Map& map) {
    tileset_->validate();
    try {
        if (current_version_) {
            rebind_tileset(map, tileset_, current_version_);
        }
    } catch (const Error& error) {
        tileset_->load_error = error.what();
        for (Sheet& sheet : tileset_->sheets) {
            sheet.is_orphaned = true;
        }
    }
}

StoredTilesets read_map_tilesets(const JsonReader& root, const DocumentSource& source, Map& map) {
    StoredTilesets tilesets;
    ExternalTilesets external_tilesets(source.image_cache);
    for (const JsonReader& node : root.get_items_or_empty("tilesets", limits::max_layer_count)) {
        const bool has_location = node.find_member("file") || node.find_member("built_in");
        Tileset tileset = read_tileset(
            node, source, has_location ? TilesetRole::snapshot : TilesetRole::embedded);
        TilesetPtr current_version;
        if (has_location) {
            tileset.location = source.read_location(node);
            const auto& result = external_tilesets.load(tileset.location);
            current_version = result.value_or(nullptr);
            tileset.load_error = result.error_or("");
            const auto keep_members = [&](std::string_view terrain_id,
                                          const UnknownMembers& members) {
                const std::string scope = get_snapshot_scope(tileset, terrain_id);
                if (get_nested_members(map.unknown_members, scope).empty()) {
                    add_nested_members(map.unknown_members, scope, members);
                }
            };
            keep_members({}, tileset.unknown_members);
            for (const TerrainDefinition& terrain : tileset.terrains) {
                keep_members(terrain.id, terrain.unknown_members);
            }
        }
        const auto id_node = source.version > 1 ? node.find_member("id") : std::nullopt;
        const std::string id = id_node ? read_id(*id_node) : std::to_string(tilesets.size());
        if (!tilesets.try_emplace(id, std::move(tileset), current_version).second) {
            node.throw_error(std::format(R"(an earlier tileset also has the id "{}")", id));
        }
    }
    return tilesets;
}

StoredTileset load_unlisted_tileset(const std::string& id, const DocumentSource& source,
                                    const Map& map) {
    const std::optional<ResourceLocation::Kind> kind = find_location_kind(id);
    if (!kind) {
        throw Error(std::format("it is neither a built-in tileset nor the path of an {} file",
                                tileset_extension));
    }
    const std::string name = remove_id_suffix(id);
    const TilesetPtr tileset = load_tileset(
        ResourceLocation{*kind,
                         kind == ResourceLocation::Kind::file ? source.resolve_path(name) : name},
        source.image_cache);
    return {make_tileset_snapshot(*tileset, map), tileset};
}

} // namespace ecotone
