#include "map/tile_collision.hpp"

#include "map/box_merger.hpp"
#include "map/collision.hpp"
#include "map/terrain_regions.hpp"

#include <ranges>

namespace ecotone {
namespace {

/// Nullopt if `terrain` has no collision.
std::optional<ColliderKind> get_collider_kind(const Atlas& atlas, Terrain terrain) {
    const Tileset& tileset = atlas.get_tileset();
    if (terrain == 0 && (atlas.get_scheme() == Scheme::paths || tileset.has_empty_terrain())) {
        return std::nullopt;
    }
    switch (tileset.terrains[terrain].collision) {
    case Collision::solid:
    case Collision::edge: return ColliderKind::solid;
    case Collision::one_way: return ColliderKind::one_way;
    case Collision::ladder: return ColliderKind::ladder;
    case Collision::passage: return ColliderKind::passage;
    case Collision::none: break;
    }
    return std::nullopt;
}

Colliders trace_colliders(const PointSet& pixels, Size tile_size, ColliderKind kind) {
    Colliders colliders;
    for (Polygon& piece : trace_convex_pieces(pixels, tile_size)) {
        colliders.push_back({to_shape(std::move(piece)), kind});
    }
    return colliders;
}

Colliders merge_pixels_to_boxes(const PointSet& pixels, Size tile_size, ColliderKind kind) {
    const PointSet tile_pixels = pixels.get_clipped(Rect::from_size(tile_size));
    std::vector<Rect> runs;
    for (const Strip& strip : tile_pixels.get_strips()) {
        for_each_bit_run(strip.bits, [&](int x, int count) {
            runs.push_back({strip.get_left() + x, strip.y, count, 1});
        });
    }
    BoxMerger merger;
    merger.add_batch(std::move(runs));
    Colliders colliders;
    for (const Rect box : std::move(merger).finish()) {
        colliders.push_back({to_shape(box), kind});
    }
    return colliders;
}

/// All of the region of `terrain`, its border or its top surface.
PointSet select_colliding_pixels(const Atlas& atlas, const TerrainRegions& regions,
                                 Terrain terrain) {
    const Tileset& tileset = atlas.get_tileset();
    const bool has_seniors = terrain != 0 && atlas.get_scheme() != Scheme::paths;
    PointSet inside;
    PointSet outside;
    for (const auto& [other, pixels] : regions) {
        if (other == terrain) {
            inside = pixels;
        } else if (!has_seniors || !atlas.get_rules().is_member(other, terrain)) {
            // Terrains that lie over `terrain` create no collision edge.
            outside = outside | pixels;
        }
    }
    if (tileset.terrains[terrain].collision == Collision::edge) {
        const int wall_radius = std::max(tileset.tile_size.height / 16, 1);
        return inside.get_dilated(wall_radius) & outside.get_dilated(wall_radius);
    }
    if (tileset.terrains[terrain].collision != Collision::one_way) {
        return inside;
    }
    PointSet surface;
    for (int depth = 1; depth <= get_surface_depth(tileset); ++depth) {
        surface = surface | (inside & outside.get_translated({0, depth}));
    }
    return surface;
}

Colliders compute_pattern_colliders(Atlas& atlas, TileId tile, const Pattern& pattern) {
    const auto has_collision = [&](Terrain t) { return get_collider_kind(atlas, t).has_value(); };
    const TerrainRegions regions = compute_inset_regions(atlas, tile, pattern);
    Colliders colliders;
    std::map<ColliderKind, PointSet> box_pixels;
    for (const Terrain terrain : regions | std::views::keys | std::views::filter(has_collision)) {
        const ColliderKind kind = *get_collider_kind(atlas, terrain);
        if (atlas.get_tileset().terrains[terrain].has_outline_collision && regions.size() > 1) {
            const PointSet pixels = select_colliding_pixels(
                atlas, compute_drawn_regions(atlas, tile, pattern, regions), terrain);
            colliders.append_range(trace_colliders(pixels, atlas.get_tile_size(), kind));
        } else {
            box_pixels[kind] = box_pixels[kind] | select_colliding_pixels(atlas, regions, terrain);
        }
    }
    for (const auto& [kind, pixels] : box_pixels) {
        colliders.append_range(merge_pixels_to_boxes(pixels, atlas.get_tile_size(), kind));
    }
    return colliders;
}

Colliders combine_colliders(Colliders sheet_colliders, Colliders derived_colliders) {
    std::erase_if(derived_colliders, [&](const Collider& collider) {
        return collider.is_blocking()
                   ? !sheet_colliders.empty()
                   : std::ranges::contains(sheet_colliders, collider.kind, &Collider::kind);
    });
    sheet_colliders.append_range(derived_colliders);
    return sheet_colliders;
}

/// True if `piece` comes from one of `entries`, which are face or slope tiles.
bool is_piece_of(const Piece& piece, const auto& entries) {
    return std::ranges::any_of(entries, [&](const auto& entry) {
        return entry.tile.sheet == piece.tile.sheet &&
               entry.tile.get_cell() == piece.tile.get_cell();
    });
}

/// The shapes of the topmost piece of `recipe`, if it is one whole tile of `entries`.
Colliders get_art_colliders(const Tileset& tileset, const Recipe& recipe, const auto& entries) {
    const Piece& piece = recipe.back();
    return !piece.region && piece.shear == Shear{} && is_piece_of(piece, entries)
               ? get_sheet_tile_colliders(tileset, piece.tile)
               : Colliders{};
}

/// Shrinks `box` from the sides where a quarter of it or more is mostly transparent.
Rect trim_transparent_margins(const PointSet& opaque_pixels, Rect box, FacePart wall) {
    const auto count_empty_lines = [&](Rect line, Point step, int line_count) {
        int count = 0;
        for (; count < line_count &&
               3 * opaque_pixels.get_clipped(line).count_points() < line.size().get_area();
             ++count) {
            line = line.get_translated(step);
        }
        return 4 * count >= line_count && count < line_count ? count : 0;
    };
    const auto [width, height] = box.size();
    const bool is_single = wall.column == FaceColumn::single;
    if (is_single || wall.column == FaceColumn::left) {
        box.x = count_empty_lines({0, 0, 1, height}, {1, 0}, width);
        box.width -= box.x;
    }
    if (is_single || wall.column == FaceColumn::right) {
        box.width -= count_empty_lines({width - 1, 0, 1, height}, {-1, 0}, width);
    }
    if (wall.row == FaceRow::bottom) {
        box.height -= count_empty_lines({box.x, height - 1, box.width, 1}, {0, -1}, height);
    }
    return box;
}

/// The wall's shape, without the plain tile that shows around it.
Colliders compute_wall_colliders(const Tileset& tileset, const BakedTile& tile) {
    const CellFeatures& features = tile.features;
    const TerrainDefinition& definition = tileset.terrains[features.wall.terrain];
    const Rect bounds = Rect::from_size(tileset.tile_size);
    if (definition.face.tiles.empty()) {
        return {{to_shape(bounds)}};
    }
    Recipe recipe = tile.variant.recipe;
    std::erase_if(recipe, [&](const Piece& piece) {
        return std::ranges::none_of(
            std::array{features.wall, features.faces_behind[0], features.faces_behind[1]},
            [&](FacePart part) {
                return is_piece_of(piece, tileset.terrains[part.terrain].face.tiles);
            });
    });
    const Image image = render_recipe(tileset, recipe);
    const PointSet pixels =
        PointSet(bounds).filter([&](Point p) { return image[p].a >= min_collision_alpha; });
    return combine_colliders(
        get_art_colliders(tileset, tile.variant.recipe, definition.face.tiles),
        definition.has_outline_collision && !pixels.empty()
            ? trace_colliders(pixels, tileset.tile_size, ColliderKind::solid)
            : Colliders{{to_shape(trim_transparent_margins(pixels, bounds, features.wall))}});
}

/// The ground of a slope tile. Its surface lies at the border inset, as a flat floor's does, so a
/// slope extends into its backing tile by that distance.
Polygon make_slope_polygon(SlopeShape shape, Size tile_size, int inset) {
    const Vec size = Vec::from_size(tile_size);
    const auto [thin_depth, thick_depth] = shape.get_surface_depths();
    const double bottom = shape.is_backing ? size.y : size.y + inset;
    const auto get_top = [&](int depth) {
        return inset + (shape.is_backing ? 0 : depth * size.y / 2);
    };
    Polygon polygon{
        {0, get_top(thin_depth)}, {size.x, get_top(thick_depth)}, {size.x, bottom}, {0, bottom}};
    if (polygon.front() == polygon.back()) {
        polygon.pop_back();
    }
    for (Vec& vertex : polygon) {
        vertex = shape.get_flips().apply(vertex, size);
    }
    return polygon;
}

/// The area on the open side of the slope `shape`, as seen from the tile that backs it.
Polygon make_open_side_polygon(SlopeShape shape, Size tile_size, int inset) {
    const Vec size = Vec::from_size(tile_size);
    const auto [thin_depth, thick_depth] = shape.get_surface_depths();
    Polygon polygon{{0, -2 * size.y},
                    {size.x, -2 * size.y},
                    {size.x, inset + (thick_depth - 2) * size.y / 2},
                    {0, inset + (thin_depth - 2) * size.y / 2}};
    for (Vec& vertex : polygon) {
        vertex = shape.get_flips().apply(vertex, size);
    }
    return polygon;
}

Colliders compute_slope_colliders(const Atlas& atlas, const BakedTile& tile) {
    const Tileset& tileset = atlas.get_tileset();
    const TerrainDefinition& definition = tileset.terrains[tile.features.slope_terrain];
    const SlopeShape shape = tile.features.slope;
    const int inset = get_terrain_interior(tileset, definition.junior).y;
    const Polygon ground = make_slope_polygon(shape, tileset.tile_size, inset);
    Colliders colliders;
    if (const auto kind = get_collider_kind(atlas, definition.junior);
        kind && (kind != ColliderKind::one_way || !(shape.is_backing || shape.is_ceiling))) {
        colliders.push_back({to_shape(ground), *kind});
    }
    if (const std::optional<SlopeShape> opposite = tile.features.opposite_slope) {
        colliders = subtract_polygons(
            colliders, std::array{make_open_side_polygon(*opposite, tileset.tile_size, inset)});
    }
    // A slope can also be a diagonal shore, with solid water on its open side.
    if (const Terrain open_terrain = tileset.terrains[definition.junior].junior;
        tileset.terrains[open_terrain].collision == Collision::solid &&
        get_collider_kind(atlas, open_terrain)) {
        SlopeShape surface_shape = shape;
        surface_shape.is_backing = false;
        Polygon surface = make_slope_polygon(surface_shape, tileset.tile_size, inset);
        for (Vec& vertex : surface) {
            vertex.y +=
                (shape.is_ceiling ? 1 : -1) * (shape.is_backing ? tileset.tile_size.height : 0);
        }
        colliders.append_range(subtract_polygons({{to_shape(Rect::from_size(tileset.tile_size))}},
                                                 std::array{ground, surface}));
    }
    return combine_colliders(
        get_art_colliders(tileset, tile.variant.recipe, definition.slope_tiles),
        std::move(colliders));
}

Colliders compute_feature_colliders(Atlas& atlas, const BakedTile& tile) {
    const Tileset& tileset = atlas.get_tileset();
    if (const Terrain opening = tile.features.opening.terrain; opening != 0) {
        const TerrainDefinition& definition = tileset.terrains[opening];
        Colliders colliders;
        if (!tile.features.wall &&
            definition.collision == tileset.terrains[definition.junior].collision) {
            colliders = get_colliders(atlas, tile.plain_tile);
        } else if (const auto kind = get_collider_kind(atlas, opening)) {
            colliders = {{to_shape(Rect::from_size(tileset.tile_size)), *kind}};
        }
        return combine_colliders(
            get_art_colliders(tileset, tile.variant.recipe, definition.face.tiles),
            std::move(colliders));
    }
    if (tile.features.slope_terrain != 0) {
        return compute_slope_colliders(atlas, tile);
    }
    if (!tile.features.wall) {
        return get_colliders(atlas, tile.plain_tile);
    }
    Colliders colliders = compute_wall_colliders(tileset, tile);
    std::vector<Polygon> covered_pieces;
    for (const Collider& collider : colliders) {
        if (collider.shape.is_closed()) {
            covered_pieces.append_range(split_into_convex_pieces(collider.shape));
        }
    }
    // An opaque wall is shared by all the plain tiles that it hides.
    if (tile.variant.recipe.size() > 1) {
        colliders.append_range(
            subtract_polygons(get_colliders(atlas, tile.plain_tile), covered_pieces));
    }
    return colliders;
}

} // namespace

Colliders get_sheet_tile_colliders(const Tileset& tileset, SheetTile tile) {
    const Colliders& colliders = tileset.get_tile_metadata(tile).collision;
    return colliders.empty()
               ? Colliders{}
               : transform_to_frame(to_shape(Rect::from_size(tileset.tile_size)), colliders,
                                    tileset.sheets[tile.sheet].grid.tile_size, tile.get_flips());
}

Colliders get_colliders(Atlas& atlas, TileId tile) {
    const Tileset& tileset = atlas.get_tileset();
    // A copy, since looking up other tiles may append to the atlas.
    const BakedTile baked_tile = atlas.get_tile(tile);
    if (baked_tile.features != CellFeatures{}) {
        return compute_feature_colliders(atlas, baked_tile);
    }
    const SheetTile source = baked_tile.variant.source;
    std::optional<Pattern> pattern = baked_tile.pattern;
    if (const auto& metadata_pattern = tileset.get_tile_metadata(source).pattern;
        metadata_pattern && !pattern) {
        pattern = metadata_pattern->get_flipped(source.get_flips());
    }
    return combine_colliders(get_sheet_tile_colliders(tileset, source),
                             pattern ? compute_pattern_colliders(atlas, tile, *pattern)
                                     : Colliders{});
}

} // namespace ecotone
