#pragma once

#include "io/paths.hpp"
#include "tileset/sheet.hpp"

namespace ecotone {

/// One step of an animation.
struct SourceStep {
    /// Into `SourceArt::frames`.
    int frame_index = 0;
    int duration_ms = 100;
};

/// A region that the artist has named.
struct SourceSlice {
    std::string name;
    Rect region{};
    /// Relative to `region`.
    std::optional<Point> pivot{};
};

/// The art for one sheet, as read from an image file or a directory of tiles.
struct SourceArt {
    Path path;
    /// Empty for a PNG file, to which a sheet refers directly.
    SheetSource source{};
    /// Of equal size, and never empty.
    std::vector<LazyImage> frames{};
    /// Empty for a still image.
    std::vector<SourceStep> animation{};
    std::vector<SourceSlice> slices{};
    /// The grid that the source states.
    std::optional<SheetGrid> grid{};

    const Image& get_first_frame() const { return frames.front().get_image(); }
};

/// Returns one entry for a still image. An Aseprite file has one for each tag, and one for the
/// frames outside all tags.
std::vector<SourceArt> load_source_arts(const Path& file);

/// Reads the present state of `sheet.source`.
SourceArt reload_source_art(const Sheet& sheet);

/// The source for a sheet that holds `open_or_decode_image(file)`; empty for a PNG.
SheetSource make_still_source(const Path& file);

/// The name of the source, with any tag, or else of the image file. Empty if there is neither.
std::string get_sheet_name(const Sheet& sheet);

/// The files whose content determines the art of `source`. Empty if it does not exist.
std::vector<Path> list_source_files(const SheetSource& source);
/// The present value for `SheetSource::checksum`.
std::string compute_source_checksum(const SheetSource& source);

} // namespace ecotone
