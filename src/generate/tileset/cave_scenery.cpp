#include "generate/tileset/masonry.hpp"
#include "generate/tileset/palette.hpp"
#include "generate/tileset/scenery.hpp"

namespace ecotone::generator::scenery {
namespace {

/// All values are fractions of the image size.
struct Spike {
    double base_x;
    double lean;
    double height;
    double half_width;
};

/// Each spike has constant width, then tapers to a point over the top `taper_fraction` of its
/// height.
Image draw_spikes(Size size, const ColorRamp& ramp, std::uint32_t seed, double taper_fraction,
                  std::initializer_list<Spike> spikes) {
    Image image(size);
    for (const Spike& spike : spikes) {
        Image spike_image(size);
        shade_rect(spike_image, spike_image.get_bounds(), [&](Point p) {
            const Vec position = get_pixel_center(p) / Vec::from_size(size);
            const double height_fraction = (1 - position.y) / spike.height;
            const double half_width =
                spike.half_width * std::min((1 - height_fraction) / taper_fraction, 1.0);
            const double lateral_offset = position.x - spike.base_x - spike.lean * height_fraction;
            if (std::abs(lateral_offset) >= half_width) {
                return Color{};
            }
            const double facet_tone = lateral_offset < -half_width / 3  ? 4.4
                                      : lateral_offset < half_width / 3 ? 3.2
                                                                        : 1.8;
            return ramp.get_nearest(facet_tone + height_fraction +
                                    0.4 * sample_white_noise(seed, {p.x / 2, p.y / 3}));
        });
        draw_outline(spike_image, ramp[2], ramp[0]);
        image.draw(spike_image, {});
    }
    return image;
}

/// Concentric translucent rings that fill the image.
Image draw_halo(Size size, Color color) {
    Image image(size);
    shade_rect(image, image.get_bounds(), [&](Point p) {
        const double radial_distance =
            2 * compute_length(get_pixel_center(p) / Vec::from_size(size) - Vec{0.5, 0.5});
        const int ring =
            int(std::max(1 - radial_distance + 0.015 * get_dither_sign(p), 0.0) * 5 + 0.8);
        return scale_alpha(color, 0.012 * ring * (ring + 2));
    });
    return image;
}

} // namespace

Image draw_crystals(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    return draw_spikes(size, ramp, seed, 0.25,
                       {{0.36, -0.26, 0.66, 0.12},
                        {0.64, 0.26, 0.56, 0.12},
                        {0.48, 0.06, 1, 0.16},
                        {0.34, -0.06, 0.34, 0.1}});
}

Image draw_stalagmites(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    return draw_spikes(size, ramp, seed, 1,
                       {{0.8, 0.03, 0.62, 0.19}, {0.46, 0, 1.08, 0.26}, {0.17, 0, 0.44, 0.17}});
}

Image draw_stalactites(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    return draw_stalagmites(size, ramp, seed).get_flipped({.vertical = true});
}

Image draw_vines(Size size, const ColorRamp& ramp, std::uint32_t seed) {
    Image image(size);
    Rng rng(seed);
    const Image leaves = parse_sprite("541.. 4321. .12.. ..254 ..143 ..21.", ramp);
    for (int x = 0; x + leaves.get_width() <= size.width || x == 0; x += 7) {
        const double length = size.height * (x == 7 ? 1 : rng.next_in_range(0.3, 0.8));
        for (int y = -rng.next_index(4); y < length; y += leaves.get_height()) {
            image.draw(leaves, {x + rng.next_index(2), y});
        }
    }
    return image;
}

Image draw_mushrooms() {
    return parse_sprite(
        "....11111.......... ..115W54411........ .15554444W31....... .1W544W43321....... "
        "144443333W221...... 1333W33222221..111. .00000000000..15W31 ....aedca....14433"
        "2 ....afeca.....00000 ....afeca......aea. ....afeca......aea. ...affedca.....ada.",
        palette::crimson, palette::plaster);
}

Image draw_torch() {
    Image image = draw_halo({96, 96}, palette::lava[5]);
    image.draw(
        parse_sprite("....3... ...34... ...443.. ..3543.3 .345543. .456543. 34566543 35666543 "
                     ".456654. .affeda. .aaaaaa. ..aeca.. ..aeca.. .aaaaaa. ..aeca.. ..adba.. "
                     "...aa...",
                     palette::lava, palette::timber),
        {44, 42});
    return image;
}

Image draw_chest() {
    return parse_sprite("..000000000000000000.. .0fe55555555555555fd0. 0gfe44444444444444ed20 "
                        "04fe44444444444444ed20 03ed33333333333333dc10 03ed33333aaaa33333dc10 "
                        "0ffffffffaggaeeeeeeed0 000000000afea000000000 03ed33333aeaa33333dc10 "
                        "03ed33333adda33333dc10 02ed22222aaaa22222dc10 03ed33333333333333dc10 "
                        "02dc22222222222222cb10 0eeeeeeddddddddddcccb0 0000000000000000000000",
                        palette::timber, palette::thatch);
}

Image draw_coin() {
    return parse_sprite("...1111... .11666511. .16555541. 1655W35431 1655635431 1655635431 "
                        "1555635431 1555335321 .15444321. .11333211. ...1111...",
                        palette::thatch);
}

Image draw_ladder() {
    Image image({20, 64});
    const Image rung =
        parse_sprite("0530............0420 0430............0420 04300000000000000420 "
                     "04355555555555554420 04133333333333332120 04300000000000000420 "
                     "0430............0420 0420............0320",
                     palette::timber);
    for (int y = 0; y < image.get_height(); y += rung.get_height()) {
        image.draw(rung, {0, y});
    }
    return image;
}

Image draw_door() {
    Image image = masonry::draw_wall({40, 52}, palette::granite);
    for_each_point({0, 0, 40, 20}, [&](Point p) {
        image[p] = compute_length(get_pixel_center(p) - Vec{20, 20}) < 20 ? image[p] : Color{};
    });
    draw_outline(image, palette::granite[1], palette::granite[0]);
    image.draw(masonry::draw_arched_door({28, 46}), {6, 6});
    image.draw(parse_sprite(".55. 5..3 5..3 .33.", palette::thatch), {25, 30});
    return image;
}

} // namespace ecotone::generator::scenery
