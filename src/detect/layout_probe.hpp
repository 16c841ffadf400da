#pragma once

#include "detect/edge_clusters.hpp"

namespace ecotone {

/// Scores blocks against the edge constraints of a layout: edges of the same kind are similar, and
/// differ from edges of other kinds. This holds for any art style.
class LayoutProbe {
public:
    explicit LayoutProbe(Layout layout);

    const std::shared_ptr<const Layout>& get_layout() const { return layout_; }
    /// Number of sheet tiles that a block of this layout explains.
    int get_tile_count() const { return tile_count_; }

    /// A few comparisons that reject nearly every `origin` without such a block.
    bool passes_prefilter(EdgeCache& edges, Point origin) const;
    /// Returns a score from 0 to 1.
    double compute_score(EdgeCache& edges, Point origin) const;
    /// The result must not outlive the probe.
    EdgeClusters build_clusters(EdgeCache& edges, Point origin) const;

private:
    /// An edge and the kind that the layout assigns to it.
    struct ExpectedEdge {
        EdgeLocation location;
        /// Index into `kinds_`.
        int kind_index = 0;
        /// True if the border rules may forbid its `base-n` key, so that the tile may be blank.
        bool is_optional = false;
    };

    /// An edge, a second that should match it, and a third that should not.
    using EdgeTriplet = std::array<EdgeLocation, 3>;

    void add_expected_edges(Scheme scheme, const Pattern& pattern, Point cell,
                            std::optional<Direction> quarter);
    void add_triplets();
    EdgeSignature get_edge_signature(EdgeCache& edges, Point origin,
                                     const EdgeLocation& location) const;
    bool has_uniform_fills(EdgeCache& edges, Point origin) const;
    bool is_inverted(EdgeCache& edges, Point origin) const;

    std::shared_ptr<const Layout> layout_;

    int tile_count_ = 0;
    bool compares_middle_only_ = false;
    std::vector<EdgeKind> kinds_;
    /// Four for each slot or quarter.
    std::vector<ExpectedEdge> expected_edges_;
    std::vector<EdgeTriplet> triplets_;
    /// For `base-n`, the cell of each terrain's fill.
    std::vector<Point> fill_cells_;
};

} // namespace ecotone
