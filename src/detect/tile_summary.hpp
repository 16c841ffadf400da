#pragma once

#include "detect/edge_cache.hpp"

namespace ecotone {

/// A low-resolution description of a tile. Colors are premultiplied.
struct TileSummary {
    /// The outermost pixel line of each side.
    std::array<EdgeSignature, 4> edges{};
    /// The mean colors of a 4x4 grid of regions, by row and column.
    std::array<std::array<Color, 4>, 4> regions{};
    Color mean{};

    static TileSummary from_image(const Image& tile);

    /// The difference of this tile's `side` from the opposite side of `neighbor`, in color levels.
    double measure_seam(Direction side, const TileSummary& neighbor) const;
    /// The mean difference of the regions from those of `other`, mirrored horizontally.
    double measure_asymmetry(const TileSummary& other) const;
    /// The largest difference of a region from `mean`.
    int measure_nonuniformity() const;
    Color get_edge_color(Direction side) const;
};

/// The summary of every tile of a sheet.
class TileSummaries {
public:
    explicit TileSummaries(const EdgeCache& edges);

    /// A cell outside the sheet is transparent.
    const TileSummary& operator[](Point cell) const {
        return bounds_.contains(cell) ? summaries_[cell.y * bounds_.width + cell.x] : blank_;
    }
    /// The difference across `side` of `cell`, where the sheet has its neighbor.
    double measure_seam(Point cell, Direction side) const {
        return (*this)[cell].measure_seam(side, (*this)[cell + to_offset(side)]);
    }

private:
    Rect bounds_;
    std::vector<TileSummary> summaries_;
    TileSummary blank_;
};

constexpr bool is_solid_pixel(Color color) {
    return color.a >= 128;
}

/// The fraction of the pixels in `area` that satisfy `predicate`.
template <class Predicate>
double measure_pixel_share(const Image& tile, Rect area, Predicate predicate) {
    int count = 0;
    for_each_point(area, [&](Point p) { count += predicate(tile[p]); });
    return count / double(std::max<std::int64_t>(area.size().get_area(), 1));
}

/// The fraction of `area` that is solid.
inline double measure_coverage(const Image& tile, Rect area) {
    return measure_pixel_share(tile, area, is_solid_pixel);
}

/// False if the interior of `tile` is flat or can be stretched, like a panel of a user interface.
bool has_texture(const Image& tile);

/// The outermost `depth` pixel lines of `tile` at `side`.
Rect get_side_rect(const Image& tile, Direction side, int depth = 1);

} // namespace ecotone
