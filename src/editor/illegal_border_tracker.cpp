#include "editor/illegal_border_tracker.hpp"

#include "terrain/paint.hpp"

namespace ecotone {

void IllegalBorderTracker::update(const Map& map) {
    std::map<LayerId, LayerEntry> previous_entries = std::exchange(layers_, {});
    for (const ResolvedLayer& resolved : map.flatten_layers()) {
        const auto* layer = resolved.layer->as<TerrainLayer>();
        if (layer == nullptr || layer->is_path_layer()) {
            continue;
        }
        auto& [previous_layer, points] = previous_entries[resolved.layer->id];
        const TerrainGrid& grid = layer->field.points;
        if (previous_layer.tileset != layer->tileset ||
            previous_layer.field.points.size() != grid.size()) {
            points = layer->find_illegal_points();
        } else if (const Rect changed_area =
                       grid.find_differences(previous_layer.field.points).get_bounds();
                   !changed_area.empty()) {
            const Rect area = changed_area.get_expanded(1);
            points = (points - points.get_clipped(area)) |
                     find_illegal_points(grid, layer->get_rules(), area);
        }
        layers_[resolved.layer->id] = {*layer, std::move(points)};
    }
}

bool IllegalBorderTracker::has_illegal_points() const {
    return std::ranges::any_of(layers_,
                               [](const auto& entry) { return !entry.second.points.empty(); });
}

} // namespace ecotone
