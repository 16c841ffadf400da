#pragma once

#include "formats/map_format.hpp"

namespace ecotone::tiled {

MapFormat make_tmx_format();
MapFormat make_tmj_format();
MapFormat make_lua_format();

} // namespace ecotone::tiled
