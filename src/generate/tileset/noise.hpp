#pragma once

#include "core/geometry.hpp"
#include "core/hash.hpp"
#include "generate/smoothstep.hpp"

#include <vector>

namespace ecotone::generator {

/// Pseudorandom number generator with the same sequence on every platform.
class Rng {
public:
    explicit Rng(std::uint32_t seed) : seed_(seed) {}

    std::uint32_t next_uint32() { return hash_position(seed_, ++counter_, 0); }
    /// Uniform in [0, `count`).
    int next_index(int count) {
        return int((std::uint64_t{next_uint32()} * std::uint64_t(count)) >> 32);
    }
    double next_in_range(double min_value, double max_value) {
        return min_value + (max_value - min_value) * next_uint32() * 0x1p-32;
    }
    /// Rounds `mean` down, or up with a probability equal to its fractional part.
    int round_stochastically(double mean) { return int(mean + next_in_range(0, 1)); }

private:
    std::uint32_t seed_;
    int counter_ = 0;
};

/// White noise in [-1, 1).
constexpr float sample_white_noise(std::uint32_t seed, Point p) {
    return float(hash_position(seed, p.x, p.y) >> 8) * 0x1p-23F - 1;
}

inline constexpr int animation_frame_count = 3;

/// Size and seeds of one tile variant. Everything that touches the tile's sides uses `shared_seed`,
/// so any two variants join seamlessly.
struct TileVariantSeeds {
    Size size{};
    std::uint32_t shared_seed = 0;
    std::uint32_t variant_seed = 0;
    /// Less than `animation_frame_count`.
    int frame = 0;

    int get_shorter_side() const { return std::min(size.width, size.height); }
    /// Scale relative to the 32-pixel reference tile.
    double get_scale() const { return get_shorter_side() / 32.0; }
    /// Returns the same variant with both seeds rehashed by `salt`.
    TileVariantSeeds with_salt(int salt) const {
        return {size, hash_position(shared_seed, salt, 1), hash_position(variant_seed, salt, 2),
                frame};
    }
};

/// One float per pixel of a tile.
class ScalarField {
public:
    explicit ScalarField(Size size, float value = 0)
        : size_(size), values_(size.get_area(), value) {}

    Size size() const { return size_; }
    float operator[](Point p) const { return values_[p.y * size_.width + p.x]; }
    float& operator[](Point p) { return values_[p.y * size_.width + p.x]; }
    /// Clamps `p` to the tile.
    float get_clamped(Point p) const { return (*this)[Rect::from_size(size_).clamp_point(p)]; }

private:
    Size size_;
    std::vector<float> values_;
};

struct Octave {
    /// Number of lattice cells along x and y.
    Size cells{};
    float amplitude = 1;
    /// Multiplies `amplitude` on the tile's sides, where the noise repeats and would reveal the
    /// grid.
    float edge_factor = 1;
};

/// Smooth value noise centered on 0.
ScalarField make_value_noise(const TileVariantSeeds& tile_variant,
                             std::initializer_list<Octave> octaves);

/// Position of a pixel in a Voronoi pattern, used for paving stones.
struct VoronoiSample {
    /// Offset from the cell's site, in cell widths.
    Vec offset{};
    /// Distance in pixels to the nearest cell edge, and the unit vector toward it.
    double edge_distance = 0;
    Vec edge_normal{};
    /// In [-1, 1], and constant within a cell.
    float tint = 0;
};

VoronoiSample sample_voronoi(const TileVariantSeeds& tile_variant, Size cell_counts, Point p);

constexpr double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/// Uses `std::sqrt`, which unlike `std::hypot` rounds identically on every platform.
inline double compute_length(Vec v) {
    return std::sqrt(dot(v, v));
}

constexpr Vec get_pixel_center(Point pixel) {
    return {pixel.x + 0.5, pixel.y + 0.5};
}

} // namespace ecotone::generator
