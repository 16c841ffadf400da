#pragma once

#include "map/map.hpp"

#include <map>

namespace ecotone {

/// The objects of a map that have an overlay. It omits plain props, which may be very numerous.
class ObjectIndex {
public:
    /// Takes time proportional to the changes since the last call.
    void update(const Map& map);

    /// These take an object layer that the last map has. The first returns its shapes and named
    /// objects, and the second its objects that refer to an object.
    const ObjectStore& get_objects(LayerId id) const { return layers_.at(id).indexed_objects; }
    const ObjectStore& get_referrers(LayerId id) const { return layers_.at(id).referrers; }

private:
    struct LayerEntry {
        ObjectStore all_objects;
        ObjectStore indexed_objects;
        ObjectStore referrers;
    };

    std::map<LayerId, LayerEntry> layers_;
};

} // namespace ecotone
