#pragma once

#include "detect/detect.hpp"

namespace ecotone {

struct GridGuess {
    SheetGrid grid;
    /// Up to 1, for a grid that fills the image or aligns with its gutters. Breaks ties between
    /// grids whose blocks score about equally.
    double prior = 1;
    /// Grids with higher values are tried first.
    double priority = 0;
    /// See `Periodicity::get_evidence`.
    double periodicity = 1;
};

/// Bounds of `image` after trimming a single-color frame. Empty if the image has only one color.
Rect find_content_bounds(const Image& image);

/// Returns plausible grids in descending `priority`.
std::vector<GridGuess> guess_grids(const Image& image, const SheetHints& hints);

} // namespace ecotone
