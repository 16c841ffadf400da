#include "generate/map/noise.hpp"

#include "core/hash.hpp"
#include "generate/smoothstep.hpp"

#include <array>

namespace ecotone::landscape {
namespace {

/// Cosines of 16 gradient directions. None is axis-aligned, as that would produce straight borders.
constexpr std::array<float, 16> cosines{0.981F,  0.831F,  0.556F,  0.195F,  -0.195F, -0.556F,
                                        -0.831F, -0.981F, -0.981F, -0.831F, -0.556F, -0.195F,
                                        0.195F,  0.556F,  0.831F,  0.981F};

float hash_to_fraction(std::uint32_t hash) {
    return float(hash >> 16) / 65'536;
}

float interpolate_smoothly(float start, float end, float fraction) {
    return start + smoothstep(fraction, end - start);
}

/// The lattice cell that contains a coordinate, the next cell, and the fractional position between
/// them.
struct LatticeSpan {
    int first;
    int second;
    float fraction;

    LatticeSpan(float coordinate, int period_cell_count) {
        const int cell = int(coordinate) - (coordinate < 0 ? 1 : 0);
        fraction = coordinate - float(cell);
        first = cell >= 0 && cell < period_cell_count
                    ? cell
                    : (cell % period_cell_count + period_cell_count) % period_cell_count;
        second = first + 1 == period_cell_count ? 0 : first + 1;
    }
};

} // namespace

Noise::Noise(std::uint32_t seed, float wavelength, float persistence, int max_octave_count) {
    constexpr int non_repeating_cell_count = 1 << 20;
    float amplitude = 1.4F;
    for (int i = 0; i < max_octave_count && (i == 0 || wavelength >= min_wavelength); ++i) {
        const bool is_periodic = wavelength * 4 <= period;
        const int period_cell_count =
            is_periodic ? int(period / wavelength) : non_repeating_cell_count;
        octaves_.push_back({hash_position(seed, i, 0),
                            is_periodic ? period / float(period_cell_count) : wavelength, amplitude,
                            period_cell_count, hash_to_fraction(hash_position(seed, i, 1)),
                            hash_to_fraction(hash_position(seed, i, 2))});
        wavelength /= 2;
        amplitude *= persistence;
    }
}

Noise Noise::low_pass(float wavelength) const {
    Noise filtered = *this;
    std::erase_if(filtered.octaves_, [=](const Octave& o) { return o.wavelength < wavelength; });
    return filtered;
}

Noise Noise::high_pass(float wavelength) const {
    Noise filtered = *this;
    std::erase_if(filtered.octaves_, [=](const Octave& o) { return o.wavelength >= wavelength; });
    return filtered;
}

float Noise::operator()(float x, float y) const {
    float sum = 0;
    for (const Octave& octave : octaves_) {
        sum += octave.amplitude * octave.sample(x, y);
    }
    return sum;
}

float Noise::Octave::sample(float x, float y) const {
    const LatticeSpan x_span(x / wavelength + offset_x, period_cell_count);
    const LatticeSpan y_span(y / wavelength + offset_y, period_cell_count);
    const auto dot_gradient = [this](int column, int row, float dx, float dy) {
        const std::uint32_t gradient_index = hash_position(seed, column, row) >> 28;
        return cosines[gradient_index] * dx + cosines[(gradient_index + 4) % 16] * dy;
    };
    const auto interpolate_row = [&](int row, float dy) {
        return interpolate_smoothly(dot_gradient(x_span.first, row, x_span.fraction, dy),
                                    dot_gradient(x_span.second, row, x_span.fraction - 1, dy),
                                    x_span.fraction);
    };
    return interpolate_smoothly(interpolate_row(y_span.first, y_span.fraction),
                                interpolate_row(y_span.second, y_span.fraction - 1),
                                y_span.fraction);
}

} // namespace ecotone::landscape
