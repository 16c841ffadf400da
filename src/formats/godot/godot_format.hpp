#pragma once

#include "formats/map_format.hpp"

namespace ecotone::godot {

/// A .tscn for Godot 4.3 and later.
MapFormat make_scene_format();

} // namespace ecotone::godot
