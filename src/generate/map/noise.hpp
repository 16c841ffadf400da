#pragma once

#include <cstdint>
#include <vector>

/// Generated maps are identical on every platform because only operations that IEEE 754 specifies
/// exactly are used: no `sin`, no `pow`, and no standard library distribution.
namespace ecotone::landscape {

/// Fractal gradient noise in about [-1, 1]. Lengths are in tiles.
class Noise {
public:
    /// Octaves with a wavelength of at most `period / 4` repeat with this period, so they can be
    /// precomputed.
    static constexpr int period = 1024;
    /// Shorter wavelengths would scatter single tiles along every border.
    static constexpr float min_wavelength = 4.5F;

    /// Each octave has half the wavelength of the previous one, and `persistence` times its
    /// amplitude.
    Noise(std::uint32_t seed, float wavelength, float persistence, int max_octave_count = 16);

    /// Returns only the octaves with at least this `wavelength`.
    Noise low_pass(float wavelength) const;
    /// Returns only the octaves shorter than `wavelength`.
    Noise high_pass(float wavelength) const;

    /// Samples the noise. Valid for positions within one map size of the map.
    float operator()(float x, float y) const;

private:
    struct Octave {
        std::uint32_t seed;
        float wavelength;
        float amplitude;
        /// Repeat period, in lattice cells.
        int period_cell_count;
        float offset_x;
        float offset_y;

        float sample(float x, float y) const;
    };

    std::vector<Octave> octaves_;
};

} // namespace ecotone::landscape
