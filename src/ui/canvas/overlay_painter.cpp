#include "ui/canvas/overlay_painter.hpp"

#include "render/outline.hpp"

namespace ecotone::ui {
namespace {

/// As faint as `color`, so that a translucent overlay stays so.
Color get_border_color(Color color) {
    return with_alpha(get_contrasting_color(color), std::uint8_t(color.a * color.a / 320));
}

/// Limits that bound the drawing time per frame.
constexpr std::size_t max_strip_count = 4'000;
constexpr int max_run_count = 8'000;

int get_line_thickness() {
    return std::max(int(em(1.0F / 16)), 1);
}

} // namespace

void draw_contrasting_line(std::span<const ImVec2> points, Color color, bool is_closed) {
    for (const auto& [line_color, width] :
         {std::pair(get_border_color(color), 3.5F), {color, 1.5F}}) {
        ImGui::GetWindowDrawList()->AddPolyline(
            points.data(), int(points.size()), to_imu32(line_color),
            is_closed ? ImDrawFlags_Closed : 0, float(get_line_thickness()) * width);
    }
}

OverlayPainter::OverlayPainter(const Camera& camera, Rect screen_rect, const Map& map,
                               const LayerStyle& style)
    : screen_rect_(screen_rect), origin_(Vec::from_point(screen_rect.get_origin()) +
                                         camera.to_screen(camera.get_layer_origin(style))),
      zoom_(camera.get_zoom()), projection_(map.get_projection()) {}

OverlayPainter OverlayPainter::get_translated(Vec offset) const {
    OverlayPainter painter = *this;
    painter.origin_ = to_screen(projection_.to_pixels(offset));
    return painter;
}

Rect OverlayPainter::get_visible_pixels() const {
    const Vec min_corner = Vec::from_point(screen_rect_.get_origin()) - origin_;
    return Rect::from_corners(
        (min_corner / zoom_).floor_to_point(),
        ((min_corner + Vec::from_size(screen_rect_.size())) / zoom_).floor_to_point());
}

Rect OverlayPainter::get_visible_tiles() const {
    return projection_.get_overlapping_cells(get_visible_pixels()).get_expanded(1);
}

Rect OverlayPainter::tiles_to_screen(Rect tiles) const {
    const Point min_corner = to_screen(projection_.to_pixels(tiles.get_origin())).round_to_point();
    const Point max_corner =
        to_screen(projection_.to_pixels(Point{tiles.get_right(), tiles.get_bottom()}))
            .round_to_point();
    return Rect::from_edges(min_corner.x, min_corner.y, std::max(max_corner.x, min_corner.x + 1),
                            std::max(max_corner.y, min_corner.y + 1));
}

OverlayPainter::SampledTiles OverlayPainter::sample_tiles(const PointSet& tiles) const {
    const Rect area = get_visible_tiles();
    const int step = int(std::ceil(4 / get_screen_tile_size()));
    if (step <= 1 ||
        tiles.get_strips_in_rows(area.y, area.get_bottom()).size() <= max_strip_count) {
        return {tiles.get_clipped(area)};
    }
    PointSet::Builder cells;
    for (int y = area.y / step; y <= area.get_bottom() / step; ++y) {
        for (const Strip& strip : tiles.get_strips_in_rows(y * step, y * step + 1)) {
            const int left = std::max(strip.get_left(), 0);
            for (int x = (left + step - 1) / step; x * step < strip.get_left() + chunk_side; ++x) {
                if ((strip.bits >> to_chunk_offset(x * step) & 1) != 0) {
                    cells.add(Point{x, y});
                }
            }
        }
    }
    return {std::move(cells).build(), step};
}

template <class Visitor>
void OverlayPainter::for_each_run(const SampledTiles& sampled, const PointSet& cells,
                                  Visitor visitor) const {
    const int step = sampled.step;
    int remaining_run_count = max_run_count;
    for (const Strip& strip : cells.get_strips()) {
        for_each_bit_run(strip.bits, [&](int first_bit, int bit_count) {
            if (--remaining_run_count >= 0) {
                visitor(tiles_to_screen({(strip.get_left() + first_bit) * step, strip.y * step,
                                         bit_count * step, step}));
            }
        });
    }
}

void OverlayPainter::outline_tiles(const PointSet& tiles, Color color) const {
    const SampledTiles sampled = sample_tiles(tiles);
    const int thickness = get_line_thickness();
    // A dark line outside the bright one keeps it visible on any background.
    for (const auto& [line_color, outset] :
         {std::pair(colors::shadow, thickness), std::pair(color, 0)}) {
        for (const Direction side : sides) {
            const PointSet edge_cells =
                sampled.cells - sampled.cells.get_translated(to_offset(get_opposite(side)));
            for_each_run(
                sampled, edge_cells, [&, line_color = line_color, outset = outset](Rect run) {
                    const Rect edge =
                        side == north ? Rect{run.x, run.y, run.width, thickness}
                        : side == south
                            ? Rect{run.x, run.get_bottom() - thickness, run.width, thickness}
                        : side == west
                            ? Rect{run.x, run.y, thickness, run.height}
                            : Rect{run.get_right() - thickness, run.y, thickness, run.height};
                    fill_rect(edge.get_translated(
                                  {to_offset(side).x * outset, to_offset(side).y * outset}) &
                                  screen_rect_,
                              line_color);
                });
        }
    }
}

void OverlayPainter::fill_tiles(const PointSet& tiles, Color color) const {
    const SampledTiles sampled = sample_tiles(tiles);
    for_each_run(sampled, sampled.cells, [&](Rect run) { fill_rect(run & screen_rect_, color); });
}

void OverlayPainter::draw_shape(const Shape& shape, Color line_color, Color fill_color) const {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    if (shape.kind == Shape::Kind::rectangle && shape.rotation == 0) {
        const Point min_corner = to_screen(shape.position).round_to_point();
        const Point max_corner = to_screen(shape.position + shape.size).round_to_point();
        const Rect box = Rect::from_edges(min_corner.x, min_corner.y, max_corner.x, max_corner.y) &
                         screen_rect_.get_expanded(4);
        fill_rect(box, fill_color);
        // An opaque outline lies outside the box, where it hides nothing of a small object.
        const int thickness = get_line_thickness();
        const int outset = line_color.a == 255 ? thickness : 0;
        if (outset > 0) {
            stroke_rect(box.get_expanded(2 * outset), get_border_color(line_color), thickness);
        }
        stroke_rect(box.get_expanded(outset), line_color, thickness);
        return;
    }
    std::vector<ImVec2> points;
    for (const Vec vertex : shape.compute_outline()) {
        points.push_back(to_imvec2(to_screen(vertex)));
    }
    if (points.size() == 1) {
        draw_list.AddCircleFilled(points[0], em(0.45F), to_imu32(get_border_color(line_color)));
        draw_list.AddCircleFilled(points[0], em(0.35F), to_imu32(line_color));
        draw_list.AddCircleFilled(points[0], em(0.14F), to_imu32(colors::backdrop));
        return;
    }
    if (shape.kind == Shape::Kind::ellipse || shape.kind == Shape::Kind::rectangle) {
        draw_list.AddConvexPolyFilled(points.data(), int(points.size()), to_imu32(fill_color));
    }
    draw_contrasting_line(points, line_color, shape.is_closed());
}

} // namespace ecotone::ui
