#pragma once

#include "image/image.hpp"

#include <functional>
#include <memory>
#include <string>

namespace ecotone {

/// Where a resource is stored.
struct ResourceLocation {
    enum class Kind {
        /// Stored in its owner: a tileset embedded in a map, or an unsaved image.
        embedded,
        built_in,
        file,
    };

    Kind kind = Kind::embedded;
    /// A built-in resource's name, or a file's absolute path in UTF-8.
    std::string name{};

    friend bool operator==(const ResourceLocation&, const ResourceLocation&) = default;
};

/// An image that is decoded on first access, so operations that do not render load no images.
/// Copies share the pixels and are thread-safe.
class LazyImage {
public:
    LazyImage() : LazyImage(Image{}) {}
    explicit LazyImage(Image image, ResourceLocation location = {});
    LazyImage(ResourceLocation location, std::function<Image()> loader);

    const ResourceLocation& get_location() const { return location_; }
    /// If the loader throws, the exception propagates and the next call retries.
    const Image& get_image() const;

    /// Compares identity, not pixels. A reloaded image is unequal, which triggers a redraw.
    friend bool operator==(const LazyImage&, const LazyImage&) = default;

private:
    struct SharedState;

    ResourceLocation location_;
    std::shared_ptr<SharedState> state_;
};

} // namespace ecotone
