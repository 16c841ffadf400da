#pragma once

#include "editor/camera.hpp"
#include "ui/base/widgets.hpp"

namespace ecotone::ui {

/// Draws a polyline in screen pixels, on a border that keeps it visible on any background.
void draw_contrasting_line(std::span<const ImVec2> points, Color color, bool is_closed);

/// Draws overlays on one layer of the canvas, in that layer's pixel or tile coordinates.
class OverlayPainter {
public:
    OverlayPainter(const Camera& camera, Rect screen_rect, const Map& map,
                   const LayerStyle& style = {});

    /// A painter that draws everything moved by `offset`, in tiles.
    OverlayPainter get_translated(Vec offset) const;
    /// A painter offset by half a tile, so that each corner point maps to the square centered on
    /// it.
    OverlayPainter offset_to_corners() const { return get_translated({-0.5, -0.5}); }

    double get_zoom() const { return zoom_; }
    /// The shorter side of a tile, in screen pixels.
    double get_screen_tile_size() const {
        const Vec size = projection_.get_cell_size();
        return std::min(size.x, size.y) * zoom_;
    }
    /// Includes a margin of one tile.
    Rect get_visible_tiles() const;
    Rect get_visible_pixels() const;
    Vec to_screen(Vec pixel) const { return origin_ + pixel * zoom_; }
    Vec to_layer(Vec screen_position) const { return (screen_position - origin_) / zoom_; }
    Rect tiles_to_screen(Rect tiles) const;

    /// These downsample `tiles` if it has more detail than the screen can show.
    void outline_tiles(const PointSet& tiles, Color color) const;
    void fill_tiles(const PointSet& tiles, Color color) const;
    void draw_shape(const Shape& shape, Color line_color, Color fill_color = {}) const;

private:
    struct SampledTiles {
        PointSet cells;
        int step = 1;
    };
    SampledTiles sample_tiles(const PointSet& tiles) const;
    template <class Visitor>
    void for_each_run(const SampledTiles& sampled, const PointSet& cells, Visitor visitor) const;

    Rect screen_rect_;
    Vec origin_;
    double zoom_;
    Projection projection_;
};

} // namespace ecotone::ui
