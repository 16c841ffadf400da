#include "editor/camera.hpp"

namespace ecotone {
namespace {

constexpr double max_zoom = 32;
constexpr double fit_fraction = 0.97;

/// 1, 1.5, 2, 3, 4, 6 and so on. A negative `level` continues the sequence below 1.
double get_preset_zoom(int level) {
    return std::ldexp((level & 1) != 0 ? 1.5 : 1, level >> 1);
}

} // namespace

Rect Camera::get_visible_rect() const {
    return Rect::from_corners(to_map({}).floor_to_point(),
                              to_map(Vec::from_size(viewport_)).floor_to_point());
}

void Camera::set_extents(Size viewport, Size map_pixel_size) {
    viewport_ = {std::max(viewport.width, 1), std::max(viewport.height, 1)};
    if (std::exchange(map_size_, map_pixel_size) != map_pixel_size || is_fitted_) {
        fit_map();
    }
}

void Camera::fit_map() {
    zoom_ = compute_fit_zoom();
    // Prefer an integer zoom, which keeps pixel art sharp, at the cost of a wider margin.
    if (std::floor(zoom_) > 0.8 * zoom_) {
        zoom_ = std::floor(zoom_);
    }
    center_ = Vec::from_size(map_size_) / 2;
    is_fitted_ = true;
}

void Camera::center_on(Vec map_position) {
    // Keep part of the map inside the viewport.
    const Vec margin = Vec::from_size(viewport_) * 0.4 / zoom_;
    center_ = {std::clamp(map_position.x, -margin.x, map_size_.width + margin.x),
               std::clamp(map_position.y, -margin.y, map_size_.height + margin.y)};
    is_fitted_ = false;
}

void Camera::zoom_to(double zoom, Vec screen_position) {
    const Vec center_offset = screen_position - Vec::from_size(viewport_) / 2;
    const Vec anchor = center_ + center_offset / zoom_;
    zoom_ = std::clamp(zoom, std::min(compute_fit_zoom(), 1.0) / 4, max_zoom);
    center_on(anchor - center_offset / zoom_);
}

double Camera::get_stepped_zoom(double wheel_steps) const {
    const double level = 2 * std::log2(zoom_) + wheel_steps;
    return wheel_steps == std::round(wheel_steps) ? get_preset_zoom(int(std::lround(level)))
                                                  : std::exp2(level / 2);
}

double Camera::compute_fit_zoom() const {
    const Vec ratio = Vec::from_size(viewport_) / Vec::from_size(map_size_);
    return std::min(std::min(ratio.x, ratio.y) * fit_fraction, max_zoom);
}

} // namespace ecotone
