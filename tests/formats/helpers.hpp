#pragma once

#include "io/paths.hpp"
#include "support/fixtures.hpp"

namespace ecotone::test {

/// Returns the message of the `FileError` that `operation` throws, or an empty string.
inline std::string get_file_error(const std::function<void()>& operation) {
    try {
        operation();
    } catch (const FileError& error) {
        return error.what();
    }
    return "";
}

/// Returns opaque noise. If `has_holes`, scattered pixels are transparent.
inline Image make_noise_image(Size size, unsigned seed, bool has_holes = true) {
    Image image(size);
    for (RandomGenerator rng(seed); Color& pixel : image.get_pixels()) {
        pixel = has_holes && rng.next_bool(9) ? Color{} : Color::from_rgb(rng.next_below(1 << 24));
    }
    return image;
}

} // namespace ecotone::test
