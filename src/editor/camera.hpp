#pragma once

#include "render/renderer.hpp"

namespace ecotone {

/// Map-to-viewport transform. Screen positions are relative to the viewport's top-left corner.
class Camera {
public:
    double get_zoom() const { return zoom_; }
    Size get_viewport() const { return viewport_; }
    bool is_fitted() const { return is_fitted_; }
    View get_view() const {
        return {.zoom = zoom_, .origin = get_origin(), .parallax_origin = center_};
    }
    /// The visible area in map pixels, not clipped to the map.
    Rect get_visible_rect() const;

    Vec to_map(Vec screen_position) const {
        return (screen_position - Vec::from_point(get_origin())) / zoom_;
    }
    Vec to_screen(Vec map_position) const {
        return map_position * zoom_ + Vec::from_point(get_origin());
    }
    /// A layer's origin in map pixels, with its offset and parallax applied.
    Vec get_layer_origin(const LayerStyle& style) const {
        return style.offset + center_ * (Vec{1, 1} - style.parallax);
    }

    /// Call before each use. After `fit_map()`, the camera refits on resize until it is panned or
    /// zoomed.
    void set_extents(Size viewport, Size map_pixel_size);
    void fit_map();
    void center_on(Vec map_position);
    void pan(Vec screen_delta) { center_on(center_ - screen_delta / zoom_); }
    /// Keeps the map position under `screen_position` fixed.
    void zoom_to(double zoom, Vec screen_position);
    void zoom_to(double zoom) { zoom_to(zoom, Vec::from_size(viewport_) / 2); }
    /// The zoom after `wheel_steps` mouse wheel steps. Integer steps snap to preset zoom levels.
    double get_stepped_zoom(double wheel_steps) const;

private:
    Point get_origin() const {
        return (Vec::from_size(viewport_) / 2 - center_ * zoom_).round_to_point();
    }
    double compute_fit_zoom() const;

    Size viewport_{1, 1};
    Size map_size_{1, 1};
    Vec center_;
    double zoom_ = 1;
    bool is_fitted_ = true;
};

} // namespace ecotone
