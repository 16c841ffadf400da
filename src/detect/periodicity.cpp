#include "detect/periodicity.hpp"

#include "core/limits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ecotone {
namespace {

constexpr int max_recurrence_distance = limits::max_tile_size + 34;

/// A hash of each pair of adjacent pixels on one row or column; 0 where the two are alike.
std::vector<std::uint32_t> hash_color_changes(const Image& image, int line, bool is_row) {
    const auto get_color_bits = [&](int position) {
        const Color color = image[is_row ? Point{position, line} : Point{line, position}];
        return color.a == 0 ? 0 : std::bit_cast<std::uint32_t>(color) & 0xFCFCFCFC;
    };
    std::vector<std::uint32_t> hashes((is_row ? image.get_width() : image.get_height()) - 1);
    for (int i = 0; i < std::ssize(hashes); ++i) {
        const std::uint32_t first = get_color_bits(i);
        const std::uint32_t second = get_color_bits(i + 1);
        hashes[i] = first == second ? 0 : (std::rotl(first, 13) * 2'654'435'761U ^ second) | 1;
    }
    return hashes;
}

/// By distance, the fraction of color changes that recur at that distance.
std::vector<double> measure_recurrence_rates(const Image& image, bool is_row) {
    constexpr std::int64_t max_sample_count = 60'000;
    // A prime stride samples every line of a tile.
    constexpr std::array strides{1, 3, 5, 7, 11, 19, 37, 71, 149, 307};
    const int stride = *std::lower_bound(strides.begin(), strides.end() - 1,
                                         image.size().get_area() / max_sample_count);
    std::vector<int> match_counts(max_recurrence_distance + 1);
    // By the largest distance at which the change could recur.
    std::vector<int> change_counts(match_counts.size());
    const int line_count = image.get_bounds().empty() ? 0
                           : is_row                   ? image.get_height()
                                                      : image.get_width();
    for (int line = 0; line < line_count; line += stride) {
        const std::vector<std::uint32_t> hashes = hash_color_changes(image, line, is_row);
        const int length = int(hashes.size());
        for (int i = 0; i < length; ++i) {
            const std::uint32_t* const hash = &hashes[i];
            const int max_distance =
                *hash == 0 ? 0
                           : std::min({length - 1 - i, 3 * length / 4, max_recurrence_distance});
            ++change_counts[max_distance];
            for (int distance = 1; distance <= max_distance; ++distance) {
                match_counts[distance] += hash[distance] == *hash ? 1 : 0;
            }
        }
    }
    std::vector<double> rates(match_counts.size());
    for (int distance = max_recurrence_distance, count = 50; distance > 0; --distance) {
        count += change_counts[distance];
        rates[distance] = double(match_counts[distance]) / count;
    }
    return rates;
}

} // namespace

Periodicity::Periodicity(const Image& image) {
    for (const int axis : {0, 1}) {
        const std::vector<double> rates = measure_recurrence_rates(image, axis == 0);
        peaks_[axis].resize(2 * rates.size());
        for (std::size_t i = 3; i + 2 < rates.size(); ++i) {
            peaks_[axis][i] = std::max(
                rates[i] - (rates[i - 2] + rates[i - 1] + rates[i + 1] + rates[i + 2]) / 4, 0.0);
        }
    }
    // Weaker peaks arise by chance.
    max_peak_ = 0.012;
    // Longer periods are mostly those of whole blocks.
    for (int period = 8; period <= 128; ++period) {
        max_peak_ = std::max(max_peak_, std::sqrt(peaks_[0][period] * peaks_[1][period]));
    }
}

double Periodicity::get_evidence(Size pitch) const {
    constexpr double noise_level = 0.003;
    const auto get_peak = [&](int axis, int period) {
        period = std::min(period, max_recurrence_distance);
        // If a blank cell follows each tile, details recur only at twice the period.
        return noise_level +
               std::max(peaks_[axis][period], 0.4 * peaks_[axis][2 * std::size_t(period)]);
    };
    return std::min(std::sqrt(get_peak(0, pitch.width) * get_peak(1, pitch.height)) /
                        (max_peak_ + noise_level),
                    1.0);
}

} // namespace ecotone
