#include "formats/image/image_file.hpp"

#include "formats/image/decoders.hpp"
#include "io/file_io.hpp"
#include "io/image_file.hpp"

#include <fstream>

namespace ecotone {

bool is_image_file(const Path& path) {
    return std::ranges::contains(image_extensions, get_extension(path));
}

Image load_image(const Path& path) {
    return run_with_file_context(
        path, [&] { return decode_image(read_file(path), get_extension(path)); });
}

LazyImage open_or_decode_image(const Path& path) {
    std::string signature(8, '\0');
    // A read error is reported by `load_image`.
    if (std::error_code error; is_regular_file(path, error)) {
        std::ifstream(path, std::ios::binary).read(signature.data(), std::ssize(signature));
    }
    return is_png(signature) ? open_image(path) : LazyImage(load_image(path));
}

const LazyImage& ImageFileCache::load(const std::string& path) {
    if (!images_.contains(path)) {
        images_.emplace(path, open_or_decode_image(path_from_utf8(path)));
    }
    const LazyImage& image = images_.at(path);
    image.get_image();
    return image;
}

} // namespace ecotone
