#pragma once

#include "image/image.hpp"

#include <functional>

namespace ecotone {

struct RefreshBudget;

/// Render target and draw parameters for one layer.
struct Surface {
    Image& target;
    /// Pixels outside this rectangle are not modified.
    Rect clip_rect;
    /// Position of the layer's top-left corner in `target`.
    Vec origin;
    double zoom;
    /// Premultiplied; includes the layer's opacity.
    Color tint;
    std::optional<std::int64_t> time_ms;
    /// Null for no limit.
    RefreshBudget* refresh_budget = nullptr;

    /// The layer pixels that `clip_rect` shows.
    Rect get_visible_layer_rect() const {
        const Vec corner = Vec::from_point(clip_rect.get_origin()) - origin;
        return Rect::from_extremes(corner / zoom,
                                   (corner + Vec::from_size(clip_rect.size())) / zoom);
    }

    Surface with_opacity(double opacity) const {
        const auto scale = [=](int channel) {
            return std::uint8_t(std::lround(channel * opacity));
        };
        Surface result = *this;
        result.tint = {scale(tint.r), scale(tint.g), scale(tint.b), scale(tint.a)};
        return result;
    }
};

/// Premultiplied images of equal size, stored contiguously so that a scanline across many patches
/// is a single gather.
class PatchPool {
public:
    struct Patch {
        static constexpr std::uint32_t no_offset = ~std::uint32_t{0};

        std::uint32_t offset = no_offset;
        bool opaque = false;
    };

    explicit PatchPool(Size size = {}) : size_(size) {}

    Size size() const { return size_; }
    std::size_t get_byte_count() const { return pixels_.size() * sizeof(Color); }
    const Color* data() const { return pixels_.data(); }
    std::span<Color> get_pixels(Patch patch) {
        return {&pixels_[patch.offset], std::size_t(size_.get_area())};
    }

    /// Avoids copying the pool while it grows to `byte_count`.
    void reserve_bytes(std::size_t byte_count) { pixels_.reserve(byte_count / sizeof(Color)); }
    /// A fully transparent image is not stored, and yields an empty patch.
    Patch add_patch(std::span<const Color> source_pixels);

private:
    Size size_;
    std::vector<Color> pixels_;
};

/// Writes the patches of consecutive cells of one row, starting at `first`.
using PatchRowReader = std::function<void(Point first, std::span<PatchPool::Patch>)>;

/// Draws a grid of patches, each scaled to `cell_size` target pixels. Each target pixel samples
/// exactly one texel of one patch, so no zoom produces seams or bleeding.
void draw_patch_grid(const Surface& surface, Size grid_size, Vec cell_size, const PatchPool& pool,
                     const PatchRowReader& read_patch_row);

} // namespace ecotone
