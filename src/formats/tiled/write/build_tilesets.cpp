// DocumentBuilder: tilesets, their tiles and their Wang sets.

#include "formats/tiled/write/document_builder.hpp"

#include "core/text.hpp"
#include "formats/collider_properties.hpp"

#include <format>

namespace ecotone::tiled {
namespace {

using WangId = std::array<int, wang_id_order.size()>;

WangId make_wang_id(const BakedSheet& sheet, const Pattern& pattern) {
    WangId id{};
    std::ranges::transform(wang_id_order, id.begin(), [&](Direction direction) {
        return sheet.matches_direction(direction) ? sheet.find_terrain_index(pattern[direction]) + 1
                                                  : 0;
    });
    return id;
}

/// A Wang id omits the tile's center, so Tiled would scatter an isolated tile over the surrounding
/// terrain.
double compute_probability(const BakedSheet& sheet, const BakedTileInfo& info) {
    const auto& pattern = info.terrain_pattern;
    const bool has_fill_wang_id =
        pattern && !pattern->is_uniform() &&
        make_wang_id(sheet, *pattern) ==
            make_wang_id(sheet, Pattern::make_uniform((*pattern)[north])) &&
        !has_corner_tiles(*sheet.scheme);
    return has_fill_wang_id ? 0 : info.weight;
}

/// Returns the fill tile that represents `terrain` in Tiled's palette, or -1.
BakedTileIndex find_fill_tile(const BakedSheet& sheet, Terrain terrain) {
    const auto it = std::ranges::find_if(sheet.tiles, [&](const auto& tile) {
        return tile.second.terrain_pattern == Pattern::make_uniform(terrain);
    });
    return it == sheet.tiles.end() ? -1 : it->first;
}

} // namespace

Record DocumentBuilder::build_tileset(int sheet_index) const {
    const BakedSheet& sheet = baked_.get_sheets()[sheet_index];
    Record record;
    record.add("firstgid", first_gids_[sheet_index])
        .add("name", sheet.name)
        .add("tilewidth", sheet.grid.tile_size.width)
        .add("tileheight", sheet.grid.tile_size.height)
        .add("spacing", sheet.grid.spacing)
        .add("margin", sheet.grid.margin.x)
        .add("tilecount", sheet.grid_size.get_area())
        .add("columns", sheet.grid_size.width)
        .add("tileoffset", Record().add("x", 0).add("y", 0));
    if (dialect_ == Dialect::lua) {
        const auto [width, height] = sheet.grid.tile_size;
        record.add("objectalignment", "unspecified")
            .add("grid", Record()
                             .add("orientation", "orthogonal")
                             .add("width", width)
                             .add("height", height));
    }
    add_properties(record, sheet.properties);
    add_image(record, sheet.file, sheet.image_size);

    List tiles;
    for (const auto& [tile_index, info] : sheet.tiles) {
        const double probability = compute_probability(sheet, info);
        if (probability != 1 || !info.class_name.empty() || !info.properties.empty() ||
            !info.animation.frame_durations_ms.empty()) {
            tiles.add("tile", build_tile(tile_index, info).add("probability", probability));
        }
    }
    record.add("tiles", std::move(tiles));
    const bool has_wang_set = sheet.scheme && sheet.terrains.size() <= max_wang_color_count;
    add_wrapped_list(record, "wangsets",
                     has_wang_set ? List().add("wangset", build_wang_set(sheet)) : List());
    return record;
}

Record DocumentBuilder::build_tile(BakedTileIndex tile_index, const BakedTileInfo& info) const {
    Record record;
    record.add("id", tile_index);
    if (!info.class_name.empty()) {
        record.add("type", info.class_name);
    }
    add_properties(record, info.properties);
    if (!info.colliders.empty()) {
        record.add(dialect_ == Dialect::lua ? "objectGroup" : "objectgroup",
                   build_collision_group(info.colliders));
    }
    List frames;
    for (BakedTileIndex frame = info.animation.first_frame_index;
         const int duration_ms : info.animation.frame_durations_ms) {
        frames.add("frame", Record().add("tileid", frame++).add("duration", duration_ms));
    }
    if (!frames.items.empty()) {
        add_wrapped_list(record, "animation", std::move(frames));
    }
    return record;
}

Record DocumentBuilder::build_collision_group(const Colliders& colliders) const {
    ObjectLayer shapes{.sort_by_y = false};
    // Loaders make every shape of a colliding tile solid, so there only its property marks a
    // ladder.
    const bool is_blocking = std::ranges::any_of(colliders, &Collider::is_blocking);
    for (ObjectId id = 1; const Collider& collider : colliders) {
        if (collider.is_blocking() != is_blocking) {
            continue;
        }
        shapes.objects.append({.id = id++,
                               .shape = collider.shape,
                               .properties = make_kind_properties(collider.kind)});
    }
    return std::get<Record>(build_layer({.id = 1, .content = std::move(shapes)}).value);
}

Record DocumentBuilder::build_wang_set(const BakedSheet& sheet) const {
    const Scheme scheme = *sheet.scheme;
    List colors;
    const std::vector<TerrainDefinition>& terrains = sheet.tileset->terrains;
    for (const Terrain terrain : sheet.terrains) {
        Record color;
        color.add("name", terrains[terrain].name);
        add_color(color, "color", terrains[terrain].color);
        color.add("tile", find_fill_tile(sheet, terrain)).add("probability", 1);
        add_properties(color, terrains[terrain].properties);
        colors.add("wangcolor", std::move(color));
    }
    List tiles;
    for (const auto& [tile_index, info] : sheet.tiles) {
        const WangId id =
            info.terrain_pattern ? make_wang_id(sheet, *info.terrain_pattern) : WangId{};
        if (id == WangId{}) {
            continue;
        }
        Record tile;
        tile.add("tileid", tile_index);
        if (dialect_ == Dialect::tmx) {
            tile.add("wangid", join(id, ","));
        } else {
            List color_indices;
            std::ranges::for_each(id, [&](int color) { color_indices.add("", color); });
            tile.add("wangid", std::move(color_indices));
        }
        tiles.add("wangtile", std::move(tile));
    }
    Record record;
    record.add("name", sheet.name)
        .add(dialect_ == Dialect::lua ? "wangsettype" : "type", has_corner_tiles(scheme)  ? "corner"
                                                                : ignores_corners(scheme) ? "edge"
                                                                                          : "mixed")
        .add("tile", -1);
    add_properties(record, {});
    record.add("colors", std::move(colors)).add("wangtiles", std::move(tiles));
    return record;
}

} // namespace ecotone::tiled
