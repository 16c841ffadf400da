#pragma once

#include "image/lazy_image.hpp"
#include "image/png.hpp"
#include "io/paths.hpp"

#include <map>

namespace ecotone {

Image load_png(const Path& path);

/// Returns a lazily decoded PNG, from a file or an embedded asset.
LazyImage open_image(const ResourceLocation& location);
LazyImage open_image(const Path& path);

/// Gives all users of an image file the same `LazyImage`, so that it is decoded once.
class ImageCache {
public:
    const LazyImage& get_image(const ResourceLocation& location);
    /// Adopts `image`, which may be decoded already, unless its location has an entry.
    const LazyImage& intern_image(const LazyImage& image);
    void remove_image(const ResourceLocation& location);

private:
    std::map<std::pair<ResourceLocation::Kind, std::string>, LazyImage> images_;
};

} // namespace ecotone
