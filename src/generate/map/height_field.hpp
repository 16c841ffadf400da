#pragma once

#include "grid/point_set.hpp"

#include <functional>

namespace ecotone::landscape {

/// The grid of points being generated, and its scale.
struct SampleDomain {
    Size grid_size;
    /// Greater than 1 for a preview.
    float tiles_per_point = 1;

    float get_width() const { return float(grid_size.width) * tiles_per_point; }
    float get_height() const { return float(grid_size.height) * tiles_per_point; }

    /// Distance between samples of a height field's coarse component, in points.
    int get_sample_step() const;
    /// Shortest wavelength that the coarse samples resolve, in tiles.
    float get_min_coarse_wavelength() const {
        return 4 * float(get_sample_step()) * tiles_per_point;
    }
};

/// A scalar field that is cheap even on the largest map: the sum of a sparsely sampled coarse
/// component and a fine component that repeats with `Noise::period`.
class HeightField {
public:
    /// Takes a position in tiles.
    using SampleFunction = std::function<float(float, float)>;

    HeightField(const SampleDomain& domain, const SampleFunction& coarse,
                const SampleFunction& fine);

    HeightField add_weighted(float weight, const HeightField& other) const;

    /// Returns approximately the `point_count` highest of `points`.
    PointSet select_highest(const PointSet& points, std::int64_t point_count) const;

private:
    using StripValues = std::array<float, chunk_side>;

    StripValues sample_strip(const Strip& strip) const;
    /// Estimates the value that is exceeded by `fraction` of `points`.
    float estimate_threshold(const PointSet& points, double fraction) const;

    int sample_step_;
    /// The widths are rounded up to whole strips.
    Size coarse_size_;
    Size fine_size_;
    /// One full-resolution row per row of samples.
    std::vector<float> coarse_;
    std::vector<float> fine_;
};

} // namespace ecotone::landscape
