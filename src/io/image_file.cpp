#include "io/image_file.hpp"

#include "io/assets.hpp"
#include "io/file_io.hpp"

namespace ecotone {

Image load_png(const Path& path) {
    return run_with_file_context(path, [&] { return decode_png(read_file(path)); });
}

LazyImage open_image(const ResourceLocation& location) {
    return {location, [location] {
                return location.kind == ResourceLocation::Kind::built_in
                           ? decode_png(get_asset(location.name))
                           : load_png(path_from_utf8(location.name));
            }};
}

LazyImage open_image(const Path& path) {
    return open_image(ResourceLocation{ResourceLocation::Kind::file, to_absolute_utf8(path)});
}

const LazyImage& ImageCache::get_image(const ResourceLocation& location) {
    return intern_image(open_image(location));
}

const LazyImage& ImageCache::intern_image(const LazyImage& image) {
    const auto& [kind, name] = image.get_location();
    return images_.try_emplace({kind, name}, image).first->second;
}

void ImageCache::remove_image(const ResourceLocation& location) {
    images_.erase({location.kind, location.name});
}

} // namespace ecotone
