#pragma once

#include "core/error.hpp"
#include "map/layer.hpp"

namespace ecotone {

/// Returns the content of a user-selected terrain or path layer. Throws for any other layer kind.
inline const TerrainLayer& get_terrain_layer(const Layer& layer) {
    if (const auto* terrain = layer.as<TerrainLayer>()) {
        return *terrain;
    }
    throw Error("the " + std::string(layer.get_kind_name()) + " layer \"" + layer.name +
                "\" holds no terrain; choose a terrain or path layer");
}

} // namespace ecotone
