#include "generate/map/height_field.hpp"

#include "core/grid_view.hpp"
#include "core/hash.hpp"
#include "generate/map/noise.hpp"

namespace ecotone::landscape {

int SampleDomain::get_sample_step() const {
    return int(std::bit_ceil(unsigned(std::max(grid_size.width, grid_size.height) + 254) / 256));
}

HeightField::HeightField(const SampleDomain& domain, const SampleFunction& coarse,
                         const SampleFunction& fine)
    : sample_step_(domain.get_sample_step()),
      coarse_size_{count_chunks(domain.grid_size.width) * chunk_side,
                   (domain.grid_size.height - 1) / sample_step_ + 2},
      fine_size_{std::min(coarse_size_.width, Noise::period),
                 std::min(domain.grid_size.height, Noise::period)},
      coarse_(coarse_size_.get_area()), fine_(fine_size_.get_area()) {
    const auto sample = [&](const SampleFunction& function, int x, int y) {
        return function((float(x) + 0.5F) * domain.tiles_per_point,
                        (float(y) + 0.5F) * domain.tiles_per_point);
    };
    const GridView<float> coarse_view = make_grid_view(coarse_, coarse_size_);
    for (int row = 0; row < coarse_size_.height; ++row) {
        float left = sample(coarse, 0, row * sample_step_);
        for (int x = 0; x < domain.grid_size.width; x += sample_step_) {
            const float right = sample(coarse, x + sample_step_, row * sample_step_);
            for (int i = 0; i < sample_step_; ++i) {
                coarse_view[row, x + i] = left + (right - left) * float(i) / float(sample_step_);
            }
            left = right;
        }
    }
    const Rect period_rect =
        Rect::from_size(domain.grid_size) & Rect{0, 0, Noise::period, Noise::period};
    const GridView<float> fine_view = make_grid_view(fine_, fine_size_);
    for_each_point(period_rect, [&](Point p) { fine_view[p.y, p.x] = sample(fine, p.x, p.y); });
}

HeightField HeightField::add_weighted(float weight, const HeightField& other) const {
    const auto add = [weight](float value, float other_value) {
        return value + weight * other_value;
    };
    HeightField sum = *this;
    std::ranges::transform(coarse_, other.coarse_, sum.coarse_.begin(), add);
    std::ranges::transform(fine_, other.fine_, sum.fine_.begin(), add);
    return sum;
}

PointSet HeightField::select_highest(const PointSet& points, std::int64_t point_count) const {
    const std::int64_t total_count = points.count_points();
    if (point_count <= 0 || point_count >= total_count) {
        return point_count <= 0 ? PointSet{} : points;
    }
    const float threshold = estimate_threshold(points, double(point_count) / double(total_count));
    PointSet::Builder builder(points.get_strips().size());
    for (Strip strip : points.get_strips()) {
        const StripValues values = sample_strip(strip);
        strip.bits &= make_mask_if([&](int x) { return values[x] > threshold; });
        builder.add(strip);
    }
    return std::move(builder).build();
}

HeightField::StripValues HeightField::sample_strip(const Strip& strip) const {
    const auto coarse = make_grid_view(coarse_, coarse_size_);
    const auto fine = make_grid_view(fine_, fine_size_);
    const Point start{strip.get_left(), strip.y / sample_step_};
    const Point fine_start{strip.get_left() % Noise::period, strip.y % Noise::period};
    const float y_fraction = float(strip.y % sample_step_) / float(sample_step_);
    StripValues values;
    for (int x = 0; x < chunk_side; ++x) {
        const float upper = coarse[start.y, start.x + x];
        const float lower = coarse[start.y + 1, start.x + x];
        values[x] = upper + (lower - upper) * y_fraction + fine[fine_start.y, fine_start.x + x];
    }
    return values;
}

float HeightField::estimate_threshold(const PointSet& points, double fraction) const {
    constexpr std::size_t max_sampled_strip_count = 4096;
    const auto strips = points.get_strips();
    const std::size_t stride = strips.size() / max_sampled_strip_count + 1;
    std::vector<float> samples;
    for (std::size_t first = 0; first + stride <= strips.size(); first += stride) {
        const Strip& strip = strips[first + (hash_position(0, int(first), 0) >> 8) % stride];
        const StripValues values = sample_strip(strip);
        for_each_bit(strip.bits, [&](int x) { samples.push_back(values[x]); });
    }
    const auto nth = samples.begin() + std::ptrdiff_t(double(samples.size() - 1) * (1 - fraction));
    std::ranges::nth_element(samples, nth);
    return *nth;
}

} // namespace ecotone::landscape
