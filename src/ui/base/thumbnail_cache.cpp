#include "ui/base/thumbnail_cache.hpp"

#include "core/error.hpp"
#include "tileset/retiler.hpp"
#include "ui/base/theme.hpp"

#include <format>

namespace ecotone::ui {
namespace {

Size scale_size(Size size, double zoom) {
    const Point extent = (Vec::from_size(size) * zoom).round_to_point();
    return {std::max(extent.x, 1), std::max(extent.y, 1)};
}

Point compute_centered_origin(Size inner, Size outer) {
    return {(outer.width - inner.width) / 2, (outer.height - inner.height) / 2};
}

/// Repeats `tile` over an image of `size`, at about the usual map zoom.
Image make_tiled_swatch(const Image& tile, Size size, bool is_single_row) {
    const double ideal_zoom = em(2) / double(tile.get_height());
    const Image scaled_tile = tile.get_resized(
        scale_size(tile.size(), ideal_zoom > 1 ? std::round(ideal_zoom) : ideal_zoom));
    Image image(size);
    const Point center_origin = compute_centered_origin(scaled_tile.size(), size);
    for_each_point(is_single_row ? Rect{-4, 0, 9, 1} : Rect{-4, -4, 9, 9}, [&](Point repeat_index) {
        image.paste(scaled_tile, center_origin + Point{repeat_index.x * scaled_tile.get_width(),
                                                       repeat_index.y * scaled_tile.get_height()});
    });
    return image;
}

bool is_featureless(const Image& tile) {
    return std::ranges::count(tile.get_pixels(), tile.get_pixels().front()) >
           std::ssize(tile.get_pixels()) * 9 / 10;
}

Image render_layer_area(const std::shared_ptr<Atlas>& atlas, const TerrainLayer& layer,
                        Rect tiles) {
    const Projection projection(atlas->get_tile_size());
    Image image(projection.get_pixel_size(tiles.size()));
    Retiler retiler(atlas, layer.field.get_size_in_tiles());
    for_each_point(tiles, [&](Point tile) {
        image.paste(atlas->render_tile(retiler.at(layer, tile)),
                    projection.to_pixels(tile - tiles.get_origin()).round_to_point());
    });
    return image;
}

/// Renders a wall, a wall with an opening, or a slope.
Image render_feature_patch(const TilesetPtr& tileset, const std::shared_ptr<Atlas>& atlas,
                           Terrain terrain) {
    const TerrainDefinition& definition = tileset->terrains[terrain];
    const Terrain base = atlas->get_rules().resolve_alias(terrain);
    // One corner point makes an opening two tiles wide.
    const int side =
        tileset->scheme == Scheme::corners || tileset->terrains[base].face.height > 2 ? 4 : 3;
    // The margin of two tiles keeps the edges of the layer out of view.
    const Rect tiles{2, 2, side, side};
    TerrainLayer layer =
        TerrainLayer::make_filled(tileset, {side + 4, side + 4}, tileset->terrains[base].junior);
    TerrainGrid& points = layer.field.points;
    if (definition.role == TerrainRole::slope) {
        points.fill(PointSet(points.get_bounds()).filter([](Point p) { return p.x + p.y >= 6; }),
                    terrain);
    } else {
        const int wall_row =
            tiles.get_bottom() - std::min(tileset->terrains[base].face.height, side - 1);
        const bool has_border_row =
            !has_cell_tiles(tileset->scheme) && tileset->scheme != Scheme::corners;
        const int rim_row = wall_row - (has_border_row ? 2 : 1);
        points.fill(PointSet(Rect{0, 0, points.size().width, rim_row + 1}), base);
        points.set({tiles.x + side / 2, rim_row}, terrain);
    }
    return render_layer_area(atlas, layer, tiles);
}

/// Renders the smallest patch of `terrain` that shows its borders.
Image render_terrain_patch(const TilesetPtr& tileset, const std::shared_ptr<Atlas>& atlas,
                           Terrain terrain) {
    const Scheme scheme = tileset->scheme;
    const bool fills_its_cells = scheme == Scheme::blob || scheme == Scheme::sides;
    const Rect tiles =
        Rect::from_size(fills_its_cells || scheme == Scheme::corners ? Size{2, 2} : Size{3, 3});
    const Terrain junior = tileset->terrains[terrain].junior;
    TerrainLayer layer =
        TerrainLayer::make_filled(tileset, tiles.size(), fills_its_cells ? terrain : junior);
    layer.field.outside_terrain = junior;
    layer.field.points.set({1, 1}, terrain);
    return render_layer_area(atlas, layer, tiles);
}

} // namespace

void ThumbnailCache::draw_terrain(const TerrainPalette& palette, Terrain terrain,
                                  Rect screen_rect) {
    const bool is_path = palette.kind == LayerKind::path;
    const std::string cache_key =
        std::format("terrain {} {} {}", terrain, is_path, screen_rect.width);
    draw(palette.tileset, cache_key, screen_rect, [&] {
        const Scheme scheme = is_path ? Scheme::paths : palette.tileset->scheme;
        Pattern pattern = Pattern::make_uniform(is_path ? 0 : terrain);
        pattern[east] = pattern[west] = terrain;
        try {
            const std::shared_ptr<Atlas> atlas = editor_.get_atlas(palette.tileset, scheme);
            if (const TerrainDefinition& definition = palette.tileset->terrains[terrain];
                !is_path && (definition.face.height > 0 || definition.role != TerrainRole::plain)) {
                return render_feature_patch(palette.tileset, atlas, terrain)
                    .get_resized(screen_rect.size());
            }
            const Image typical_tile = atlas->render_tile(atlas->get_dominant_variant(
                normalize_pattern(scheme, atlas->get_rules(), pattern)));
            return is_path || terrain == 0 || !is_featureless(typical_tile)
                       ? make_tiled_swatch(typical_tile, screen_rect.size(), is_path)
                       : render_terrain_patch(palette.tileset, atlas, terrain)
                             .get_resized(screen_rect.size());
        } catch (const Error&) {
            return Image(screen_rect.size(), palette.tileset->terrains[terrain].color);
        }
    });
}

void ThumbnailCache::draw_prop(const TilesetPtr& tileset, const Prop& prop, Rect screen_rect) {
    draw(tileset, std::format("prop {} {}", screen_rect.width, prop.name), screen_rect, [&] {
        const Vec ratio = Vec::from_size(screen_rect.size()) / Vec::from_size(prop.region.size());
        const double zoom = std::min(ratio.x, ratio.y);
        const Size size = scale_size(prop.region.size(), zoom > 1 ? std::floor(zoom) : zoom);
        Image image(screen_rect.size());
        image.paste(tileset->sheets[prop.sheet].crop_image(prop.region).get_resized(size),
                    compute_centered_origin(size, screen_rect.size()));
        return image;
    });
}

void ThumbnailCache::draw(const TilesetPtr& tileset, const std::string& cache_key, Rect screen_rect,
                          const std::function<Image()>& make_image) {
    const auto [it, is_new] = entries_.try_emplace({tileset, cache_key});
    Entry& entry = it->second;
    try {
        if (is_new) {
            entry.texture = Texture(make_image());
        }
    } catch (const Error&) {
        // The canvas banner reports the missing image.
        entry.texture = Texture(Image({1, 1}));
    }
    entry.is_used = true;
    entry.texture.draw(window_, screen_rect);
}

void ThumbnailCache::evict_unused() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& [key, entry] : entries_) {
        entry.is_used = false;
    }
}

} // namespace ecotone::ui
