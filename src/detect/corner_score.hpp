#pragma once

// A terrain drawn as an example has at least one outer corner, with an edge tile on each side of it
// and the fill between those. Each rim runs through the edge tile into the corner tile, and is
// absent from the other two. This holds for any style, and whatever lies outside the terrain.

#include "detect/tile_profile.hpp"

namespace ecotone {

/// How well `edge` continues in `tile`, which lies at its `side`: 1 for an invisible seam. `edge`
/// is a tile that repeats in that direction.
float score_seam(const TileProfile& edge, Direction side, const TileProfile& tile);

/// How well `side` of `tile` can replace the same side of `edge`, from 0 to 1.
float score_same_side(const TileProfile& edge, Direction side, const TileProfile& tile);

/// The difference between an edge tile and the fill, by position across the rim.
class RimContrast {
public:
    /// `edge` has its rim at `rim_side`. If `only_fill_side` is set, no other side of `fill` is
    /// read.
    RimContrast(const TileProfile& edge, Direction rim_side, const TileProfile& fill,
                std::optional<Direction> only_fill_side = {});

    /// The weighted color distance at the depth that shows the rim best.
    float get_strength() const { return strength_; }

    /// From 0 to 1: how clearly the rim continues into `corner` but not into `flank`. They lie at
    /// `side` of the edge tile and of the fill. Without `flank`, only `corner` is tested.
    float score_continuation(Direction side, const TileProfile& corner,
                             const TileProfile* flank) const;

private:
    struct Scale {
        std::array<const Band*, 2> rim_bands{};
        std::array<const Band*, 2> fill_bands{};
        /// They sum to 1, or all are 0.
        BandValues weights{};

        /// From -1 for a band that equals the fill's to 1 for one that equals the rim's.
        float compute_margin(const Band& band) const;
    };

    std::array<Scale, band_depths.size()> scales_;
    float strength_ = 0;
};

} // namespace ecotone
