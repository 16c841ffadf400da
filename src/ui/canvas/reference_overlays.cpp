#include "editor/edits/object_copies.hpp"
#include "editor/edits/objects.hpp"
#include "editor/pointer_input.hpp"
#include "ui/canvas/overlays.hpp"

#include <ranges>

namespace ecotone::ui {
namespace {

constexpr Color reference_color = Color::from_rgb(0x7FD4FF);
/// With more referring objects in a layer, only those in view have arrows, and only this many.
constexpr std::size_t max_referrer_count = 300;

/// Draws arrows between objects, in screen pixels.
class ArrowPainter {
public:
    ArrowPainter(const Document& document, const Map& map, Rect screen_rect)
        : camera_(document.camera), map_(map), layers_(map.flatten_layers()),
          screen_rect_(screen_rect) {}

    /// Null if the object does not exist.
    std::optional<Box> find_screen_box(ObjectId id) const {
        for (const auto& [layer, style, depth] : layers_) {
            const auto* content = layer->as<ObjectLayer>();
            if (const Object* object = content != nullptr ? content->objects.find(id) : nullptr) {
                const OverlayPainter painter(camera_, screen_rect_, map_, style);
                const Box box = LocatedObject{object, layer}.get_box();
                return Box{painter.to_screen(box.minimum), painter.to_screen(box.maximum)};
            }
        }
        return std::nullopt;
    }

    void draw_references(const Object& object, Color color) const {
        visit_object_references(object.properties, [&](ObjectId target_id) {
            if (const std::optional<Box> target = find_screen_box(target_id)) {
                draw_arrow(*find_screen_box(object.id), *target, color);
            }
        });
    }

    /// Goes from the center of `source` to the edge of `target`, or to its center if they overlap.
    void draw_arrow(Box source, Box target, Color color) const {
        const Vec start = source.get_center();
        const Vec span = target.get_center() - start;
        const double length = span.get_length();
        if (length < 1) {
            return;
        }
        const Vec direction = span / length;
        const Vec half_size = get_box_size(target) / 2 + Vec{1, 1} * em(0.3F);
        const double inset =
            1 / std::max(std::abs(direction.x) / half_size.x, std::abs(direction.y) / half_size.y);
        const Vec tip = start + direction * (length - inset > em() ? length - inset : length);
        const Vec base = tip - direction * em(0.7F);
        const Vec wing = Vec{-direction.y, direction.x} * em(0.3F);
        const std::array head{to_imvec2(tip), to_imvec2(base + wing), to_imvec2(base - wing)};
        draw_contrasting_line(std::array{to_imvec2(start), to_imvec2(base)}, color, false);
        draw_contrasting_line(head, color, true);
        ImGui::GetWindowDrawList()->AddConvexPolyFilled(head.data(), 3, to_imu32(color));
    }

private:
    const Camera& camera_;
    const Map& map_;
    std::vector<ResolvedLayer> layers_;
    Rect screen_rect_;
};

/// Marks the object that a click would choose, with arrows to it from the selected objects.
void draw_reference_preview(const Document& document, const ArrowPainter& painter,
                            Rect screen_rect) {
    const Vec mouse = to_vec(ImGui::GetMousePos());
    if (!ImGui::IsWindowHovered()) {
        return;
    }
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const std::optional<Box> target = painter.find_screen_box(find_object_under_mouse(
        document, {mouse - Vec::from_point(screen_rect.get_origin()), {}, em(0.45F)}));
    if (target) {
        const Rect rect =
            Rect::from_extremes(target->minimum, target->maximum).get_expanded(int(em(0.3F)));
        stroke_rect(rect.get_expanded(1), colors::shadow, 4);
        stroke_rect(rect, reference_color, 2);
    }
    for (const ObjectId id :
         document.get_state().selected_object_ids | std::views::take(max_referrer_count)) {
        if (const std::optional<Box> source = painter.find_screen_box(id)) {
            painter.draw_arrow(*source, target.value_or(Box{mouse, mouse}), white);
        }
    }
}

} // namespace

void ObjectOverlays::draw_references(const Editor& editor, Rect screen_rect) const {
    const Document& document = editor.get_document();
    const ArrowPainter arrow_painter(document, document.get_displayed_map(), screen_rect);
    for (const VisibleObjects& visible : layers_) {
        const ObjectStore& referrers = index_.get_referrers(visible.layer_id);
        for (const Object& object : referrers.size() <= max_referrer_count
                                        ? referrers.get_all()
                                        : referrers.find_near(visible.painter.get_visible_pixels(),
                                                              0, max_referrer_count)) {
            arrow_painter.draw_references(object, reference_color);
        }
    }
    const std::span<const ObjectId> selected_ids = document.get_live_state().selected_object_ids;
    for (const LocatedObject& selected : locate_objects(
             document.get_displayed_map(), selected_ids | std::views::take(max_referrer_count))) {
        arrow_painter.draw_references(*selected.object, white);
    }
    if (document.reference_picker) {
        draw_reference_preview(document, arrow_painter, screen_rect);
    }
}

} // namespace ecotone::ui
