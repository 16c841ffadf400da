#pragma once

#include "detect/keyed_cells.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

/// One way to label a rectangle of a sheet. Its tiles refer to sheet 0.
struct SelectionLabels {
    std::string description;
    /// The relative frequency of such art, up to 1.
    double prior = 1;
    KeyedCells cells{};
    /// Replaces `cells` if a layout is needed to express the labels.
    std::optional<PlacedBlock> block{};
    std::vector<SheetTile> fills{};
    Face face{};
    std::vector<SlopeTile> slope_tiles{};
    Collision collision = Collision::none;
    /// Only the west or only the east side is drawn.
    bool needs_mirroring = false;
    /// Only the north edge and the fill are drawn, and they stand in for the ends of a top row too.
    bool repeats_tiles = false;
};

/// The cells of `area` that are not fully transparent, in row-major order.
std::vector<Point> list_visible_cells(const Sheet& sheet, Rect area);

/// The tiles among `cells` that have the outline of a slope, each with its backing tile if that is
/// among `cells` too.
std::vector<SlopeTile> label_slopes(const Sheet& sheet, int sheet_index,
                                    std::span<const Point> cells);

/// Enumerates the labels that the shape of the art in `area` allows, without judging them. Blank
/// rows and columns are skipped, so tiles may be spread apart. Some results cover only part of
/// `area`.
std::vector<SelectionLabels> enumerate_selection_labels(const Sheet& sheet, Rect area);

} // namespace ecotone
