#include "detect/edge_clusters.hpp"

namespace ecotone {
namespace {

/// Distances below this, about one level per channel, are treated as noise.
constexpr double noise_floor = 24;

class RunningMean {
public:
    void add(double value) {
        sum_ += value;
        ++count_;
    }
    double get_mean_or(double fallback) const { return count_ > 0 ? sum_ / count_ : fallback; }

private:
    double sum_ = 0;
    int count_ = 0;
};

EdgeSignature compute_mean_signature(const std::array<int, EdgeSignature::byte_count>& sums,
                                     int count) {
    const float reciprocal = 1.0F / float(std::max(count, 1));
    EdgeSignature mean;
    std::ranges::transform(sums, mean.bytes.begin(),
                           [=](int sum) { return std::uint8_t(float(sum) * reciprocal + 0.499F); });
    return mean;
}

/// Projects `edge` onto the segment from `start` (0) to `end` (1); returns 0.5 if they are equal.
/// Texture noise is symmetric along that axis, so it cancels out.
double project_between(const EdgeSignature& edge, const EdgeSignature& start,
                       const EdgeSignature& end) {
    constexpr double min_squared_length = 100;
    int dot_product = 0;
    int squared_length = 0;
    for (std::size_t i = 0; i < EdgeSignature::byte_count; ++i) {
        const auto delta = std::int16_t(end.bytes[i] - start.bytes[i]);
        dot_product += delta * std::int16_t(edge.bytes[i] - start.bytes[i]);
        squared_length += delta * delta;
    }
    return std::min((std::abs(dot_product) + min_squared_length / 2) /
                        (squared_length + min_squared_length),
                    1.0);
}

double to_separability(const RunningMean& projections) {
    return std::max(1 - 2 * projections.get_mean_or(0.5), 0.0);
}

} // namespace

bool must_differ(Scheme scheme, const EdgeKind& first, const EdgeKind& second) {
    if (scheme != Scheme::base_n) {
        return first != second && (first.is_continuous() || second.is_continuous());
    }
    // A border may be drawn in either adjacent tile, so its edge can match either terrain.
    return second.is_continuous() && second.inside != first.inside &&
           second.inside != first.outside;
}

EdgeClusters::EdgeClusters(Scheme scheme, std::span<const EdgeKind> kinds,
                           std::vector<EdgeSample> samples)
    : scheme_(scheme), kinds_(kinds), samples_(std::move(samples)),
      clusters_((kinds.size() + 1) * sides.size()) {
    for (const auto& [side, kind_index, signature] : samples_) {
        Cluster& cluster = clusters_[kind_index * sides.size() + side];
        std::ranges::transform(cluster.sums, signature.bytes, cluster.sums.begin(), std::plus{});
        ++cluster.sample_count;
    }
    for (Cluster& cluster : clusters_) {
        cluster.mean = compute_mean_signature(cluster.sums, cluster.sample_count);
    }
}

int EdgeClusters::get_kind_index(const EdgeKind& kind) const {
    // An unknown kind maps to the extra, empty cluster past the last kind.
    return int(std::ranges::find(kinds_, kind) - kinds_.begin());
}

template <class Visit>
void EdgeClusters::for_each_distinct_cluster(Direction side, int kind_index, Visit visit) const {
    for (int other_index = 0; other_index < std::ssize(kinds_); ++other_index) {
        if (get_cluster(side, other_index).sample_count > 0 &&
            must_differ(scheme_, kinds_[kind_index], kinds_[other_index])) {
            visit(get_mean_signature(side, other_index));
        }
    }
}

const EdgeClusters::Cluster* EdgeClusters::find_opposite_cluster(Direction side,
                                                                 int kind_index) const {
    const Cluster& opposite_cluster = get_cluster(get_opposite(side), kind_index);
    return kinds_[kind_index].is_continuous() && opposite_cluster.sample_count > 0
               ? &opposite_cluster
               : nullptr;
}

EdgeSignature EdgeClusters::compute_peer_mean(const EdgeSample& sample) const {
    Cluster peers = get_cluster(sample.side, sample.kind_index);
    // Lighting makes opposite sides differ, so use them only for a single-sample cluster.
    if (peers.sample_count == 1) {
        const Cluster* opposite_cluster = find_opposite_cluster(sample.side, sample.kind_index);
        return opposite_cluster != nullptr ? opposite_cluster->mean : sample.signature;
    }
    std::ranges::transform(peers.sums, sample.signature.bytes, peers.sums.begin(), std::minus{});
    return compute_mean_signature(peers.sums, peers.sample_count - 1);
}

EdgeClusters::EdgeScore EdgeClusters::score_sample(const EdgeSample& sample) const {
    const Cluster& cluster = get_cluster(sample.side, sample.kind_index);
    if (cluster.sample_count == 1) {
        return compute_score(sample, compute_distance(sample.signature, compute_peer_mean(sample)));
    }
    return compute_score(sample, compute_distance(sample.signature, cluster.mean) *
                                     cluster.sample_count / (cluster.sample_count - 1.0));
}

EdgeClusters::EdgeScore EdgeClusters::score_external_sample(const EdgeSample& sample) const {
    return compute_score(
        sample,
        compute_distance(sample.signature, get_mean_signature(sample.side, sample.kind_index)));
}

EdgeClusters::EdgeScore EdgeClusters::compute_score(const EdgeSample& sample,
                                                    double own_distance) const {
    const Cluster* opposite_cluster = find_opposite_cluster(sample.side, sample.kind_index);
    const double min_own_distance =
        opposite_cluster != nullptr
            ? std::min<double>(own_distance,
                               compute_distance(sample.signature, opposite_cluster->mean))
            : own_distance;
    RunningMean other_distances;
    double min_distance = min_own_distance;
    for_each_distinct_cluster(sample.side, sample.kind_index, [&](const EdgeSignature& other_mean) {
        const double other_distance = compute_distance(sample.signature, other_mean);
        other_distances.add(other_distance);
        min_distance = std::min(min_distance, other_distance);
    });
    const double mean_other_distance = other_distances.get_mean_or(-1);
    const double scale =
        (mean_other_distance < 0 ? compute_contrast(sample.side) : mean_other_distance) +
        noise_floor;
    return {std::max(1 - (min_own_distance + noise_floor) / scale, 0.0),
            std::min((min_own_distance - min_distance) / scale, 1.0)};
}

double EdgeClusters::compute_separability() const {
    RunningMean projections;
    for (const EdgeSample& sample : samples_) {
        const EdgeSignature peers = compute_peer_mean(sample);
        for_each_distinct_cluster(
            sample.side, sample.kind_index, [&](const EdgeSignature& other_mean) {
                projections.add(project_between(sample.signature, peers, other_mean));
            });
    }
    return to_separability(projections);
}

double EdgeClusters::compute_pair_separability(Direction side, const EdgeKind& first_kind,
                                               const EdgeKind& second_kind) const {
    const int first_index = get_kind_index(first_kind);
    const int second_index = get_kind_index(second_kind);
    RunningMean projections;
    for (const EdgeSample& sample : samples_) {
        if (sample.side == side &&
            (sample.kind_index == first_index || sample.kind_index == second_index)) {
            projections.add(project_between(
                sample.signature, compute_peer_mean(sample),
                get_mean_signature(side,
                                   sample.kind_index == first_index ? second_index : first_index)));
        }
    }
    return to_separability(projections);
}

double EdgeClusters::compute_seam_ratio() const {
    double matching_distance = 0;
    double mismatching_distance = 0;
    RunningMean projections;
    for (const Direction side : sides) {
        for (int kind_index = 0; kind_index < std::ssize(kinds_); ++kind_index) {
            const Cluster* opposite_cluster = find_opposite_cluster(side, kind_index);
            if (opposite_cluster == nullptr || get_cluster(side, kind_index).sample_count == 0) {
                continue;
            }
            const EdgeSignature& own_mean = get_mean_signature(side, kind_index);
            RunningMean other_distances;
            for_each_distinct_cluster(
                get_opposite(side), kind_index, [&](const EdgeSignature& other_mean) {
                    other_distances.add(compute_distance(own_mean, other_mean));
                    projections.add(project_between(own_mean, opposite_cluster->mean, other_mean));
                });
            matching_distance += compute_distance(own_mean, opposite_cluster->mean);
            mismatching_distance += other_distances.get_mean_or(0);
        }
    }
    return (std::min(matching_distance / (mismatching_distance + noise_floor), 1.0) +
            projections.get_mean_or(0)) /
           2;
}

int EdgeClusters::compute_contrast(Direction side) const {
    int max_distance = 0;
    for (int kind_index = 0; kind_index < std::ssize(kinds_); ++kind_index) {
        if (get_cluster(side, kind_index).sample_count > 0) {
            max_distance =
                std::max(max_distance, compute_distance(get_mean_signature(side, 0),
                                                        get_mean_signature(side, kind_index)));
        }
    }
    return max_distance;
}

} // namespace ecotone
