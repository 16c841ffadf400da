#pragma once

#include "image/image.hpp"

#include <string>

namespace ecotone {

/// Checks only the file signature.
bool is_png(std::string_view bytes);
/// Decodes any PNG format, without color correction. Throws before allocating if the size exceeds
/// the limits.
Image decode_png(std::string_view bytes);
std::string encode_png(const Image& image);

/// Throws if `width` or `height` exceeds the image size limits.
void validate_image_size(std::int64_t width, std::int64_t height);

} // namespace ecotone
