#pragma once

// The rows of a layer in a map file. Each is one line that depends on no other line:
//
//     "2:17 40x30 A12B3A25 water ground | A5BA34 5f03c1d2:4,1h"
//
// It has a label, the runs (see runs.hpp), and a legend with the terrain id or tile of each symbol.
// The pins of the row follow the bar.

#include "io/map_tilesets.hpp"
#include "io/runs.hpp"

namespace ecotone {

inline constexpr std::string_view pin_separator = " | ";
inline constexpr std::string_view hole_token = "hole";

/// "LAYER:INDEX WIDTHxHEIGHT". It makes a line unique within the file, so git cannot align it with
/// another, and makes a resize conflict with any other edit of the layer.
struct LineLabel {
    /// 0 for a handwritten layer without an id, which accepts any.
    LayerId layer_id = 0;
    Size map_size{};

    std::string format(int index) const;
    /// Returns the index and the rest of the line. Throws if the label is of another layer or size.
    std::pair<int, std::string_view> parse(const JsonReader& line) const;
};

/// Write the member "rows".
void write_rows(JsonWriter& out, LineLabel label, const TerrainLayer& layer);
void write_rows(JsonWriter& out, LineLabel label, const TileLayer& layer);

/// Reads the member "rows" of `node`, the JSON object of a terrain, path or tile `layer`.
EncodedGrids read_rows(const JsonReader& node, const Layer& layer, Size map_size,
                       StoredTileset& tileset);

} // namespace ecotone
