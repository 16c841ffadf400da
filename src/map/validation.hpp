#pragma once

#include "map/map.hpp"

namespace ecotone {

/// All references of one layer that dangle for the same cause.
struct DanglingReference {
    enum class Kind {
        /// A terrain that the tileset no longer defines, or a tileset that failed to load.
        terrain,
        /// A lost prop, or art on a missing sheet or past the end of one.
        art,
        /// An object property whose object is deleted. It affects no pixel.
        object,
    };

    Kind kind = Kind::art;
    /// 0 for a property of the map.
    LayerId layer_id = 0;
    /// Names the layer, the cause, the count and the first position.
    std::string message;
};

/// In layer order, hidden layers included. Decodes the sheets in use to read their sizes. An
/// unreadable image is no dangling reference: it throws where its pixels are read.
std::vector<DanglingReference> find_dangling_references(const Map& map);

/// One message for each terrain and prop of `tileset` that has art past the end of a sheet.
std::vector<std::string> find_dangling_references(const Tileset& tileset);

} // namespace ecotone
