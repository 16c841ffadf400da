#include "generate/tileset/border_field.hpp"

namespace ecotone::generator {
namespace {

/// A norm whose unit circle is a square at `rounding` 0, a circle at 0.5 and a rounded diamond at
/// 1. All agree on the axes, so corners of any rounding join straight borders.
double compute_rounded_norm(Vec v, double rounding) {
    const double euclidean_length = compute_length(v);
    if (rounding < 0.5 || euclidean_length == 0) {
        return euclidean_length + (std::max(v.x, v.y) - euclidean_length) * (1 - 2 * rounding);
    }
    const double diagonality = 2 * v.x * v.y / (euclidean_length * euclidean_length);
    return euclidean_length + (v.x + v.y - euclidean_length) * diagonality * (rounding - 0.5) * 1.4;
}

double compute_side_distance(Direction side, Vec position) {
    return 0.5 - dot(Vec::from_point(to_offset(side)), position - Vec{0.5, 0.5});
}

double compute_shape_distance(const BorderGeometry& geometry, Key key, Vec position) {
    const auto has_neighbor = [key](Direction direction) { return (key & to_bit(direction)) != 0; };
    double min_distance = 1;
    for (const Direction corner : corners) {
        const auto [a, b] = get_adjacent_sides(corner);
        const Vec side_distances{compute_side_distance(a, position),
                                 compute_side_distance(b, position)};
        if (has_neighbor(a) && has_neighbor(b)) {
            min_distance = has_neighbor(corner)
                               ? min_distance
                               : std::min(min_distance,
                                          compute_rounded_norm(side_distances, geometry.rounding));
        } else if (has_neighbor(a) || has_neighbor(b)) {
            min_distance =
                std::min(min_distance, has_neighbor(a) ? side_distances.y : side_distances.x);
        } else {
            const double radius = !geometry.is_quartered && has_neighbor(get_opposite(a)) &&
                                          has_neighbor(get_opposite(b))
                                      ? 1
                                      : 0.5;
            const Vec corner_offset{std::max(radius - side_distances.x, 0.0),
                                    std::max(radius - side_distances.y, 0.0)};
            min_distance = std::min(
                min_distance, radius - compute_rounded_norm(corner_offset, geometry.rounding));
        }
    }
    return min_distance;
}

/// Returns a factor that enlarges isolated tiles and dead ends away from connected sides. At full
/// inset they would be too small.
double compute_dilation(const BorderGeometry& geometry, Key key, Vec position) {
    if (geometry.is_quartered || std::popcount(key) > 1) {
        return 1;
    }
    const double weight =
        key == 0 ? 1 : compute_side_distance(Direction(std::countr_zero(key)), position) * 2;
    return 1 + 1.5 * geometry.inset * smoothstep(weight);
}

} // namespace

Contour::Contour(const BorderGeometry& geometry, Size size, Key key)
    : geometry(geometry),
      get_distance([=](Vec position) { return compute_shape_distance(geometry, key, position); }),
      distances(size) {
    for_each_point(Rect::from_size(size), [&](Point p) {
        const Vec position = get_pixel_center(p) / Vec::from_size(size);
        distances[p] = float(get_distance(position) * compute_dilation(geometry, key, position));
    });
}

Contour::Contour(const BorderGeometry& geometry, Size size, SlopeShape shape)
    : geometry(geometry), get_distance([shape](Vec position) {
          const auto [thin_depth, thick_depth] = shape.get_surface_depths();
          const double x = shape.is_mirrored ? 1 - position.x : position.x;
          const double y = shape.is_ceiling ? 1 - position.y : position.y;
          return y + (shape.is_backing ? 1 : 0) - (thin_depth + (thick_depth - thin_depth) * x) / 2;
      }),
      distances(size) {
    gradient =
        Vec{get_distance({1, 0}) - get_distance({}), get_distance({0, 1}) - get_distance({})} /
        Vec::from_size(size) * std::min(size.width, size.height);
    for_each_point(Rect::from_size(size), [&](Point p) {
        distances[p] = float(get_distance(get_pixel_center(p) / Vec::from_size(size)));
    });
}

bool Contour::contains_corner(Point corner) const {
    // Without `epsilon`, the result for a corner exactly on the border would depend on rounding
    // errors.
    constexpr double epsilon = 0.001;
    const Vec position = Vec::from_point(corner) / Vec::from_size(distances.size());
    return (get_distance(position) > geometry.inset + epsilon) != geometry.is_inverted;
}

BorderField::BorderField(const Contour& contour, const ScalarField& displacement)
    : contour_(&contour), depths_(displacement.size()), gradient_(contour.gradient) {
    const BorderGeometry& geometry = contour.geometry;
    const int side = std::min(depths_.size().width, depths_.size().height);
    const double inset_pixels = geometry.inset * side;
    const double fill_distance = (geometry.fill_start - geometry.inset) * side;
    outer_margin_ = geometry.is_inverted ? fill_distance : inset_pixels;
    inner_margin_ = geometry.is_inverted ? inset_pixels : fill_distance;
    for_each_point(Rect::from_size(depths_.size()), [&](Point p) {
        const double base_depth = double(contour.distances[p]) * side - inset_pixels;
        const double fill_clearance =
            std::min(base_depth + inset_pixels, fill_distance - base_depth);
        const double max_displacement = std::min(inset_pixels, fill_distance);
        // Displacement fades out toward the plain fill, where the border would otherwise be
        // clipped.
        const double depth =
            fill_clearance < 0.9
                ? std::copysign(max_depth, base_depth)
                : base_depth + displacement[p] * max_displacement *
                                   smoothstep(1.5 * fill_clearance / max_displacement);
        depths_[p] = float(geometry.is_inverted ? -depth : depth);
    });
}

} // namespace ecotone::generator
