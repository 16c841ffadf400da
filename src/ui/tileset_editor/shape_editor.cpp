#include "ui/tileset_editor/shape_editor.hpp"

#include "editor/edits/objects.hpp"
#include "editor/tileset_editor/tile_edits.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"

#include <format>

namespace ecotone::ui {
namespace {

constexpr auto mode_names =
    std::to_array<std::string_view>({"Box", "Polygon", "Foot", "Footprint"});
constexpr auto mode_hints = std::to_array<std::string_view>({
    "Drag to draw a box. Right-click a shape to remove it.",
    "Click each corner, then the first again. Right-click a shape to remove it.",
    "Click the point that it stands on.",
    "Drag over the ground that it takes up. Scattered props keep theirs apart.",
});

/// Indexed by `ColliderKind`.
constexpr auto kind_labels =
    std::to_array<std::string_view>({"Solid", "One-way", "Ladder", "Passage"});

constexpr std::array kind_colors{colors::error, colors::warning, Color::from_rgb(0x5AB0FF),
                                 colors::accent};

/// Returns true if a kind changed.
bool draw_collider_kinds(Colliders& collision) {
    bool changed = false;
    for (int index = 0; auto& [shape, kind] : collision) {
        const ScopeGuard id = push_id(index++);
        draw_field_label(std::format("Shape {}", index));
        changed |= draw_combo_box("##kind", kind, kind_labels);
    }
    return changed;
}

Shape make_box_shape(Rect area) {
    return {.position = Vec::from_point(area.get_origin()), .size = Vec::from_size(area.size())};
}

std::vector<Vec> get_shape_handles(const Shape& shape) {
    return get_object_handles({.shape = shape}, {});
}

} // namespace

std::optional<Colliders> draw_full_collision_buttons(const Colliders& collision, Size size) {
    const bool is_full =
        !collision.empty() && collision == make_full_collision(size, collision.front().kind);
    int kind = is_full ? int(collision.front().kind) : -1;
    ImGui::BeginGroup();
    const bool changed = draw_segmented_control(kind_labels, kind);
    ImGui::EndGroup();
    draw_tooltip("Make all of it one kind", {},
                 "A passage, such as a bridge, opens a way over whatever lies under it.");
    return changed ? std::optional(make_full_collision(size, ColliderKind(kind))) : std::nullopt;
}

bool ShapeEditor::draw(Ui& ui, const Sheet& sheet, Prop& prop, bool is_prop) {
    if (const std::tuple source(sheet.image, sheet.color_key, prop.region);
        source != crop_source_) {
        cropped_sheet_.image = LazyImage(sheet.crop_image(prop.region));
        crop_source_ = source;
        vertices_.clear();
        viewport_.zoom_to_fit();
    }
    const std::size_t mode_count = is_prop ? mode_names.size() : std::size_t{foot};
    mode_ = mode_ < int(mode_count) ? mode_ : box;
    if (draw_segmented_control(std::span(mode_names).first(mode_count), mode_) ||
        ui.pressed_key == SDLK_ESCAPE) {
        vertices_.clear();
    }
    bool changed = false;
    {
        const ScopeGuard clip =
            viewport_.begin("shapes", prop.region.size(), {0, em(is_prop ? 12 : 9)});
        viewport_.draw(ui, cropped_sheet_);
        changed = handle_input(prop);
        draw_overlays(prop, is_prop);
    }
    changed |= draw_collider_kinds(prop.collision);
    draw_paragraph(mode_hints[mode_], colors::dim);
    return changed;
}

bool ShapeEditor::handle_input(Prop& prop) {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    if (mode_ == foot || mode_ == footprint) {
        if (pointer.is_held && mode_ == foot) {
            prop.anchor = snap_to_pixel(pointer.position, prop);
        } else if (pointer.is_held && !get_drag_rect(prop).empty()) {
            prop.footprint = get_drag_rect(prop);
        }
        return pointer.is_held;
    }
    if (pointer.is_right_clicked) {
        return remove_shape(prop);
    }
    if (drag_handle(prop) || handle_drag_) {
        handle_drag_ = pointer.is_held ? handle_drag_ : std::nullopt;
        return pointer.is_held;
    }
    return mode_ == box ? handle_box_input(prop) : handle_polygon_input(prop);
}

Point ShapeEditor::snap_to_pixel(Vec pixel, const Prop& prop) const {
    return Rect{0, 0, prop.region.width + 1, prop.region.height + 1}.clamp_point(
        pixel.round_to_point());
}

Rect ShapeEditor::get_drag_rect(const Prop& prop) const {
    const Rect span =
        Rect::from_corners(snap_to_pixel(viewport_.get_pointer().press_position, prop),
                           snap_to_pixel(viewport_.get_pointer().position, prop));
    return {span.x, span.y, span.width - 1, span.height - 1};
}

bool ShapeEditor::is_near_pointer(Vec pixel) const {
    return (pixel - viewport_.get_pointer().position).get_length() * viewport_.get_zoom() <=
           em(0.45F);
}

bool ShapeEditor::drag_handle(Prop& prop) {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    for (std::size_t i = 0; pointer.is_pressed && vertices_.empty() && i < prop.collision.size();
         ++i) {
        const std::vector<Vec> handles = get_shape_handles(prop.collision[i].shape);
        if (const auto hit_handle =
                std::ranges::find_if(handles, [&](Vec handle) { return is_near_pointer(handle); });
            hit_handle != handles.end()) {
            handle_drag_ = {i, std::size_t(hit_handle - handles.begin()), prop.collision[i].shape};
        }
    }
    if (!handle_drag_ || handle_drag_->shape_index >= prop.collision.size() ||
        pointer.position == pointer.press_position) {
        return false;
    }
    Object object{.shape = handle_drag_->original_shape};
    move_handle(object, {}, handle_drag_->handle_index,
                Vec::from_point(snap_to_pixel(pointer.position, prop)));
    prop.collision[handle_drag_->shape_index].shape = object.shape;
    return true;
}

bool ShapeEditor::handle_box_input(Prop& prop) const {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    if (pointer.is_held) {
        viewport_.make_painter().draw_shape(make_box_shape(get_drag_rect(prop)), white);
    } else if (pointer.is_released && !get_drag_rect(prop).empty()) {
        prop.collision.push_back({make_box_shape(get_drag_rect(prop))});
        return true;
    }
    return false;
}

bool ShapeEditor::handle_polygon_input(Prop& prop) {
    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const Vec next_vertex = Vec::from_point(snap_to_pixel(pointer.position, prop));
    if (pointer.is_pressed && vertices_.size() >= 3 &&
        (is_near_pointer(vertices_.front()) || is_near_pointer(vertices_.back()))) {
        prop.collision.push_back(
            {{.kind = Shape::Kind::polygon, .points = std::exchange(vertices_, {})}});
        return true;
    }
    if (pointer.is_pressed && std::ranges::count(vertices_, next_vertex) == 0) {
        vertices_.push_back(next_vertex);
    }
    if (!vertices_.empty()) {
        Shape line{.kind = Shape::Kind::polyline, .points = vertices_};
        line.points.push_back(next_vertex);
        viewport_.make_painter().draw_shape(line, white);
    }
    return false;
}

bool ShapeEditor::remove_shape(Prop& prop) {
    if (!std::exchange(vertices_, {}).empty()) {
        return false;
    }
    const auto hit_shape = std::ranges::find_if(
        prop.collision.rbegin(), prop.collision.rend(), [&](const Collider& collider) {
            return get_object_bounds({.shape = collider.shape}, {})
                .contains(viewport_.get_pointer().position.floor_to_point());
        });
    if (hit_shape == prop.collision.rend()) {
        return false;
    }
    prop.collision.erase(std::next(hit_shape).base());
    return true;
}

void ShapeEditor::draw_overlays(const Prop& prop, bool is_prop) const {
    const OverlayPainter painter = viewport_.make_painter();
    if (is_prop) {
        painter.draw_shape(make_box_shape(prop.footprint), colors::warning,
                           with_alpha(colors::warning, mode_ == footprint ? 70 : 0));
    }
    for (int number = 1; const auto& [shape, kind] : prop.collision) {
        const Color color = kind_colors[std::size_t(kind)];
        painter.draw_shape(shape, color, with_alpha(color, 70));
        if (prop.collision.size() > 1) {
            draw_badge(painter.tiles_to_screen(shape.compute_bounds()).get_origin(),
                       std::to_string(number++));
        }
        for (const Vec handle : mode_ < foot ? get_shape_handles(shape) : std::vector<Vec>{}) {
            fill_rect(Rect::from_origin_size(painter.to_screen(handle).round_to_point(), {})
                          .get_expanded(int(em(0.1875F))),
                      white);
        }
    }
    if (is_prop) {
        painter.draw_shape({.kind = Shape::Kind::point, .position = Vec::from_point(prop.anchor)},
                           colors::accent);
    }
}

} // namespace ecotone::ui
