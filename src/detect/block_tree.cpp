#include "detect/block_tree.hpp"

#include "detect/edges.hpp"

namespace ecotone {
namespace {

std::vector<BlockSet> group_variants(const std::vector<BlockAnalysis>& blocks,
                                     std::size_t min_set_count) {
    std::vector<BlockSet> sets;
    for (std::size_t remaining_count = blocks.size(); const BlockAnalysis& block : blocks) {
        const auto matching_set = std::ranges::find_if(sets, [&](const BlockSet& set) {
            return block.is_variant_of(set.get_primary_block());
        });
        if (matching_set != sets.end() && sets.size() + remaining_count > min_set_count) {
            matching_set->blocks.push_back(block);
        } else {
            sets.push_back({{block}});
        }
        --remaining_count;
    }
    return sets;
}

bool is_ancestor_or_self(std::span<const BlockSet> sets, std::size_t ancestor,
                         std::size_t descendant) {
    for (std::optional index = descendant; index; index = sets[*index].junior) {
        if (*index == ancestor) {
            return true;
        }
    }
    return false;
}

/// Links the closest color matches first, so that a coincidental match cannot displace them through
/// the cycle check.
void assign_juniors(std::vector<BlockSet>& sets) {
    std::vector<std::tuple<int, std::size_t, std::size_t>> links;
    for (std::size_t senior_index = 0; senior_index < sets.size(); ++senior_index) {
        const BlockAnalysis& senior = sets[senior_index].get_primary_block();
        for (std::size_t junior_index = 0; junior_index < sets.size(); ++junior_index) {
            const BlockAnalysis& junior = sets[junior_index].get_primary_block();
            const int color_difference =
                compute_color_difference(senior.background.color, junior.fill.color);
            // A cliff has the same fill on both sides, so it must not become the junior for that
            // fill.
            if (!senior.background.is_transparent() && senior.background.matches(junior.fill) &&
                color_difference <
                    compute_color_difference(senior.background.color, junior.background.color)) {
                links.emplace_back(color_difference / 8, senior_index, junior_index);
            }
        }
    }
    std::ranges::sort(links);
    for (const auto& [color_difference, senior_index, junior_index] : links) {
        if (!sets[senior_index].junior && !is_ancestor_or_self(sets, senior_index, junior_index)) {
            sets[senior_index].junior = junior_index;
        }
    }
}

std::vector<BlockSet> sort_juniors_first(const std::vector<BlockSet>& sets) {
    std::vector<BlockSet> sorted;
    std::vector<std::optional<std::size_t>> sorted_indices(sets.size());
    while (sorted.size() < sets.size()) {
        std::size_t next = 0;
        while (sorted_indices[next] || (sets[next].junior && !sorted_indices[*sets[next].junior])) {
            ++next;
        }
        sorted_indices[next] = sorted.size();
        sorted.push_back({sets[next].blocks,
                          sets[next].junior ? sorted_indices[*sets[next].junior] : std::nullopt});
    }
    return sorted;
}

} // namespace

std::vector<BlockSet> build_set_tree(const std::vector<BlockAnalysis>& blocks,
                                     std::size_t min_set_count) {
    std::vector<BlockSet> sets = group_variants(blocks, min_set_count);
    assign_juniors(sets);
    return sort_juniors_first(sets);
}

} // namespace ecotone
