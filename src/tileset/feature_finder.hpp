#pragma once

#include "core/grid_view.hpp"
#include "core/limits.hpp"
#include "grid/point_set.hpp"
#include "tileset/slope_codes.hpp"
#include "tileset/tileset.hpp"

namespace ecotone {

/// Derives the faces and slopes of cells from the terrain around them.
///
/// A terrain's *elevation* is the sum of the face heights of it and its juniors. Going south from a
/// higher cell, each following cell shows one level of wall, until the wall reaches the elevation
/// of the cell that it covers. So faces add up, and higher ground in front hides them.
class FeatureFinder {
public:
    FeatureFinder(const Tileset& tileset, Scheme scheme);

    /// True if `terrain` is raised or an alias. Without such points nearby, cells have no features.
    bool is_feature_terrain(Terrain terrain) const { return terrain >= first_feature_terrain_; }
    bool has_feature_terrains() const { return is_feature_terrain(limits::max_terrain_count - 1); }
    int get_elevation(Terrain terrain) const { return elevations_[terrain]; }

    /// The points that the tiles of `area` depend on. Contains `area` expanded by 1.
    Rect get_window_area(Rect area) const;
    /// Adds the tiles whose features can change with the plain tiles of `tiles`.
    PointSet add_dependent_tiles(PointSet tiles) const;
    Rect add_dependent_tiles(Rect tiles) const;

    /// Analyzes `window`, the unpadded points of `get_window_area(area)`. The methods below take
    /// cells of that `area`.
    void load_window(GridView<const Terrain> window, Rect area);
    /// A bit for each cell with features among the `count` from `start`.
    Bits get_feature_mask(Point start, int count) const {
        const std::uint8_t* flags = &has_features_[to_index(start)];
        return make_mask_if([&](int x) { return flags[x] != 0; }) & make_bit_mask(0, count);
    }
    CellFeatures get_features(Point cell) const;

    /// Determines a cell's features, and is much cheaper to compute. Zero only if there are none.
    struct Signature {
        std::uint64_t levels = 0;
        std::uint64_t sources = 0;

        friend bool operator==(Signature, Signature) = default;
    };
    Signature get_signature(Point cell) const {
        const int index = to_index(cell);
        const auto read_neighbors = [=](const std::vector<std::uint8_t>& values) {
            return std::uint32_t(values[index - 1] | values[index] << 8 | values[index + 1] << 16);
        };
        Signature signature{std::uint64_t{read_neighbors(wall_levels_)} << 32 |
                                read_neighbors(ground_levels_) << 8 | slope_codes_[index],
                            read_neighbors(sources_)};
        if (covered_levels_[index] > 0) {
            const auto [terrain, row, column] = get_covered_wall(index);
            signature.sources |= std::uint64_t(terrain << 16 | int(row) << 8 | int(column)) << 24;
        }
        return signature;
    }

private:
    int to_index(Point cell) const {
        return (cell.y - window_area_.y) * window_area_.width + cell.x - window_area_.x;
    }
    int get_side_reach() const;

    void spread_raised_terrains();
    void find_walls();
    void find_slopes(Terrain terrain);
    FacePart get_wall_part(Terrain source, int level, int foot_level) const;
    FacePart get_wall_part(int index) const;
    FacePart get_covered_wall(int index) const;
    std::array<FacePart, 2> get_faces_behind(int index) const;
    int get_depth(int index) const;

    Scheme scheme_;
    std::vector<Terrain> juniors_;
    std::vector<TerrainRole> roles_;
    std::vector<std::uint8_t> elevations_;
    int max_elevation_ = 0;
    bool has_slopes_ = false;
    Terrain first_feature_terrain_ = limits::max_terrain_count;

    // The loaded window. The arrays have one element per cell, in row-major order.
    Rect window_area_;
    /// The highest terrain that shows in the cell.
    std::vector<Terrain> terrains_;
    std::vector<std::uint8_t> ground_levels_;
    /// The level of the ground along the cell's north side.
    std::vector<std::uint8_t> north_levels_;
    /// The level of the wall in the cell, or 0.
    std::vector<std::uint8_t> wall_levels_;
    /// The level of a wall that continues behind the north edge of the cell's terrain, or 0.
    std::vector<std::uint8_t> covered_levels_;
    /// The terrain that the cell's features come from: the one at the top of its wall, its slope
    /// terrain, or else its own.
    std::vector<Terrain> sources_;
    std::vector<SlopeCode> slope_codes_;
    std::vector<std::uint8_t> has_features_;
    std::vector<std::uint8_t> scratch_;
};

} // namespace ecotone
