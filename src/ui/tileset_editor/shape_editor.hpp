#pragma once

#include "ui/tileset_editor/viewport.hpp"

namespace ecotone::ui {

/// Edits the collision boxes and polygons of a tile or prop, and a prop's foot and footprint.
class ShapeEditor {
public:
    /// A tile is passed as a prop with only a region and collision. Returns true if `prop` changed.
    bool draw(Ui& ui, const Sheet& sheet, Prop& prop, bool is_prop);

private:
    enum Mode : int { box, polygon, foot, footprint };

    struct HandleDrag {
        std::size_t shape_index = 0;
        std::size_t handle_index = 0;
        /// The shape at the start of the drag.
        Shape original_shape{};
    };

    Point snap_to_pixel(Vec pixel, const Prop& prop) const;
    Rect get_drag_rect(const Prop& prop) const;
    bool is_near_pointer(Vec pixel) const;
    bool drag_handle(Prop& prop);
    bool handle_box_input(Prop& prop) const;
    bool handle_polygon_input(Prop& prop);
    bool remove_shape(Prop& prop);
    bool handle_input(Prop& prop);
    void draw_overlays(const Prop& prop, bool is_prop) const;

    Viewport viewport_;
    /// Only the prop's region, so that it fills the viewport.
    Sheet cropped_sheet_;
    std::tuple<LazyImage, std::optional<Color>, Rect> crop_source_;
    int mode_ = box;
    std::optional<HandleDrag> handle_drag_;
    /// Vertices of the unfinished polygon.
    std::vector<Vec> vertices_;
};

/// A row of buttons, one per kind. Returns the collision that covers all of a tile or prop of
/// `size`, if one was clicked.
std::optional<Colliders> draw_full_collision_buttons(const Colliders& collision, Size size);

} // namespace ecotone::ui
