#pragma once

#include "editor/camera.hpp"
#include "editor/tools/toolbox.hpp"
#include "tileset/atlas.hpp"

namespace ecotone {

struct Modifiers {
    bool shift = false;
    bool ctrl = false;

    friend bool operator==(Modifiers, Modifiers) = default;
};

/// Mouse state since the button press, in the active layer's pixels.
struct DragState {
    Vec start{};
    Vec previous{};
    Vec current{};
    /// The positions clicked so far, for a polyline or polygon.
    std::vector<Vec> vertices{};
    Modifiers start_modifiers{};
    Modifiers modifiers{};
    /// Hit-test radius.
    double hit_tolerance = 0;
    /// True for a preview, before the button is pressed.
    bool is_hover = false;
};

/// Uncommitted edit. The document changes only when it is committed.
class EditTransaction {
public:
    EditTransaction(EditState initial_state, Toolbox initial_toolbox, const Camera& view_camera,
                    std::uint32_t random_seed, std::shared_ptr<AtlasCache> atlas_cache);

    /// The state at the button press.
    EditState base_state;
    EditState state;
    Toolbox toolbox;
    /// Gives the parallax offsets of the layers.
    Camera camera;
    /// For randomized tools. A preview has the same seed as the stroke that follows it.
    std::uint32_t seed;
    /// For the UI thread only.
    std::shared_ptr<AtlasCache> atlases;
    /// Cancels the tool.
    Progress progress{};

    /// The points that the tool targets, drawn as the cursor.
    PointSet footprint{};
    std::optional<Shape> marquee{};
    /// The stamp tool's copies so far, in tiles.
    std::vector<Rect> stamp_rects{};

    /// Shown to the user if the stroke changes nothing.
    std::string no_change_message{};
    /// Shown to the user if the stroke is committed.
    std::string notice{};
    /// The reason that the tool cannot be used, or empty.
    std::string error{};
    bool has_touched_map = false;

    Projection get_projection() const { return base_state.map.get_projection(); }
    Point get_tile_at(Vec position) const { return get_projection().get_cell_at(position); }
    Brush get_brush() const { return toolbox.get_brush(base_state); }
    /// True if `drag` of the select tool moves the selection instead of changing it.
    bool is_moving_selection(const DragState& drag) const {
        return !drag.is_hover && drag.start_modifiers == Modifiers{} &&
               base_state.selection->contains(get_tile_at(drag.start));
    }
    /// True if `footprint` consists of tile corners instead of tiles.
    bool uses_corner_points() const;
    /// The point that a brush of `brush_size` is centered on when the mouse is at `position`.
    Point get_brush_center(Vec position, int brush_size = 1) const;
    /// The points that the brush covered during the last mouse move.
    PointSet get_swept_points(const DragState& drag) const;
    /// The stamp for the next copy, chosen at random. Throws if the toolbox has none.
    const Stamp& choose_stamp() const;
    /// Rounds to half a tile if snapping is enabled, otherwise to a pixel.
    Vec snap_position(Vec position) const;

    /// Adds `object` and its mirrored copies to the active layer.
    ObjectId place_object(const Object& object);
    /// For the active terrain or path layer.
    PaintMask& get_paint_mask();
    bool was_blocked() const { return paint_mask_ && paint_mask_->was_blocked(); }

private:
    std::optional<PaintMask> paint_mask_;
};

} // namespace ecotone
