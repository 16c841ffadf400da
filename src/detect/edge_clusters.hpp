#pragma once

#include "detect/edge_cache.hpp"

namespace ecotone {

/// An edge of a block, with the kind that its layout assigns.
struct EdgeSample {
    Direction side = north;
    int kind_index = 0;
    EdgeSignature signature{};
};

/// True if all art of `scheme` draws the two kinds differently.
bool must_differ(Scheme scheme, const EdgeKind& first, const EdgeKind& second);

/// The edges of one block, clustered by side and kind. Scores range from 0 to 1.
class EdgeClusters {
public:
    EdgeClusters(Scheme scheme, std::span<const EdgeKind> kinds, std::vector<EdgeSample> samples);

    std::span<const EdgeSample> get_samples() const { return samples_; }
    int get_kind_index(const EdgeKind& kind) const;

    struct EdgeScore {
        /// How much closer the edge is to its own cluster than to the others.
        double support = 1;
        /// How much closer it is to some other cluster than to its own.
        double conflict = 0;
    };

    /// Scores one of the block's samples against the remaining ones.
    EdgeScore score_sample(const EdgeSample& sample) const;
    /// Scores an edge from outside the block.
    EdgeScore score_external_sample(const EdgeSample& sample) const;

    /// How well the clusters are separated. Unlike `support`, it is nearly insensitive to texture.
    double compute_separability() const;
    /// Separability of two kinds on one side.
    double compute_pair_separability(Direction side, const EdgeKind& first_kind,
                                     const EdgeKind& second_kind) const;
    /// Distance between edges that should match, relative to edges that should not.
    double compute_seam_ratio() const;

    /// Mean signature of one cluster.
    const EdgeSignature& get_mean_signature(Direction side, int kind_index) const {
        return get_cluster(side, kind_index).mean;
    }
    /// Largest distance between clusters on `side`.
    int compute_contrast(Direction side) const;

private:
    struct Cluster {
        std::array<int, EdgeSignature::byte_count> sums{};
        int sample_count = 0;
        EdgeSignature mean{};
    };

    const Cluster& get_cluster(Direction side, int kind_index) const {
        return clusters_[kind_index * sides.size() + side];
    }
    /// The cluster whose edges can adjoin this cluster's, or null.
    const Cluster* find_opposite_cluster(Direction side, int kind_index) const;
    /// Mean of the sample's cluster, excluding the sample.
    EdgeSignature compute_peer_mean(const EdgeSample& sample) const;
    EdgeScore compute_score(const EdgeSample& sample, double own_distance) const;

    template <class Visitor>
    void for_each_distinct_cluster(Direction side, int kind_index, Visitor visit) const;

    Scheme scheme_;
    std::span<const EdgeKind> kinds_;
    std::vector<EdgeSample> samples_;
    std::vector<Cluster> clusters_;
};

} // namespace ecotone
