#include "image/lazy_image.hpp"

#include <mutex>

namespace ecotone {

struct LazyImage::SharedState {
    std::mutex mutex;
    std::function<Image()> loader;
    Image image;
};

LazyImage::LazyImage(Image image, ResourceLocation location)
    : LazyImage(std::move(location), nullptr) {
    state_->image = std::move(image);
}

LazyImage::LazyImage(ResourceLocation location, std::function<Image()> loader)
    : location_(std::move(location)), state_(std::make_shared<SharedState>()) {
    state_->loader = std::move(loader);
}

const Image& LazyImage::get_image() const {
    const std::scoped_lock lock(state_->mutex);
    if (state_->loader) {
        state_->image = state_->loader();
        state_->loader = nullptr;
    }
    return state_->image;
}

} // namespace ecotone
