#pragma once

#include "map/map.hpp"

namespace ecotone {

/// Tracks the points that violate a map's border rules. `update()` rescans only the changed area.
class IllegalBorderTracker {
public:
    struct LayerEntry {
        TerrainLayer layer;
        PointSet points;
    };

    void update(const Map& map);
    const std::map<LayerId, LayerEntry>& get_layers() const { return layers_; }
    bool has_illegal_points() const;

private:
    std::map<LayerId, LayerEntry> layers_;
};

} // namespace ecotone
