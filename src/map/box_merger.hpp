#pragma once

#include "core/geometry.hpp"

#include <vector>

namespace ecotone {

/// Decomposes a union of boxes into few disjoint boxes, each of maximal width and then maximal
/// height for that width. Scans from top to bottom and keeps only the last row of boxes open.
class BoxMerger {
public:
    /// `batch` must lie entirely below all previous batches.
    void add_batch(std::vector<Rect> batch);
    std::vector<Rect> finish() &&;

private:
    /// `runs` must have the same top and bottom and be sorted by x.
    void extend_boxes(std::vector<Rect> runs);

    std::vector<Rect> open_boxes_;
    std::vector<Rect> closed_boxes_;
};

} // namespace ecotone
