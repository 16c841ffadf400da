#pragma once

// Run-length encoding of grids in map files. A run is a symbol followed by its length, omitted if
// 1: "A12B3C". Symbols are base-26 numbers whose last digit is A to Z and whose leading digits are
// lowercase: bA is 26.

#include "io/json_reader.hpp"
#include "tileset/terrain_layer.hpp"

namespace ecotone {

inline constexpr std::size_t symbol_base = 26;

template <class T>
struct EncodedRow {
    /// The JSON string that contains `runs`.
    JsonReader node;
    /// Followed by a space or a null character. Empty for a row of default values.
    std::string_view runs{};
    /// The value of each symbol. Null if `runs` is empty.
    std::shared_ptr<const std::vector<T>> legend{};
};

/// The rows of one layer. Each list is either empty or has one entry per row of its grid.
struct EncodedGrids {
    std::vector<EncodedRow<Terrain>> terrain_rows{};
    /// Stamped tiles or pins.
    std::vector<EncodedRow<SheetTile>> tile_rows{};
};

struct Map;

/// Checks the total size against the memory limit, then decodes the rows into the map's empty
/// grids. `grids` is in the order of `Map::flatten_layers`.
void decode_grids(Map& map, std::span<const EncodedGrids> grids);
void check_map_bytes(std::int64_t bytes);

} // namespace ecotone
