#pragma once

#include "editor/illegal_border_tracker.hpp"
#include "editor/object_index.hpp"
#include "map/collision.hpp"
#include "ui/canvas/map_analysis.hpp"
#include "ui/canvas/overlay_painter.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

void draw_collision(const OverlayPainter& painter, const Map& map, CollisionFinder& finder);

/// The outlines, names, handles and references of objects.
class ObjectOverlays {
public:
    /// Finds the objects in view. Returns the layers that have too many: the renderer outlines
    /// those, and only the object under the mouse is labelled.
    std::vector<LayerId> prepare(const Editor& editor, Rect screen_rect);
    /// Requires a call of `prepare` in the same frame.
    void draw(const Editor& editor, Rect screen_rect) const;

private:
    struct VisibleObjects {
        OverlayPainter painter;
        LayerId layer_id = 0;
        const ObjectLayer* layer = nullptr;
        ObjectRefs objects;
    };

    /// The selected objects to outline: of a very large selection, only those in view.
    std::vector<ObjectId> find_outlined_selection(const Document& document, Rect screen_rect);
    void draw_references(const Editor& editor, Rect screen_rect) const;

    ObjectIndex index_;
    std::vector<VisibleObjects> layers_;
    std::vector<ObjectId> outlined_selection_;
    /// The last very large selection, as it was and sorted.
    std::vector<ObjectId> large_selection_;
    std::vector<ObjectId> sorted_selection_;
};

/// The tiles that the last edit recomputed.
struct RetiledTiles {
    std::optional<Map> map;
    PointSet tiles;
    std::int64_t tile_count = 0;
    Uint64 time_ms = 0;
    int last_stroke_index = -1;

    /// Changes with the same `stroke_index` accumulate.
    void update(const Map& next_map, int stroke_index);
};

/// All overlays that the canvas draws on one document's map.
class MapOverlays {
public:
    explicit MapOverlays(std::shared_ptr<AtlasCache> atlases) : collision_(std::move(atlases)) {}

    /// Call before the map is drawn. Returns the value for `View::outlined_layer_ids`.
    std::vector<LayerId> prepare(const Editor& editor, Rect screen_rect) {
        return objects_.prepare(editor, screen_rect);
    }
    void draw(Ui& ui, Rect screen_rect);

    bool has_illegal_borders() const { return borders_.get_result().has_illegal_points(); }
    /// Number of tiles that the last edit recomputed, while that overlay is enabled.
    std::int64_t get_retiled_count() const {
        return retiled_ ? retiled_->get_result().tile_count : 0;
    }

private:
    void draw_retiled_highlight(Ui& ui, const OverlayPainter& painter);

    ObjectOverlays objects_;
    MapAnalysis<IllegalBorderTracker> borders_;
    std::optional<MapAnalysis<RetiledTiles>> retiled_;
    CollisionFinder collision_;
    /// Incremented in each frame that has no stroke.
    int stroke_index_ = 0;
};

} // namespace ecotone::ui
