#pragma once

#include "map/map.hpp"

namespace ecotone::bench {

/// Four terrains in smooth noise, with features about 16 tiles across. `tileset` defaults to
/// `meadow`.
Map make_noise_map(int side, const TilesetPtr& tileset = {});

struct MapKind {
    std::string_view name;
    Map (*make)(int side);
};

/// Returns the noise map and several worst-case maps.
std::span<const MapKind> get_map_kinds();

} // namespace ecotone::bench
