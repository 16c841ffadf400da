#include "image/blend.hpp"

#include "core/vectorize.hpp"

#include <bit>
#include <cstring>

namespace ecotone {
namespace {

using PackedPixel = std::uint32_t;

/// Multiplies all four channels by `factor` / 255, two at a time.
constexpr PackedPixel scale_channels(PackedPixel pixel, PackedPixel factor) {
    constexpr PackedPixel even_byte_mask = 0x00FF00FF;
    const auto scale_pair = [=](PackedPixel channels) {
        const PackedPixel product = (channels & even_byte_mask) * factor;
        return (product + (product >> 8 & even_byte_mask) + 0x00800080) >> 8 & even_byte_mask;
    };
    return scale_pair(pixel) | scale_pair(pixel >> 8) << 8;
}

constexpr PackedPixel blend_packed(PackedPixel top, PackedPixel bottom) {
    return top + scale_channels(bottom, 255 - (top >> 24));
}

/// Rounds each channel only once, to match Tiled's output for layer opacity.
constexpr PackedPixel blend_packed_tinted(PackedPixel top, PackedPixel tint, PackedPixel bottom) {
    const auto divide_by_255 = [](PackedPixel product) {
        return (product + 128 + ((product + 128) >> 8)) >> 8;
    };
    const PackedPixel inverse_alpha = 255 - divide_by_255((top >> 24) * (tint >> 24));
    PackedPixel result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto get_channel = [shift](PackedPixel pixel) { return pixel >> shift & 0xFF; };
        result |= divide_by_255(get_channel(top) * get_channel(tint) +
                                get_channel(bottom) * inverse_alpha)
                  << shift;
    }
    return result;
}

// Compilers vectorize 32-bit integers, but not structs of bytes.
PackedPixel load_pixel(const Color* pixel) {
    PackedPixel packed = 0;
    std::memcpy(&packed, pixel, sizeof packed);
    return packed;
}

void store_pixel(Color* pixel, PackedPixel packed) {
    std::memcpy(static_cast<void*>(pixel), &packed, sizeof packed);
}

template <class BlendFunction>
void blend_pixels(const Color* __restrict source, Color* __restrict target, int count,
                  BlendFunction blend_function) {
    for (int i = 0; i < count; ++i) {
        store_pixel(target + i, blend_function(load_pixel(source + i), load_pixel(target + i)));
    }
}

ECOTONE_VECTORIZED void blend_row_vectorized(const Color* source, Color* target, int count,
                                             PackedPixel tint) {
    if (tint == ~PackedPixel{0}) {
        blend_pixels(source, target, count,
                     [](PackedPixel top, PackedPixel bottom) { return blend_packed(top, bottom); });
    } else {
        blend_pixels(source, target, count, [tint](PackedPixel top, PackedPixel bottom) {
            return blend_packed_tinted(top, tint, bottom);
        });
    }
}

/// The half-open range of source pixels that output pixel `index` covers along one axis.
std::pair<int, int> get_source_range(int index, int source_length, int output_length) {
    const auto get_edge = [=](std::int64_t i) {
        return int((2 * i * source_length + output_length) / (2 * std::int64_t{output_length}));
    };
    return {get_edge(index), get_edge(index + 1)};
}

ECOTONE_VECTORIZED void flatten_pixels_vectorized(const Color* pixels, int pixel_count,
                                                  Color background,
                                                  std::uint32_t* __restrict output) {
    const std::uint32_t red_and_blue = std::uint32_t{background.r} << 16 | background.b;
    const std::uint32_t green = std::uint32_t{background.g} << 8;
    for (int i = 0; i < pixel_count; ++i) {
        const PackedPixel pixel = load_pixel(pixels + i);
        const std::uint32_t inverse_alpha = 255 - (pixel >> 24);
        const std::uint32_t background_term = (red_and_blue * inverse_alpha >> 8 & 0xFF00FFU) |
                                              (green * inverse_alpha >> 8 & 0xFF00U);
        output[i] =
            0xFF000000U |
            (((pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF)) + background_term);
    }
}

} // namespace

Color premultiply_alpha(Color color) {
    const PackedPixel opaque_pixel = std::bit_cast<PackedPixel>(color) | 0xFF000000;
    return std::bit_cast<Color>(scale_channels(opaque_pixel, color.a));
}

Image premultiply_alpha(Image image) {
    for (Color& pixel : image.get_pixels()) {
        pixel = premultiply_alpha(pixel);
    }
    return image;
}

void downscale_pixels(const Color* source, Size source_size, Color* output, Size output_size) {
    std::vector<std::pair<int, int>> columns(output_size.width);
    for (int x = 0; x < output_size.width; ++x) {
        columns[x] = get_source_range(x, source_size.width, output_size.width);
    }
    std::vector<std::uint32_t> sums(std::size_t(source_size.width) * 4);
    for (int y = 0; y < output_size.height; ++y) {
        const auto [top, bottom] = get_source_range(y, source_size.height, output_size.height);
        std::ranges::fill(sums, 0);
        for (std::size_t row = top; row < std::size_t(bottom); ++row) {
            const auto* bytes =
                reinterpret_cast<const std::uint8_t*>(source + row * source_size.width);
            for (std::size_t i = 0, count = sums.size(); i < count; ++i) {
                sums[i] += bytes[i];
            }
        }
        for (const auto& [left, right] : columns) {
            std::array<float, 4> total{};
            for (std::size_t x = left; x < std::size_t(right); ++x) {
                for (std::size_t channel = 0; channel < total.size(); ++channel) {
                    total[channel] += float(int(sums[x * 4 + channel]));
                }
            }
            const float inverse_area = 1.0F / (float(right - left) * float(bottom - top));
            const auto get_mean = [&](int channel) {
                return std::uint8_t(total[channel] * inverse_area + 0.01F);
            };
            *output++ = {get_mean(0), get_mean(1), get_mean(2), get_mean(3)};
        }
    }
}

void blend_row(const Color* source, Color* target, int count, Color tint) {
    blend_row_vectorized(source, target, count, std::bit_cast<PackedPixel>(tint));
}

void flatten_pixels(const Color* pixels, int pixel_count, Color background, std::uint32_t* output) {
    flatten_pixels_vectorized(pixels, pixel_count, background, output);
}

void gather_row(const Color* pixels, const std::uint32_t* indices, Color* output, int count) {
    for (int i = 0; i < count; ++i) {
        store_pixel(output + i, load_pixel(pixels + indices[i]));
    }
}

} // namespace ecotone
