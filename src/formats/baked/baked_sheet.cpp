#include "formats/baked/baked_sheet.hpp"

#include "formats/collider_properties.hpp"
#include "image/png.hpp"
#include "io/paths.hpp"
#include "map/tile_collision.hpp"

#include <numeric>

namespace ecotone {
namespace {

BakedSheet make_sheet(std::string name, std::string_view role, const TilesetPtr& tileset,
                      TileFormat format, int column_count) {
    return {.name = std::move(name),
            .role = role,
            .tileset = tileset,
            .grid = {format.size, {format.extrusion, format.extrusion}, 2 * format.extrusion},
            .grid_size = {column_count, 0}};
}

/// Some engines require adjacent frames of equal duration, so longer frames are repeated unless
/// that exceeds the frame limit.
BakedAnimation add_animation(BakedSheet& sheet, std::span<const Frame> frames,
                             const std::function<Image(int time_ms)>& draw) {
    constexpr int max_uniform_frame_count = 64;
    int gcd_ms = 0;
    std::int64_t total_ms = 0;
    for (const Frame frame : frames) {
        gcd_ms = std::gcd(gcd_ms, frame.duration_ms);
        total_ms += frame.duration_ms;
    }
    BakedAnimation animation;
    if (gcd_ms > 0 && total_ms / gcd_ms <= max_uniform_frame_count) {
        animation.frame_durations_ms.assign(total_ms / gcd_ms, gcd_ms);
    } else {
        std::ranges::transform(frames, std::back_inserter(animation.frame_durations_ms),
                               &Frame::duration_ms);
    }
    std::vector<BakedSheet::DrawFunction> draw_functions;
    for (int start_ms = 0; const int duration_ms : animation.frame_durations_ms) {
        draw_functions.emplace_back([draw, start_ms] { return draw(start_ms); });
        start_ms += duration_ms;
    }
    animation.first_frame_index = sheet.add_frames(std::move(draw_functions));
    return animation;
}

int compute_column_count(std::size_t tile_count) {
    return int(std::bit_ceil(unsigned(std::ceil(std::sqrt(tile_count)))));
}

/// Does nothing if a property with the same name exists.
void add_default_property(Properties& properties, const Property& property) {
    if (std::ranges::count(properties, property.name, &Property::name) == 0) {
        properties.push_back(property);
    }
}

/// For engines with whole-tile collision, where a thin collider would block the entire tile.
bool is_center_blocked(const Colliders& colliders, Size size) {
    return std::ranges::any_of(colliders, [&](const Collider& collider) {
        return collider.kind == ColliderKind::solid && collider.shape.is_closed() &&
               std::ranges::any_of(split_into_convex_pieces(collider.shape),
                                   [&](const Polygon& piece) {
                                       return is_in_convex_polygon(Vec::from_size(size) / 2, piece);
                                   });
    });
}

/// The properties that describe `colliders`.
Properties make_collision_properties(const Colliders& colliders) {
    Properties properties;
    if (std::ranges::any_of(colliders, &Collider::is_blocking)) {
        properties.push_back({"collides", true});
    }
    for (const ColliderKind kind :
         {ColliderKind::one_way, ColliderKind::ladder, ColliderKind::passage}) {
        if (std::ranges::contains(colliders, kind, &Collider::kind)) {
            properties.append_range(make_kind_properties(kind));
        }
    }
    return properties;
}

void set_colliders(BakedTileInfo& info, Colliders colliders) {
    for (const Property& property : make_collision_properties(colliders)) {
        add_default_property(info.properties, property);
    }
    std::erase_if(colliders, [](const Collider& c) { return c.kind == ColliderKind::passage; });
    info.colliders = std::move(colliders);
}

/// A face or slope has the metadata of its topmost sheet tile.
const TileMetadata& get_source_metadata(const Atlas& atlas, TileId id) {
    const BakedTile& tile = atlas.get_tile(id);
    return atlas.get_tileset().get_tile_metadata(
        tile.features == CellFeatures{} ? tile.variant.source : tile.variant.recipe.back().tile);
}

BakedTileInfo make_tile_info(Atlas& atlas, TileId id, Size size) {
    const TileMetadata& metadata = get_source_metadata(atlas, id);
    BakedTileInfo info{metadata.class_name, metadata.properties};
    set_colliders(info, transform_to_frame({.size = Vec::from_size(size)}, get_colliders(atlas, id),
                                           atlas.get_tile_size()));
    return info;
}

/// The terrains whose properties `tile` has, in descending order of precedence.
std::vector<Terrain> get_property_terrains(const TerrainRules& rules, const BakedTile& tile) {
    const CellFeatures& features = tile.features;
    for (const Terrain terrain :
         {features.opening.terrain, features.wall.terrain, features.slope_terrain}) {
        if (terrain != 0) {
            return {terrain, rules.resolve_alias(terrain)};
        }
    }
    return {tile.pattern->center};
}

BakedTileInfo make_terrain_tile_info(Atlas& atlas, TileId id, Size size) {
    BakedTileInfo info = make_tile_info(atlas, id, size);
    const BakedTile& tile = atlas.get_tile(id);
    if (get_source_metadata(atlas, id).collision.empty() &&
        is_center_blocked(info.colliders, size)) {
        add_default_property(info.properties, {"collides_at_centre", true});
    }
    for (const Terrain terrain : get_property_terrains(atlas.get_rules(), tile)) {
        for (const Property& property : atlas.get_tileset().terrains[terrain].properties) {
            add_default_property(info.properties, property);
        }
    }
    info.is_used = true;
    if (tile.features == CellFeatures{}) {
        // Other editors assign one terrain to the side that two tiles share, so they cannot
        // represent a `base-n` tile that depends on a senior neighbor.
        info.terrain_pattern =
            atlas.get_scheme() == Scheme::base_n
                ? normalize_pattern(Scheme::sides, atlas.get_rules(), *tile.pattern)
                : *tile.pattern;
        info.weight = info.terrain_pattern == tile.pattern ? tile.variant.weight : 0;
    }
    return info;
}

} // namespace

BakedTileIndex BakedSheet::add_tile(DrawFunction draw) {
    draw_functions.push_back(std::move(draw));
    return BakedTileIndex(draw_functions.size()) - 1;
}

BakedTileIndex BakedSheet::add_frames(std::vector<DrawFunction> frames) {
    const auto column_count = std::size_t(grid_size.width);
    if (const std::size_t column = draw_functions.size() % column_count;
        column > 0 && column + frames.size() > column_count) {
        draw_functions.resize(draw_functions.size() - column + column_count);
    }
    draw_functions.append_range(frames);
    return BakedTileIndex(draw_functions.size() - frames.size());
}

BakedTileIndex BakedSheet::get_or_add_copy(BakedTileIndex original, Colliders colliders) {
    for (auto [it, end] = copies.equal_range(original); it != end; ++it) {
        if (tiles[it->second].colliders == colliders) {
            return it->second;
        }
    }
    BakedTileInfo info = tiles.at(original);
    const Properties old_properties = make_collision_properties(info.colliders);
    std::erase_if(info.properties, [&](const Property& property) {
        return property.name == "collides_at_centre"
                   ? !is_center_blocked(colliders, grid.tile_size)
                   : std::ranges::contains(old_properties, property);
    });
    set_colliders(info, std::move(colliders));
    info.terrain_pattern.reset();
    info.is_used = true;
    const BakedTileIndex index = add_tile(draw_functions[original]);
    const auto first_frame = draw_functions.begin() + info.animation.first_frame_index;
    info.animation.first_frame_index =
        add_frames({first_frame, first_frame + std::ssize(info.animation.frame_durations_ms)});
    tiles[index] = std::move(info);
    copies.emplace(original, index);
    return index;
}

Image BakedSheet::render() {
    grid_size.height =
        std::max((int(draw_functions.size()) + grid_size.width - 1) / grid_size.width, 1);
    const auto width = std::int64_t{grid_size.width} * (grid.tile_size.width + grid.spacing);
    const auto height = std::int64_t{grid_size.height} * (grid.tile_size.height + grid.spacing);
    run_with_file_context(path_from_utf8(name), [&] { validate_image_size(width, height); });
    image_size = {int(width), int(height)};
    Image image(image_size);
    for (BakedTileIndex tile_index = 0; tile_index < std::ssize(draw_functions); ++tile_index) {
        if (!draw_functions[tile_index]) {
            continue;
        }
        const Rect cell = grid.get_cell_rect(get_cell(tile_index));
        image.paste(draw_functions[tile_index]().get_resized(grid.tile_size), cell.get_origin());
        if (const int extrusion = grid.margin.x; extrusion > 0) {
            for_each_point(cell.get_expanded(extrusion),
                           [&](Point p) { image[p] = image[cell.clamp_point(p)]; });
        }
    }
    return image;
}

void add_drawn_patterns(Atlas& atlas) {
    const DrawnTileIndex art(atlas.get_tileset(), atlas.get_scheme());
    for (const Pattern& pattern : art.get_patterns()) {
        if (pattern == normalize_pattern(atlas.get_scheme(), atlas.get_rules(), pattern)) {
            atlas.get_variants(pattern);
        }
    }
}

BakedSheet bake_terrain_sheet(const TilesetPtr& tileset, Atlas& atlas, TileId stable_tile_count,
                              TileFormat format, std::map<TileId, BakedTileIndex>& tile_indices) {
    constexpr int min_column_count = 16;
    BakedSheet sheet =
        make_sheet(tileset->name, "atlas", tileset, format,
                   std::max(compute_column_count(stable_tile_count), min_column_count));
    sheet.scheme = atlas.get_scheme();
    sheet.properties = tileset->properties;
    for (int terrain = sheet.scheme == Scheme::paths || tileset->has_empty_terrain() ? 1 : 0;
         terrain < std::ssize(tileset->terrains); ++terrain) {
        if (tileset->terrains[terrain].role == TerrainRole::plain) {
            sheet.terrains.push_back(Terrain(terrain));
        }
    }
    for (const Sheet& source : tileset->sheets) {
        for (const Property& property : source.properties) {
            add_default_property(sheet.properties, property);
        }
    }

    for (TileId id = 1; id < atlas.get_tile_count(); ++id) {
        if (!atlas.get_tile(id).pattern) {
            continue;
        }
        tile_indices[id] = sheet.add_tile([&atlas, id] { return atlas.render_tile(id); });
        BakedTileInfo& info = sheet.tiles[tile_indices[id]] =
            make_terrain_tile_info(atlas, id, format.size);
        info.animation = add_animation(sheet, atlas.get_tile(id).frames, [&atlas, id](int time_ms) {
            return atlas.render_tile(atlas.get_frame_at(id, time_ms));
        });
    }
    return sheet;
}

BakedSheet bake_stamp_sheet(const TilesetPtr& tileset, Atlas& atlas, int sheet_index,
                            TileFormat format) {
    const Sheet& source = tileset->sheets[sheet_index];
    const Rect cells = Rect::from_size(source.get_size_in_cells());
    BakedSheet sheet = make_sheet(tileset->name, "tiles", tileset, format, cells.width);
    sheet.properties = source.properties;
    for (const Property& property : tileset->properties) {
        add_default_property(sheet.properties, property);
    }

    for_each_point(cells, [&](Point cell) {
        sheet.add_tile([&source, cell] { return source.get_tile_image(cell); });
    });
    for (const auto& [cell, metadata] : source.tile_metadata) {
        if (!cells.contains(cell)) {
            continue;
        }
        const SheetTile tile = SheetTile::from_cell(sheet_index, cell);
        const TileId id = atlas.get_stamped_tile(tile);
        BakedTileInfo& info = sheet.tiles[cell.y * cells.width + cell.x];
        info = make_tile_info(atlas, id, format.size);
        info.weight = metadata.weight;
        info.animation =
            add_animation(sheet, atlas.get_tile(id).frames, [tileset, tile](int time_ms) {
                return tileset->get_tile_image(get_frame_at(*tileset, tile, time_ms));
            });
    }
    return sheet;
}

BakedSheet bake_prop_sheet(const TilesetPtr& tileset, int extrusion) {
    Rect cell;
    for (const Prop& prop : tileset->props) {
        cell = cell | Rect::from_size(prop.region.size());
    }
    BakedSheet sheet =
        make_sheet(tileset->name + " props", "props", tileset, {cell.size(), extrusion},
                   compute_column_count(tileset->props.size()));
    for (const Prop& prop : tileset->props) {
        const Point corner{0, cell.height - prop.region.height};
        BakedTileInfo& info = sheet.tiles[sheet.add_tile([tileset, &prop, cell, corner] {
            Image image(cell.size());
            image.paste(tileset->sheets[prop.sheet].crop_image(prop.region), corner);
            return image;
        })];
        info.class_name = prop.name;
        const Point foot = corner + prop.anchor;
        info.properties = {{"foot_x", std::int64_t{foot.x}}, {"foot_y", std::int64_t{foot.y}}};
        set_colliders(
            info, transform_to_frame(to_shape(Rect::from_origin_size(corner, prop.region.size())),
                                     prop.collision, prop.region.size()));
    }
    return sheet;
}

} // namespace ecotone
