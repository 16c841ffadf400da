#pragma once

// All pixels in this file use premultiplied alpha.

#include "image/image.hpp"

namespace ecotone {

Image premultiply_alpha(Image image);
Color premultiply_alpha(Color color);

/// Box filter: each output pixel is the mean of the source pixels it covers. `output_size` must not
/// exceed `source_size` on either axis.
void downscale_pixels(const Color* source, Size source_size, Color* output, Size output_size);

/// Alpha-blends `source`, multiplied by `tint`, over `target`. `tint` is premultiplied; white
/// disables it.
void blend_row(const Color* source, Color* target, int count, Color tint);

/// Composites `pixels` over the opaque `background`, and writes 0xFFRRGGBB to `output`.
void flatten_pixels(const Color* pixels, int pixel_count, Color background, std::uint32_t* output);

/// output[i] = pixels[indices[i]]
void gather_row(const Color* pixels, const std::uint32_t* indices, Color* output, int count);

} // namespace ecotone
