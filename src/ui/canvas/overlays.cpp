#include "ui/canvas/overlays.hpp"

#include "core/error.hpp"
#include "core/overloaded.hpp"
#include "editor/pointer_input.hpp"
#include "tileset/feature_finder.hpp"

namespace ecotone::ui {
namespace {

constexpr Uint64 highlight_duration_ms = 900;
/// The delay between frames while a background result is awaited.
constexpr int result_poll_interval_ms = 10;

void draw_grid(const OverlayPainter& painter, const Map& map, Rect screen_rect) {
    int step = 1;
    while (painter.get_screen_tile_size() * step < em(0.5F)) {
        step *= 4;
    }
    const Rect tiles = painter.get_visible_tiles() & Rect::from_size(map.size);
    const Rect map_rect = painter.tiles_to_screen(Rect::from_size(map.size)) & screen_rect;
    constexpr Color line_color = with_alpha(colors::shadow, 70);
    for (int x = tiles.x / step * step + step; x < tiles.get_right(); x += step) {
        fill_rect({painter.tiles_to_screen({x, 0, 1, 1}).x, map_rect.y, 1, map_rect.height},
                  line_color);
    }
    for (int y = tiles.y / step * step + step; y < tiles.get_bottom(); y += step) {
        fill_rect({map_rect.x, painter.tiles_to_screen({0, y, 1, 1}).y, map_rect.width, 1},
                  line_color);
    }
}

void draw_zoom_hint(Rect screen_rect, std::string_view overlay_name) {
    const std::string message = "Zoom in to see " + std::string(overlay_name);
    const Rect box{screen_rect.x + int(em(0.5F)), screen_rect.get_bottom() - int(em(2.25F)),
                   int(measure_text_width(message) + em()), int(em(1.75F))};
    fill_rect(box, colors::panel, em(0.25F));
    draw_text_in_rect(box, message, colors::text, 0.5F);
}

void draw_keys(const OverlayPainter& painter, const TerrainLayer& layer) {
    const TerrainRules rules = layer.get_rules();
    for_each_point(painter.get_visible_tiles() & Rect::from_size(layer.field.get_size_in_tiles()),
                   [&](Point tile) {
                       const std::string key = std::to_string(compute_key(
                           layer.field.scheme, rules, layer.field.get_neighborhood(tile)));
                       const Rect box =
                           painter.tiles_to_screen(Rect::from_origin_size(tile, {1, 1}))
                               .get_expanded(int(em()));
                       draw_text_in_rect(box.get_translated({1, 1}), key,
                                         with_alpha(colors::shadow, 230), 0.5F);
                       draw_text_in_rect(box, key, white, 0.5F);
                   });
}

void draw_pins(const OverlayPainter& painter, const TileGrid& pins) {
    const auto is_set = [](SheetTile pin) { return pin.is_set(); };
    const PointSet pinned_tiles =
        pins.find_points(PointSet(painter.get_visible_tiles() & pins.get_bounds()), is_set);
    painter.fill_tiles(pinned_tiles, with_alpha(colors::warning, 60));
    painter.outline_tiles(pinned_tiles, colors::warning);
}

void draw_mirror_axes(const OverlayPainter& painter, const Map& map, Mirror mirror,
                      Rect screen_rect) {
    const Rect map_rect = painter.tiles_to_screen(Rect::from_size(map.size));
    const Vec map_center = Vec::from_size(map.get_pixel_size()) / 2;
    const Point screen_center = painter.to_screen(map_center).round_to_point();
    constexpr Color line_color = with_alpha(white, 150);
    if (mirror == Mirror::horizontal || mirror == Mirror::both) {
        fill_rect(Rect{screen_center.x - 1, map_rect.y, 2, map_rect.height} & screen_rect,
                  line_color);
    }
    if (mirror == Mirror::vertical || mirror == Mirror::both) {
        fill_rect(Rect{map_rect.x, screen_center.y - 1, map_rect.width, 2} & screen_rect,
                  line_color);
    }
    if (mirror == Mirror::half_turn) {
        painter.draw_shape({Shape::Kind::point, map_center}, line_color);
    }
}

void draw_cursor(const OverlayPainter& painter, const Stroke& stroke) {
    const EditTransaction& transaction = stroke.get_transaction();
    if (!stroke.is_up_to_date()) {
        std::visit(Overloaded{[&](const Shape& shape) { painter.draw_shape(shape, white); },
                              [&](Point offset) {
                                  painter.get_translated(Vec::from_point(offset))
                                      .outline_tiles(*transaction.base_state.selection, white);
                              }},
                   stroke.get_provisional_outline());
    }
    if (transaction.marquee) {
        painter.draw_shape(*transaction.marquee, white, with_alpha(white, 24));
    }
    (transaction.uses_corner_points() ? painter.offset_to_corners() : painter)
        .outline_tiles(transaction.footprint, with_alpha(white, 210));
}

PointSet find_retiled_tiles(const TerrainLayer& previous, const TerrainLayer& current) {
    const TerrainGrid& points = current.field.points;
    PointSet tiles =
        current.field.get_dependent_tiles(points.find_differences(previous.field.points));
    // Faces and slopes reach farther than the 3×3 neighborhood.
    const FeatureFinder finder(*current.tileset, current.field.scheme);
    const auto has_features_nearby = [&](const TerrainGrid& grid) {
        return !grid.find_points(
                        PointSet(finder.get_window_area(tiles.get_bounds()) & grid.get_bounds()),
                        [&](Terrain terrain) { return finder.is_feature_terrain(terrain); })
                    .empty();
    };
    if (finder.has_feature_terrains() &&
        (has_features_nearby(points) || has_features_nearby(previous.field.points))) {
        return finder.add_dependent_tiles(std::move(tiles))
            .get_clipped(Rect::from_size(current.field.get_size_in_tiles()));
    }
    return tiles;
}

PointSet find_retiled_tiles(const Map& previous_map, const Map& current_map) {
    PointSet tiles;
    for (const ResolvedLayer& resolved : current_map.flatten_layers()) {
        const auto* current_terrain = resolved.layer->as<TerrainLayer>();
        const Layer* previous_layer = previous_map.find_layer(resolved.layer->id);
        const auto* previous_terrain =
            previous_layer != nullptr ? previous_layer->as<TerrainLayer>() : nullptr;
        if (current_terrain != nullptr && previous_terrain != nullptr &&
            current_terrain->field.points.size() == previous_terrain->field.points.size()) {
            tiles = tiles | find_retiled_tiles(*previous_terrain, *current_terrain);
        }
    }
    return tiles;
}

} // namespace

void RetiledTiles::update(const Map& next_map, int stroke_index) {
    if (PointSet new_tiles = find_retiled_tiles(map.value_or(next_map), next_map);
        !new_tiles.empty()) {
        tiles = std::exchange(last_stroke_index, stroke_index) == stroke_index
                    ? tiles | new_tiles
                    : std::move(new_tiles);
        tile_count = tiles.count_points();
        time_ms = SDL_GetTicks64();
    }
    map = next_map;
}

void MapOverlays::draw(Ui& ui, Rect screen_rect) {
    Document& document = ui.editor.get_document();
    const OverlayFlags& overlay_settings = ui.editor.settings.overlays;
    const Toolbox& toolbox = ui.editor.toolbox;
    const Map& map = document.get_displayed_map();
    const OverlayPainter map_painter(document.camera, screen_rect, map);
    const OverlayPainter layer_painter(document.camera, screen_rect, map,
                                       document.get_state().get_active_style());

    if (overlay_settings.grid) {
        draw_grid(layer_painter, map, screen_rect);
    }
    if (overlay_settings.collision && map_painter.get_screen_tile_size() < em(0.375F)) {
        draw_zoom_hint(screen_rect, "collision");
    } else if (overlay_settings.collision) {
        draw_collision(map_painter, map, collision_);
    }
    if (!borders_.update(document.get_map())) {
        ui.request_redraw(result_poll_interval_ms);
    }
    for (const auto& [id, violations] : borders_.get_result().get_layers()) {
        (violations.layer.field.scheme == Scheme::corners ? map_painter.offset_to_corners()
                                                          : map_painter)
            .fill_tiles(violations.points, with_alpha(colors::error, 120));
    }
    draw_retiled_highlight(ui, layer_painter);
    const Layer* layer = map.find_layer(document.get_state().active_layer_id);
    if (const auto* terrain = layer != nullptr ? layer->as<TerrainLayer>() : nullptr) {
        if ((overlay_settings.pins || toolbox.tool == Tool::variant) &&
            layer_painter.get_screen_tile_size() >= 2) {
            draw_pins(layer_painter, terrain->pins);
        }
        if (overlay_settings.keys && layer_painter.get_screen_tile_size() < em(1.4F)) {
            draw_zoom_hint(screen_rect, "keys");
        } else if (overlay_settings.keys) {
            draw_keys(layer_painter, *terrain);
        }
    }
    draw_mirror_axes(map_painter, map, toolbox.constraints.mirror, screen_rect);
    objects_.draw(ui.editor, screen_rect);
    layer_painter.fill_tiles(*document.get_live_state().selection, with_alpha(colors::accent, 36));
    layer_painter.outline_tiles(*document.get_live_state().selection,
                                blend_over(with_alpha(white, 110), colors::accent));
    if (const Stroke* stroke = get_displayed_stroke(document)) {
        draw_cursor(layer_painter, *stroke);
        if (!stroke->is_up_to_date()) {
            ui.request_redraw(result_poll_interval_ms);
        }
    }
}

void MapOverlays::draw_retiled_highlight(Ui& ui, const OverlayPainter& painter) {
    const Document& document = ui.editor.get_document();
    if (!ui.editor.settings.overlays.retiled) {
        retiled_.reset();
        return;
    }
    if (!(retiled_ ? *retiled_ : retiled_.emplace())
             .update(document.get_live_state().map, stroke_index_)) {
        ui.request_redraw(result_poll_interval_ms);
    }
    stroke_index_ += document.stroke ? 0 : 1;
    const RetiledTiles& retiled = retiled_->get_result();
    if (const Uint64 elapsed_ms = SDL_GetTicks64() - retiled.time_ms;
        elapsed_ms < highlight_duration_ms) {
        painter.fill_tiles(
            retiled.tiles,
            with_alpha(white, std::uint8_t(130 - 130 * elapsed_ms / highlight_duration_ms)));
        ui.request_redraw(30);
    }
}

void draw_collision(const OverlayPainter& painter, const Map& map, CollisionFinder& finder) {
    try {
        for (const Collider& collider : finder.find_colliders(map, painter.get_visible_pixels())) {
            const Color line_color =
                collider.kind == ColliderKind::solid ? colors::error : colors::warning;
            painter.draw_shape(collider.shape, with_alpha(line_color, 60),
                               with_alpha(line_color, 95));
        }
    } catch (const Error& error) {
        draw_text(error.what(), colors::warning);
    }
}

} // namespace ecotone::ui
