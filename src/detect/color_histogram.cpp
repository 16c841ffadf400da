#include "detect/color_histogram.hpp"

namespace ecotone {

void ColorHistogram::add_pixels(const Image& tile) {
    for (const Color color : tile.get_pixels()) {
        if (color.a >= 128) {
            ++counts_[color.r / 16 * 256 + color.g / 16 * 16 + color.b / 16];
            ++total_count_;
        }
    }
}

double ColorHistogram::compute_similarity(const ColorHistogram& other) const {
    double sum = 0;
    for (const auto& [bin, count] : counts_) {
        const auto it = other.counts_.find(bin);
        sum += it == other.counts_.end() ? 0 : std::sqrt(double(count) * it->second);
    }
    return sum / std::sqrt(std::max(double(total_count_) * other.total_count_, 1.0));
}

bool ColorHistogram::has_other_palette_than(const ColorHistogram& other) const {
    constexpr double min_excess = 0.02;
    return std::min(compute_excess(other), other.compute_excess(*this)) >= min_excess;
}

double ColorHistogram::compute_excess(const ColorHistogram& other) const {
    constexpr double tolerated_ratio = 4;
    double excess = 0;
    for (const auto& [bin, count] : counts_) {
        const auto it = other.counts_.find(bin);
        const double other_share =
            it == other.counts_.end() ? 0 : double(it->second) / other.total_count_;
        excess += std::max(double(count) / total_count_ - tolerated_ratio * other_share, 0.0);
    }
    return excess;
}

} // namespace ecotone
