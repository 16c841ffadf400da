#include "formats/godot/tile_set.hpp"

#include <format>

namespace ecotone::godot {
namespace {

/// Indexed by `Direction`.
constexpr std::array peering_bits{"top_side",           "right_side",       "bottom_side",
                                  "left_side",          "top_right_corner", "bottom_right_corner",
                                  "bottom_left_corner", "top_left_corner"};

std::string_view get_terrain_mode(Scheme scheme) {
    return has_corner_tiles(scheme) ? "1" : ignores_corners(scheme) ? "2" : "0";
}

class TileSetWriter {
public:
    explicit TileSetWriter(const BakedMap& baked) : baked_(baked) {}

    std::vector<Section> build_sections() && {
        tile_set_.set("tile_size", serialize(baked_.get_map().tile_size))
            .set("physics_layer_0/collision_layer", "1");
        std::vector<Section> sections;
        std::vector<std::size_t> ids;
        for (std::size_t id = 0; id < baked_.get_sheets().size(); ++id) {
            const BakedSheet& sheet = baked_.get_sheets()[id];
            if (sheet.grid.tile_size == baked_.get_map().tile_size &&
                std::ranges::any_of(sheet.tiles, [](const auto& t) { return t.second.is_used; })) {
                sections.push_back(build_atlas_source(id));
                ids.push_back(id);
            }
        }
        if (has_ladders_) {
            tile_set_.set("physics_layer_1/collision_layer", ladder_collision_layer);
        }
        for (const std::size_t id : ids) {
            tile_set_.set(std::format("sources/{}", id),
                          std::format("SubResource(\"source_{}\")", id));
        }
        sections.push_back(std::move(tile_set_));
        return sections;
    }

private:
    /// Sets a property of one tile.
    using PropertySetter = std::function<void(std::string_view key, std::string_view value)>;

    Section build_atlas_source(std::size_t id) {
        const BakedSheet& sheet = baked_.get_sheets()[id];
        Section section(
            std::format(R"(sub_resource type="TileSetAtlasSource" id="source_{}")", id));
        section.set("resource_name", serialize(sheet.name))
            .set("texture", format_texture_reference(id))
            .set("margins", serialize(Size{sheet.grid.margin.x, sheet.grid.margin.y}))
            .set("separation", serialize(Size{sheet.grid.spacing, sheet.grid.spacing}))
            .set("texture_region_size", serialize(sheet.grid.tile_size));
        for (const auto& [tile_index, info] : sheet.tiles) {
            const Point cell = get_atlas_cell(sheet, tile_index);
            if (info.is_used) {
                add_tile(sheet, info, [&](std::string_view key, std::string_view value) {
                    section.set(std::format("{}:{}/{}", cell.x, cell.y, key), value);
                });
            }
        }
        if (sheet.scheme) {
            add_terrain_set(sheet);
        }
        return section;
    }

    void add_tile(const BakedSheet& sheet, const BakedTileInfo& info,
                  const PropertySetter& set_property) {
        if (std::ssize(info.animation.frame_durations_ms) > sheet.grid_size.width) {
            set_property("animation_columns", std::to_string(sheet.grid_size.width));
        }
        for (int frame = 0; const int duration_ms : info.animation.frame_durations_ms) {
            set_property(std::format("animation_frame_{}/duration", frame++),
                         serialize(duration_ms / 1000.0));
        }
        set_property("0", "0");
        if (info.terrain_pattern) {
            add_terrains(sheet, *info.terrain_pattern, set_property);
        }
        if (info.weight != 1) {
            set_property("0/probability", serialize(info.weight));
        }
        for (std::array<int, 2> polygon_counts{}; Collider collider : info.colliders) {
            collider.shape.position =
                collider.shape.position - Vec::from_size(sheet.grid.tile_size) / 2;
            if (const auto polygon = to_collision_polygon(collider.shape)) {
                const int layer = collider.is_blocking() ? 0 : 1;
                has_ladders_ = has_ladders_ || layer == 1;
                const std::string key =
                    std::format("0/physics_layer_{}/polygon_{}/", layer, polygon_counts[layer]++);
                set_property(key + "points", serialize(*polygon));
                if (collider.kind == ColliderKind::one_way) {
                    set_property(key + "one_way", "true");
                }
            }
        }
        Properties properties = info.properties;
        if (!info.class_name.empty()) {
            properties.push_back({"class", info.class_name});
        }
        for (const Property& property : properties) {
            set_property(std::format("0/custom_data_{}", get_or_add_data_layer(property)),
                         serialize(property.value, baked_.get_output_path()));
        }
    }

    void add_terrains(const BakedSheet& sheet, const Pattern& pattern,
                      const PropertySetter& set_property) const {
        const auto set_terrain = [&](const std::string& key, Terrain terrain) {
            if (const int index = sheet.find_terrain_index(terrain); index >= 0) {
                set_property(key, std::to_string(index));
            }
        };
        set_property("0/terrain_set", std::to_string(terrain_set_count_));
        set_terrain("0/terrain", pattern.center);
        for (const Direction direction : directions) {
            if (sheet.matches_direction(direction)) {
                set_terrain(std::format("0/terrains_peering_bit/{}", peering_bits[direction]),
                            pattern[direction]);
            }
        }
    }

    void add_terrain_set(const BakedSheet& sheet) {
        const std::string key_prefix = std::format("terrain_set_{}/", terrain_set_count_++);
        tile_set_.set(key_prefix + "mode", get_terrain_mode(*sheet.scheme));
        for (int terrain_index = 0; const Terrain source_terrain : sheet.terrains) {
            const TerrainDefinition& definition = sheet.tileset->terrains[source_terrain];
            const std::string terrain = std::format("{}terrain_{}/", key_prefix, terrain_index++);
            tile_set_.set(terrain + "name", serialize(definition.name));
            tile_set_.set(terrain + "color", serialize(definition.color));
        }
    }

    /// A custom data layer has one type, so a name used with two types gets two layers.
    std::size_t get_or_add_data_layer(const Property& property) {
        const int type = get_variant_type(property.value);
        const auto [entry, is_new] =
            data_layers_.try_emplace({property.name, type}, data_layers_.size());
        if (is_new) {
            const std::string layer = std::format("custom_data_layer_{}/", entry->second);
            tile_set_.set(layer + "name", serialize(data_names_.generate_name(property.name)));
            tile_set_.set(layer + "type", std::to_string(type));
        }
        return entry->second;
    }

    const BakedMap& baked_;
    Section tile_set_{R"(sub_resource type="TileSet" id="tiles")"};
    int terrain_set_count_ = 0;
    bool has_ladders_ = false;
    std::map<std::pair<std::string, int>, std::size_t> data_layers_;
    UniqueNameGenerator data_names_;
};

} // namespace

std::vector<Section> build_tile_set_sections(const BakedMap& baked) {
    return TileSetWriter(baked).build_sections();
}

Point get_atlas_cell(const BakedSheet& sheet, BakedTileIndex tile_index) {
    const BakedAnimation& animation = sheet.tiles.at(tile_index).animation;
    return sheet.get_cell(animation.frame_durations_ms.empty() ? tile_index
                                                               : animation.first_frame_index);
}

} // namespace ecotone::godot
