#pragma once

#include "formats/baked/baked_map.hpp"
#include "formats/tiled/write/tree.hpp"

namespace ecotone::tiled {

/// Writes a .tmx, .tmj or .lua, with one band of tile rows in memory at a time.
void write_map(BakedMap& baked, Dialect dialect, StagedFile& file);

} // namespace ecotone::tiled
