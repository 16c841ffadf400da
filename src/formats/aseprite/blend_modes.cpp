#include "formats/aseprite/blend_modes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ecotone::aseprite {
namespace {

/// Red, green and blue, from 0 to 1.
using Channels = std::array<double, 3>;

double divide_clamped(double dividend, double divisor) {
    return dividend <= 0 ? 0 : dividend >= divisor ? 1 : dividend / divisor;
}

double blend_soft_light(double backdrop, double source) {
    const double lightened =
        backdrop <= 0.25 ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : std::sqrt(backdrop);
    return backdrop +
           (2 * source - 1) * (source <= 0.5 ? backdrop * (1 - backdrop) : lightened - backdrop);
}

double blend_hard_light(double lower, double upper) {
    return upper <= 0.5 ? 2 * lower * upper : 1 - 2 * (1 - lower) * (1 - upper);
}

double blend_channel(double backdrop, double source, BlendMode mode) {
    using enum BlendMode;
    switch (mode) {
    case multiply: return backdrop * source;
    case screen: return backdrop + source - backdrop * source;
    case overlay: return blend_hard_light(source, backdrop);
    case darken: return std::min(backdrop, source);
    case lighten: return std::max(backdrop, source);
    case color_dodge: return divide_clamped(backdrop, 1 - source);
    case color_burn: return 1 - divide_clamped(1 - backdrop, source);
    case hard_light: return blend_hard_light(backdrop, source);
    case soft_light: return blend_soft_light(backdrop, source);
    case difference: return std::abs(backdrop - source);
    case exclusion: return backdrop + source - 2 * backdrop * source;
    case addition: return std::min(backdrop + source, 1.0);
    case subtract: return std::max(backdrop - source, 0.0);
    case divide: return divide_clamped(backdrop, source);
    default: return source;
    }
}

double get_luminosity(const Channels& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double get_saturation(const Channels& color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

/// The color with the hue of `hue_source` and the given saturation and luminosity, desaturated as
/// far as is needed to stay in gamut.
Channels compose_color(Channels hue_source, double saturation, double luminosity) {
    const double range = get_saturation(hue_source);
    const double mean = get_luminosity(hue_source);
    const auto [lowest, highest] = std::ranges::minmax(hue_source);
    const double scale = range < 1e-9 ? 0
                                      : std::min({saturation / range, luminosity / (mean - lowest),
                                                  (1 - luminosity) / (highest - mean)});
    for (double& channel : hue_source) {
        channel = luminosity + (channel - mean) * scale;
    }
    return hue_source;
}

Channels blend_channels(const Channels& backdrop, const Channels& source, BlendMode mode) {
    using enum BlendMode;
    if (mode >= hue && mode <= luminosity) {
        return compose_color(
            mode == hue || mode == color ? source : backdrop,
            get_saturation(mode == saturation || mode == color ? source : backdrop),
            get_luminosity(mode == luminosity ? source : backdrop));
    }
    Channels result{};
    std::ranges::transform(backdrop, source, result.begin(), [mode](double lower, double upper) {
        return blend_channel(lower, upper, mode);
    });
    return result;
}

Channels to_channels(Color color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0};
}

} // namespace

Color blend_pixel(Color backdrop, Color source, BlendMode mode, int opacity) {
    source.a = std::uint8_t(multiply_opacity(source.a, opacity));
    if (source.a == 0 || backdrop.a == 0) {
        return source.a == 0 ? backdrop : source;
    }
    if (mode != BlendMode::normal) {
        const Channels plain = to_channels(source);
        const Channels blended = blend_channels(to_channels(backdrop), plain, mode);
        const auto mix = [&](std::size_t i) {
            return std::uint8_t(
                std::lround(255 * std::lerp(plain[i], blended[i], backdrop.a / 255.0)));
        };
        source = {mix(0), mix(1), mix(2), source.a};
    }
    // Rounds as Aseprite does, so that the result equals its export.
    const int alpha = source.a + backdrop.a - multiply_opacity(source.a, backdrop.a);
    const auto cover = [&](int lower, int upper) {
        return std::uint8_t(lower + (upper - lower) * source.a / alpha);
    };
    return {cover(backdrop.r, source.r), cover(backdrop.g, source.g), cover(backdrop.b, source.b),
            std::uint8_t(alpha)};
}

} // namespace ecotone::aseprite
