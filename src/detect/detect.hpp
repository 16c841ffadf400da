#pragma once

#include "core/progress.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

/// Name of every layout that detection synthesizes for a set that matches no known layout. Such a
/// block has unused slots, which other blocks may overlap.
inline constexpr std::string_view gathered_layout_name = "gathered";

/// A layout positioned on a sheet, by detection or by the user.
struct PlacedBlock {
    Layout layout{};
    /// In tiles.
    Point origin{};
    /// How well the pixels match the layout, from 0 to 1.
    double confidence = 1;
    /// The flips that supply the tiles that the block lacks.
    Transforms transforms{};

    Rect get_cell_rect() const { return Rect::from_origin_size(origin, layout.size); }

    friend bool operator==(const PlacedBlock&, const PlacedBlock&) = default;
};

/// One interpretation of an image as a sheet.
struct SheetCandidate {
    SheetGrid grid{};
    std::optional<Color> color_key{};
    /// In row-major order. The layouts may have different schemes.
    std::vector<PlacedBlock> blocks{};

    /// The highest confidence among `blocks`.
    double get_confidence() const;

    friend bool operator==(const SheetCandidate&, const SheetCandidate&) = default;
};

/// User-supplied parameters. Unset ones are detected.
struct SheetHints {
    /// If empty, every known layout is tried. Otherwise one of these is assumed to be present,
    /// however low its score.
    std::vector<Layout> layouts{};
    std::optional<Size> tile_size{};
    std::optional<Point> margin{};
    std::optional<int> spacing{};
    /// Restricts detection to the block whose origin is this tile.
    std::optional<Point> origin{};
    std::optional<Color> color_key{};
};

struct Detection {
    /// A few candidates, best first. Empty if the image is not an autotile sheet.
    std::vector<SheetCandidate> candidates{};
    /// True if the first candidate scores well and no other is close. Otherwise the user should
    /// choose.
    bool is_confident = false;
};

/// Detects the tile grid and the blocks from pixels alone, within a fixed work budget.
Detection detect_sheet(const Image& image, const SheetHints& hints = {},
                       const Progress& progress = {});

/// Returns the `base-n` layout for each terrain count, for hints that omit the count.
std::vector<Layout> make_base_n_layouts();

} // namespace ecotone
