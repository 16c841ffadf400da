#include "image/image.hpp"

namespace ecotone {

Image Image::get_cropped(Rect area) const {
    Image result(area.size());
    result.paste(*this, Point{} - area.get_origin());
    return result;
}

Image Image::get_flipped(Flips flips) const {
    if (flips == Flips{}) {
        return *this;
    }
    Image result(flips.apply(size_));
    for_each_point(get_bounds(), [&](Point p) { result[flips.apply(p, size_)] = (*this)[p]; });
    return result;
}

Image Image::get_resized(Size size) const {
    if (size == size_ || pixels_.empty()) {
        return size == size_ ? *this : Image(size);
    }
    Image result(size);
    const Vec scale = Vec::from_size(size_) / Vec::from_size(size);
    for_each_point(result.get_bounds(), [&](Point p) {
        result[p] = (*this)[((Vec::from_point(p) + Vec{0.5, 0.5}) * scale).floor_to_point()];
    });
    return result;
}

void Image::paste(const Image& source, Point position) {
    const Rect area = source.get_bounds().get_translated(position) & get_bounds();
    for (int y = area.y; y < area.get_bottom() && !area.empty(); ++y) {
        std::copy_n(&source.get_row(y - position.y)[area.x - position.x], area.width,
                    &get_row(y)[area.x]);
    }
}

void Image::draw(const Image& source, Point position) {
    for_each_point(source.get_bounds().get_translated(position) & get_bounds(),
                   [&](Point p) { (*this)[p] = blend_over(source[p - position], (*this)[p]); });
}

void Image::fill(Rect area, Color color) {
    area = area & get_bounds();
    for (int y = area.y; y < area.get_bottom() && !area.empty(); ++y) {
        std::ranges::fill(get_row(y).subspan(area.x, area.width), color);
    }
}

bool Image::is_opaque() const {
    return std::ranges::all_of(pixels_, [](Color color) { return color.a == 255; });
}

bool Image::is_fully_transparent() const {
    return std::ranges::all_of(pixels_, [](Color color) { return color.a == 0; });
}

Color Image::compute_mean_color() const {
    std::uint64_t r = 0;
    std::uint64_t g = 0;
    std::uint64_t b = 0;
    std::uint64_t a = 0;
    for (const Color color : pixels_) {
        r += color.r * color.a;
        g += color.g * color.a;
        b += color.b * color.a;
        a += color.a;
    }
    return a == 0 ? Color{}
                  : Color{std::uint8_t(r / a), std::uint8_t(g / a), std::uint8_t(b / a),
                          std::uint8_t(a / pixels_.size())};
}

} // namespace ecotone
