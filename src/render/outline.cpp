#include "render/outline.hpp"

namespace ecotone {
namespace {

/// Each pixel depends only on the end points, so adjacent clip rectangles join without a seam.
void draw_clipped_segment(const Surface& surface, Vec start, Vec end, Color color) {
    Rect clip = surface.clip_rect;
    const bool is_steep = std::abs(end.y - start.y) > std::abs(end.x - start.x);
    if (is_steep) {
        start = {start.y, start.x};
        end = {end.y, end.x};
        clip = {clip.y, clip.x, clip.height, clip.width};
    }
    if (end.x < start.x) {
        std::swap(start, end);
    }
    const double slope = end.x > start.x ? (end.y - start.y) / (end.x - start.x) : 0;
    const auto first = int(std::clamp<double>(std::floor(start.x), clip.x, clip.get_right()));
    for (int x = first; x < clip.get_right() && x <= end.x; ++x) {
        const double y =
            std::floor(start.y + (std::clamp(x + 0.5, start.x, end.x) - start.x) * slope);
        // A second line in a contrasting color keeps the first visible on any background.
        for (const auto& [row, row_color] :
             {std::pair(y, color), {y + 1, get_contrasting_color(color)}}) {
            if (row >= clip.y && row < clip.get_bottom()) {
                surface.target[is_steep ? Point{int(row), x} : Point{x, int(row)}] = row_color;
            }
        }
    }
}

} // namespace

void draw_outline(const Surface& surface, const Shape& shape, Color color) {
    color.a = 255;
    std::vector<Vec> vertices = shape.compute_outline();
    for (Vec& vertex : vertices) {
        vertex = surface.origin + vertex * surface.zoom;
    }
    if (vertices.size() == 1) {
        const Rect dot = Rect::from_extremes(vertices[0], vertices[0]).get_expanded(1);
        surface.target.fill(dot & surface.clip_rect, get_contrasting_color(color));
        surface.target.fill(Rect{dot.x, dot.y, dot.width - 1, dot.height - 1} & surface.clip_rect,
                            color);
    }
    for (std::size_t i = shape.is_closed() ? 0 : 1; i < vertices.size(); ++i) {
        draw_clipped_segment(surface, i == 0 ? vertices.back() : vertices[i - 1], vertices[i],
                             color);
    }
}

} // namespace ecotone
