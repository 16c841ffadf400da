#include "editor/tools/edit_transaction.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "editor/edits/map_transform.hpp"
#include "editor/edits/objects.hpp"
#include "editor/tools/tools.hpp"

namespace ecotone {

EditTransaction::EditTransaction(EditState initial_state, Toolbox initial_toolbox,
                                 const Camera& view_camera, std::uint32_t random_seed,
                                 std::shared_ptr<AtlasCache> atlas_cache)
    : base_state(std::move(initial_state)), state(base_state), toolbox(std::move(initial_toolbox)),
      camera(view_camera), seed(random_seed), atlases(std::move(atlas_cache)) {}

bool EditTransaction::uses_corner_points() const {
    const auto* terrain = state.get_active<TerrainLayer>();
    return terrain != nullptr && terrain->field.scheme == Scheme::corners &&
           get_tool_info(toolbox.tool).category == ToolCategory::painting &&
           toolbox.tool != Tool::variant;
}

Point EditTransaction::get_brush_center(Vec position, int brush_size) const {
    const double shift = (uses_corner_points() ? 0.5 : 0) - (brush_size % 2 == 0 ? 0.5 : 0);
    return (get_projection().to_cells(position) + Vec{shift, shift}).floor_to_point();
}

PointSet EditTransaction::get_swept_points(const DragState& drag) const {
    const Brush brush = get_brush();
    return brush.rasterize_stroke(get_brush_center(drag.previous, brush.size),
                                  get_brush_center(drag.current, brush.size));
}

const Stamp& EditTransaction::choose_stamp() const {
    if (toolbox.stamps.empty()) {
        throw Error("There is no stamp yet. Drag with the right button to grab one.");
    }
    const double fraction = hash_position(seed, int(stamp_rects.size()), 0) / 0x1p32;
    return *toolbox.stamps[std::size_t(fraction * double(toolbox.stamps.size()))];
}

Vec EditTransaction::snap_position(Vec position) const {
    const Vec step = toolbox.snap ? get_projection().get_cell_size() / 2 : Vec{1, 1};
    return Vec::from_point((position / step).round_to_point()) * step;
}

ObjectId EditTransaction::place_object(const Object& object) {
    const ObjectId id = add_object(state, object);
    std::vector placed_shapes{object.shape};
    for (const Flips flips : get_reflections(toolbox.constraints.mirror)) {
        Object copy = mirror_object(object, *state.get_active<ObjectLayer>()->tileset, flips,
                                    Vec::from_size(state.map.get_pixel_size()));
        if (std::ranges::count(placed_shapes, copy.shape) == 0) {
            placed_shapes.push_back(copy.shape);
            add_object(state, std::move(copy));
        }
    }
    return id;
}

PaintMask& EditTransaction::get_paint_mask() {
    if (!paint_mask_) {
        paint_mask_.emplace(*base_state.get_active<TerrainLayer>(), toolbox.constraints,
                            *base_state.selection);
    }
    return *paint_mask_;
}

} // namespace ecotone
