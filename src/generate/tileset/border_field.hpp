#pragma once

#include "generate/tileset/noise.hpp"
#include "terrain/pattern.hpp"
#include "tileset/features.hpp"

#include <functional>

namespace ecotone::generator {

/// Border placement for one set. Every scheme's tile is drawn as a `blob` key with some geometry.
/// Lengths are fractions of a tile, measured from a side that the terrain does not reach.
struct BorderGeometry {
    double inset = 0.25;
    /// From this distance inward the image is plain fill, because a neighbor's key does not encode
    /// the border.
    double fill_start = 1;
    double rounding = 0.5;
    /// Tiles will be split into quarters and recombined.
    bool is_quartered = false;
    /// Tiles that share a corner can disagree about its terrain.
    bool has_ambiguous_corners = false;
    /// The key describes the junior, and the terrain covers the complement.
    bool is_inverted = false;
};

/// The shape of a `blob` key without noise. Along a side it depends only on key bits that both
/// adjacent tiles share.
struct Contour {
    Contour(const BorderGeometry& geometry, Size size, Key key);
    /// A slope's distances are vertical, so that it joins a level border.
    Contour(const BorderGeometry& geometry, Size size, SlopeShape shape);

    /// True if the pixel corner `corner` is inside the terrain.
    bool contains_corner(Point corner) const;

    BorderGeometry geometry;
    /// Distance into the shape at a position. Both are in tiles.
    std::function<double(Vec)> get_distance;
    /// The change of a slope's distance per pixel, which continues it into the adjacent tiles.
    Vec gradient{};
    /// Distance of each pixel into the shape, before the inset is applied.
    ScalarField distances;
};

/// Signed distance field of the border in one tile.
class BorderField {
public:
    /// Depth magnitude of the pixels, inside or outside, that border effects must not modify.
    static constexpr float max_depth = 1000;

    /// Creates a field for a tile with no border.
    explicit BorderField(Size size) : depths_(size, max_depth) {}
    /// `displacement` offsets the border, in fractions of the available margin. `contour` must
    /// outlive the field.
    BorderField(const Contour& contour, const ScalarField& displacement);

    /// Distance into the terrain in pixels; negative outside. Outside the tile, it is
    /// extrapolated for a slope and otherwise clamped.
    float get_depth(Point p) const {
        const Point clamped = Rect::from_size(depths_.size()).clamp_point(p);
        return depths_[clamped] + float(dot(Vec::from_point(p - clamped), gradient_));
    }
    /// 0 for a level border, and 1 for a 1:1 slope.
    double get_steepness() const { return std::abs(gradient_.x); }
    bool is_inside(Point p) const { return get_depth(p) > 0; }
    /// Inside test for a point on a tile or quarter boundary. Both sides of the boundary get the
    /// same result.
    bool is_inside_on_cut(Point corner) const {
        return contour_ == nullptr || contour_->contains_corner(corner);
    }
    /// Distance in pixels from the border to where the image must be plain fill.
    double get_inner_margin() const { return inner_margin_; }
    double get_outer_margin() const { return outer_margin_; }

    /// Calls `visitor(point, depth)` for each pixel that border effects may modify.
    template <class Visitor>
    void for_each_border_pixel(Visitor visitor) const {
        for_each_point(Rect::from_size(depths_.size()), [&](Point p) {
            if (std::abs(depths_[p]) < max_depth) {
                visitor(p, depths_[p]);
            }
        });
    }

private:
    const Contour* contour_ = nullptr;
    ScalarField depths_;
    Vec gradient_{};
    double inner_margin_ = 0;
    double outer_margin_ = 0;
};

} // namespace ecotone::generator
