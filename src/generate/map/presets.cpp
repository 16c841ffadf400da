#include "generate/map/presets.hpp"

#include "core/hash.hpp"
#include "generate/map/noise.hpp"

namespace ecotone::landscape {
namespace {

/// Noise and falloff functions shared by all presets.
class HeightFieldBuilder {
public:
    HeightFieldBuilder(const SampleDomain& domain, const MapRecipe& recipe, int index)
        : domain_(domain), scale_(float(recipe.scale)),
          seed_(hash_position(recipe.seed, int(recipe.preset), index)) {}

    /// Side of a square with the map's area, in tiles.
    float get_mean_side() const { return std::sqrt(domain_.get_width() * domain_.get_height()); }

    /// Each call uses a new seed.
    Noise make_noise(float wavelength, float persistence, int max_octave_count = 16) {
        return {hash_position(seed_, ++noise_count_, 0), wavelength * scale_, persistence,
                max_octave_count};
    }

    /// 1 at the center, 0 on the map's inscribed ellipse, and negative outside it.
    float compute_radial_falloff(float x, float y) const {
        const float normalized_x = 2 * x / domain_.get_width() - 1;
        const float normalized_y = 2 * y / domain_.get_height() - 1;
        return 1 - normalized_x * normalized_x - normalized_y * normalized_y;
    }

    /// 1 at the map's edge and 0 at `depth` tiles inward, with rounded corners.
    float compute_edge_falloff(float x, float y, float depth) const {
        const auto axis_falloff = [depth](float coordinate, float side) {
            const float proximity =
                std::max(1 - std::min(coordinate, side - coordinate) / depth, 0.0F);
            return proximity * proximity;
        };
        return axis_falloff(x, domain_.get_width()) + axis_falloff(y, domain_.get_height());
    }
    float get_shorter_side() const { return std::min(domain_.get_width(), domain_.get_height()); }

    /// Returns noise plus `shape`. Domain warping stretches round blobs into headlands and bays.
    HeightField make_warped_field(float wavelength, float persistence,
                                  const HeightField::SampleFunction& shape) {
        const Noise base_noise = make_noise(wavelength, persistence);
        const Noise coarse_noise = base_noise.low_pass(domain_.get_min_coarse_wavelength());
        const Noise warp_x = make_noise(wavelength * 1.1F, 0.4F, 2);
        const Noise warp_y = make_noise(wavelength * 1.1F, 0.4F, 2);
        const float warp_amplitude = wavelength * scale_ * 0.28F;
        const Noise fine_noise =
            base_noise.high_pass(domain_.get_min_coarse_wavelength())
                .low_pass(Noise::min_wavelength * domain_.tiles_per_point * 0.8F);
        return {domain_,
                [&](float x, float y) {
                    return coarse_noise(x + warp_amplitude * warp_x(x, y),
                                        y + warp_amplitude * warp_y(x, y)) +
                           shape(x, y);
                },
                fine_noise};
    }

    const SampleDomain& get_domain() const { return domain_; }

private:
    SampleDomain domain_;
    float scale_;
    std::uint32_t seed_;
    int noise_count_ = 0;
};

/// 1 where `noise_value` is zero, falling to 0 where its magnitude reaches `width`.
float compute_valley_depth(float noise_value, float width) {
    return std::max(1 - std::abs(noise_value) / width, 0.0F);
}

HeightField make_island_field(HeightFieldBuilder builder) {
    return builder.make_warped_field(builder.get_mean_side() * 0.36F, 0.47F, [&](float x, float y) {
        return 1.25F * std::min(builder.compute_radial_falloff(x, y), 0.8F) -
               1.6F * builder.compute_edge_falloff(x, y, builder.get_shorter_side() * 0.13F);
    });
}

HeightField make_archipelago_field(HeightFieldBuilder builder) {
    const float wavelength = std::max(builder.get_mean_side() * 0.17F, 17.0F);
    const Noise straits = builder.make_noise(wavelength * 1.5F, 0.3F, 2);
    return builder.make_warped_field(wavelength, 0.42F, [&](float x, float y) {
        return 0.15F * builder.compute_radial_falloff(x, y) -
               0.55F * compute_valley_depth(straits(x, y), 0.3F) -
               1.4F * builder.compute_edge_falloff(x, y, builder.get_shorter_side() * 0.1F);
    });
}

HeightField make_continent_field(HeightFieldBuilder builder) {
    const Noise rivers = builder.make_noise(builder.get_mean_side() * 0.55F, 0.4F, 4);
    const Noise landmasses = builder.make_noise(builder.get_mean_side() * 0.5F, 0.4F, 2);
    return builder.make_warped_field(builder.get_mean_side() * 0.24F, 0.52F, [&](float x, float y) {
        return 1.5F * std::min(builder.compute_radial_falloff(x, y), 0.6F) +
               0.8F * landmasses(x, y) - 1.0F * compute_valley_depth(rivers(x, y), 0.13F) -
               2.0F * builder.compute_edge_falloff(x, y, builder.get_shorter_side() * 0.07F);
    });
}

/// Passages follow the zero contours of two noise functions. The contours of one form loops, which
/// those of the other connect.
HeightField make_caves_field(HeightFieldBuilder builder) {
    constexpr float spacing = 36;
    const Noise primary_passages = builder.make_noise(spacing, 0.3F, 2);
    const Noise secondary_passages = builder.make_noise(spacing * 1.3F, 0.3F, 2);
    const Noise chambers = builder.make_noise(spacing * 0.6F, 0.5F);
    const Noise regions = builder.make_noise(spacing * 9, 0.5F)
                              .low_pass(builder.get_domain().get_min_coarse_wavelength());
    const float wall_thickness =
        std::max(7.0F, builder.get_domain().get_min_coarse_wavelength() / 2);
    return {builder.get_domain(),
            [&](float x, float y) {
                return 0.08F * regions(x, y) -
                       0.7F * builder.compute_edge_falloff(x, y, wall_thickness);
            },
            [&](float x, float y) {
                const float passage =
                    std::min(std::abs(primary_passages(x, y)), std::abs(secondary_passages(x, y)));
                const float chamber = chambers(x, y);
                return 0.06F * chamber + 0.7F * std::max(chamber - 0.15F, 0.0F) - passage;
            }};
}

} // namespace

HeightField make_height_field(const SampleDomain& domain, const MapRecipe& recipe) {
    constexpr std::array field_factories{make_island_field, make_archipelago_field,
                                         make_continent_field, make_caves_field};
    return field_factories[std::size_t(recipe.preset)](HeightFieldBuilder(domain, recipe, 0));
}

HeightField make_patch_field(const SampleDomain& domain, const MapRecipe& recipe, int index) {
    HeightFieldBuilder builder(domain, recipe, index + 1);
    const Noise regions =
        builder.make_noise(std::max(builder.get_mean_side() * 0.25F, 30.0F), 0.5F, 2);
    const float wavelength =
        recipe.preset == Preset::caves ? 18 : 2 * std::sqrt(builder.get_mean_side());
    return builder.make_warped_field(wavelength, 0.45F,
                                     [&](float x, float y) { return 0.5F * regions(x, y); });
}

} // namespace ecotone::landscape
