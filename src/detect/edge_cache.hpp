#pragma once

#include "detect/edges.hpp"
#include "detect/tile_profile.hpp"
#include "tileset/sheet.hpp"

#include <cstring>
#include <unordered_map>

namespace ecotone {

/// An edge reduced to eight colors, comparable with one SIMD instruction.
struct EdgeSignature {
    static constexpr std::size_t segment_count = 8;
    static constexpr std::size_t byte_count = segment_count * sizeof(Color);

    std::array<std::uint8_t, byte_count> bytes{};

    static EdgeSignature from_image(const Image& image, Rect area, Direction side, int depth);

    auto get_colors() const { return std::bit_cast<std::array<Color, segment_count>>(bytes); }
    EdgeSignature get_middle_half() const {
        EdgeSignature middle;
        std::memcpy(middle.bytes.data(), &bytes[byte_count / 4], byte_count / 2);
        return middle;
    }
};

inline int compute_distance(const EdgeSignature& a, const EdgeSignature& b) {
    int sum = 0;
    // Unrolling would stop GCC from compiling the loop to a single instruction.
#ifdef __GNUC__
#pragma GCC unroll 1
#endif
    for (std::size_t i = 0; i < EdgeSignature::byte_count; ++i) {
        sum += std::abs(a.bytes[i] - b.bytes[i]);
    }
    return sum;
}

/// The difference of two edges in color levels. Alpha and outliers are capped, and texture counts
/// half.
double measure_edge_difference(const EdgeSignature& a, const EdgeSignature& b);

/// One side of a tile, or of one of its quarters.
struct EdgeLocation {
    Point cell;
    Direction side = north;
    std::optional<Direction> quarter{};
};

/// Lazily sampled edge signatures and profiles of an image's tiles under one grid.
class EdgeCache {
public:
    EdgeCache(const Image& image, const SheetGrid& grid);

    const SheetGrid& get_grid() const { return grid_; }
    Size get_grid_size() const { return grid_size_; }
    Rect get_cell_bounds() const { return Rect::from_size(grid_size_); }
    Image get_tile_image(Point cell) const { return image_.get_cropped(grid_.get_cell_rect(cell)); }
    Color get_center_color(Point cell) const {
        return premultiply_fast(
            image_[get_quarter_rect(grid_.get_cell_rect(cell), south_east).get_origin()]);
    }
    bool is_center_transparent(Point cell) const { return get_center_color(cell).a == 0; }

    /// The reference is valid as long as the cache.
    const TileProfile& get_profile(Point cell, Flips flips = {});

    /// Samples only the outermost pixel line, whereas `get_signature` averages a band.
    EdgeSignature sample_outermost_edge(Point cell, Direction side) const {
        return EdgeSignature::from_image(image_, grid_.get_cell_rect(cell), side, 1);
    }
    /// `location.cell` is relative to `origin`; their sum must be inside the grid.
    EdgeSignature get_signature(Point origin, const EdgeLocation& location) {
        const Point cell = origin + location.cell;
        const int cell_index = cell.y * grid_size_.width + cell.x;
        Entry& entry = entries_[cell_index & (entries_.size() - 1)];
        const int edge_index = (location.quarter ? *location.quarter - 3 : 0) * 4 + location.side;
        if (entry.cell_index != cell_index) {
            entry.cell_index = cell_index;
            entry.sampled_mask = 0;
        }
        if ((entry.sampled_mask >> edge_index & 1) == 0) {
            entry.sampled_mask |= 1U << edge_index;
            entry.edges[edge_index] = sample_signature(cell, location);
        }
        return entry.edges[edge_index];
    }

private:
    struct Entry {
        int cell_index = -1;
        std::uint32_t sampled_mask = 0;
        /// Four edges for the whole tile, then four for each quarter.
        std::array<EdgeSignature, 20> edges{};
    };

    EdgeSignature sample_signature(Point cell, const EdgeLocation& location) const;

    const Image& image_;
    SheetGrid grid_;
    Size grid_size_;
    /// Direct-mapped, with a power-of-two size. Scans are row-major, so on a large sheet only the
    /// most recent rows are needed.
    std::vector<Entry> entries_;
    /// By cell index and flip bits.
    std::unordered_map<int, TileProfile> profiles_;
};

} // namespace ecotone
