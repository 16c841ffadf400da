#pragma once

#include "tileset/tileset.hpp"

namespace ecotone {

struct ConversionResult {
    /// The first new sheet contains only the blocks, one row per terrain. Tiles without a slot in
    /// the layout go in a second sheet. Neither sheet has a file yet.
    Tileset tileset;
    /// User-facing sentences about data that was lost or did not fit. Empty for a lossless
    /// conversion.
    std::vector<std::string> warnings{};
};

/// What becomes of the source's sheets, apart from those that its props use.
enum class SourceSheets {
    drop,
    /// They keep their indices and ids, so the result can replace the source in its maps.
    keep,
};

bool can_convert(Scheme source_scheme, const Layout& layout);

/// Rearranges the tiles of `source` into `layout`. Within one scheme, every map renders
/// identically; between `blob`, `sides` and the corner schemes, tiles are built from quarters.
/// `scheme` defaults to the layout's own and must be one that it supports. Throws if the conversion
/// is unsupported.
ConversionResult convert_tileset(const TilesetPtr& source, const Layout& layout,
                                 std::optional<Scheme> scheme = {},
                                 SourceSheets source_sheets = SourceSheets::drop);

} // namespace ecotone
