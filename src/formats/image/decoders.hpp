#pragma once

#include "image/image.hpp"

#include <string_view>

namespace ecotone {

/// Selects the decoder by the signature of `bytes`, or for TGA, which has none, by `extension`.
Image decode_image(std::string_view bytes, std::string_view extension);

/// EXIF orientation is ignored, as it is by Tiled.
Image decode_jpeg(std::string_view bytes);
/// Decodes the first page.
Image decode_tiff(std::string_view bytes);

/// Every decoder calls this before it allocates pixels. Throws if the size is over the limits, or
/// if it is large and `bytes` cannot hold it at the format's highest compression ratio.
void validate_declared_size(std::int64_t width, std::int64_t height, std::string_view bytes,
                            std::int64_t max_pixels_per_byte);

[[noreturn]] void throw_decode_error(std::string_view cause);

} // namespace ecotone
