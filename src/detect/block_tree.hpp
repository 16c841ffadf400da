#pragma once

#include "detect/block_analysis.hpp"

namespace ecotone {

/// The blocks of one terrain.
struct BlockSet {
    /// Variants of each other. Never empty.
    std::vector<BlockAnalysis> blocks;
    /// Index of the earlier set whose fill surrounds this set's border, if any.
    std::optional<std::size_t> junior{};

    const BlockAnalysis& get_primary_block() const { return blocks.front(); }
};

/// Infers junior relations from matching fills. Juniors come first; otherwise the order of `blocks`
/// is preserved. Similar blocks become variants, unless fewer than `min_set_count` sets would
/// remain.
std::vector<BlockSet> build_set_tree(const std::vector<BlockAnalysis>& blocks,
                                     std::size_t min_set_count);

} // namespace ecotone
