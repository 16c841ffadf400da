#pragma once

#include "formats/map_format.hpp"

namespace ecotone {

/// The points of one terrain layer, or its tile keys.
MapFormat make_csv_format();

} // namespace ecotone
