#pragma once

#include "core/flips.hpp"
#include "image/color.hpp"

#include <span>
#include <vector>

namespace ecotone {

class Image {
public:
    Image() = default;
    explicit Image(Size size, Color color = {}) : size_(size), pixels_(size.get_area(), color) {}

    Size size() const { return size_; }
    int get_width() const { return size_.width; }
    int get_height() const { return size_.height; }
    Rect get_bounds() const { return Rect::from_size(size_); }

    Color operator[](Point p) const { return pixels_[get_index(p)]; }
    Color& operator[](Point p) { return pixels_[get_index(p)]; }
    std::span<const Color> get_pixels() const { return pixels_; }
    std::span<Color> get_pixels() { return pixels_; }
    std::span<const Color> get_row(int y) const {
        return get_pixels().subspan(get_index({0, y}), get_width());
    }
    std::span<Color> get_row(int y) { return get_pixels().subspan(get_index({0, y}), get_width()); }

    /// Pixels of `area` outside the image are transparent.
    Image get_cropped(Rect area) const;
    Image get_flipped(Flips flips) const;
    /// Nearest-neighbor scaling.
    Image get_resized(Size size) const;

    /// Copies `source` to `position` without blending, clipped to this image.
    void paste(const Image& source, Point position);
    /// Alpha-blends `source` at `position`, clipped to this image.
    void draw(const Image& source, Point position);
    void fill(Rect area, Color color);

    bool is_opaque() const;
    bool is_fully_transparent() const;
    /// The mean color, weighted by alpha.
    Color compute_mean_color() const;

    friend bool operator==(const Image&, const Image&) = default;

private:
    std::size_t get_index(Point p) const { return std::size_t(p.y) * size_.width + p.x; }

    Size size_;
    std::vector<Color> pixels_;
};

} // namespace ecotone
