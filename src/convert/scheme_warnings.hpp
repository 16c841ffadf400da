#pragma once

#include "tileset/tileset.hpp"

#include <string>
#include <vector>

namespace ecotone {

/// User-facing sentences on what `source` loses when it is cut into tiles of another scheme.
std::vector<std::string> list_scheme_warnings(const Tileset& source, Scheme target_scheme);

} // namespace ecotone
