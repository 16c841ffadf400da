#pragma once

#include "image/lazy_image.hpp"
#include "io/paths.hpp"

#include <map>

namespace ecotone {

inline constexpr auto image_extensions =
    std::to_array<std::string_view>({".png", ".bmp", ".gif", ".jpg", ".jpeg", ".tga", ".tif",
                                     ".tiff", ".webp", ".qoi", ".pcx", ".aseprite", ".ase"});

/// Checks only the extension.
bool is_image_file(const Path& path);

/// Decodes an image of any type in `image_extensions`. The type is detected from the content,
/// except for TGA. An animation gives its first frame. Throws before decoding if the declared size
/// is over the limits or too large for the file.
Image load_image(const Path& path);

/// Opens an image for a tileset sheet or an image layer. A PNG is referenced in place and decoded
/// on first use. The runtime library reads only PNG, so other formats are decoded immediately and
/// have no resource location: saving writes them next to the document as STEM.sheet.png.
LazyImage open_or_decode_image(const Path& path);

/// Decodes each file once, so that all its users share the pixels.
class ImageFileCache {
public:
    /// Like `open_or_decode_image`, but decodes a PNG immediately too. `path` is absolute UTF-8.
    const LazyImage& load(const std::string& path);

private:
    std::map<std::string, LazyImage> images_;
};

} // namespace ecotone
