#include "convert/block_placer.hpp"

#include <algorithm>

namespace ecotone {
namespace {

/// Assigns to each cell of a quarter layout the whole tile that provides its quarters.
Layout assign_whole_tile_slots(Layout layout, Scheme scheme) {
    for_each_point(Rect::from_size(layout.size), [&](Point cell) {
        const Key key = layout.quarters->get_key_at(cell);
        // The isolated tile provides no quarter, but RPG Maker displays the first cell in its
        // palette.
        layout.at(cell) = key != 0 || cell == Point{}
                              ? Slot::from_key(scheme == Scheme::sides ? key & side_bits : key)
                              : Slot::make_background();
    });
    layout.scheme = scheme;
    return layout;
}

} // namespace

BlockPlacer::BlockPlacer(Tileset& result, SheetBuilder& sheet, TileConverter& tile_converter,
                         const Layout& layout)
    : result_(result), block_sheet_(sheet), tile_converter_(tile_converter), layout_(layout),
      uses_quarters_(layout.uses_only_quarters(result.scheme)),
      slot_layout_(uses_quarters_ ? assign_whole_tile_slots(layout, result.scheme) : layout),
      placed_fill_counts_(result.terrains.size()) {}

auto BlockPlacer::group_slots(Terrain terrain, std::optional<Terrain> against)
    -> std::map<Pattern, SlotGroup> {
    std::map<Pattern, SlotGroup> groups;
    for_each_point(Rect::from_size(slot_layout_.size), [&](Point cell) {
        const Slot slot = slot_layout_.at(cell);
        if (const auto pattern =
                get_slot_pattern(result_, result_.scheme, terrain, slot_layout_, slot, against)) {
            SlotGroup& group = groups[*pattern];
            group.cells.push_back(cell);
            group.variants = tile_converter_.make_slot_tiles(terrain, slot.key, *pattern, against);
        }
    });
    std::erase_if(groups, [](const auto& group) { return group.second.variants.empty(); });
    return groups;
}

/// Enough blocks for every variant of a border tile; with quarters, the number that can be
/// complete.
int BlockPlacer::count_required_blocks(const std::map<Pattern, SlotGroup>& groups) const {
    std::vector<int> block_counts;
    for (const auto& [pattern, group] : groups) {
        const std::size_t variants_per_block = uses_quarters_ ? 1 : group.cells.size();
        if (!pattern.is_uniform()) {
            block_counts.push_back(
                int((group.variants.size() + variants_per_block - 1) / variants_per_block));
        }
    }
    return block_counts.empty() ? 0
           : uses_quarters_     ? std::ranges::min(block_counts)
                                : std::ranges::max(block_counts);
}

void BlockPlacer::place_blocks(Terrain terrain, std::optional<Terrain> against) {
    std::map<Pattern, SlotGroup> groups = group_slots(terrain, against);
    for (auto& [pattern, group] : groups) {
        // The fills are already in the blocks for the junior, so these are duplicates.
        if (against && pattern.is_uniform() && !uses_quarters_) {
            group.variants.resize(1);
            group.variants.front().weight = 0;
        }
    }
    const int block_count = count_required_blocks(groups);
    for (int block_index = 0; block_index < block_count; ++block_index) {
        const Point origin{block_index * layout_.size.width, next_row_};
        result_.terrains[terrain].blocks.push_back(
            {int(result_.sheets.size()), origin, layout_, against});
        block_sheet_.reserve_cells(Rect::from_origin_size(origin, layout_.size));
        for (const auto& [pattern, group] : groups) {
            const bool is_background =
                pattern.is_uniform() && (pattern.center < terrain || against);
            const std::size_t placed_count = place_group(group, origin, block_index, is_background);
            if (pattern.is_uniform() && !is_background) {
                placed_fill_counts_[pattern.center] += placed_count;
            }
        }
    }
    if (uses_quarters_ && !against) {
        // Each block's quarters form one fill tile, even if no cell contains it whole.
        placed_fill_counts_[terrain] = block_count;
    }
    next_row_ += block_count > 0 ? layout_.size.height : 0;
}

/// Returns the number of variants placed.
std::size_t BlockPlacer::place_group(const SlotGroup& group, Point origin, std::size_t block_index,
                                     bool is_background) {
    const bool uses_single_variant = uses_quarters_ || is_background;
    std::size_t placed_count = 0;
    for (std::size_t i = 0; i < group.cells.size(); ++i) {
        const std::size_t variant_index =
            uses_single_variant ? block_index : block_index * group.cells.size() + i;
        if (variant_index < group.variants.size()) {
            block_sheet_.set_tile(origin + group.cells[i], group.variants[variant_index]);
            placed_count = uses_single_variant ? 1 : placed_count + 1;
        } else if (block_index == 0 || uses_single_variant) {
            // Other programs expect art in every slot. Weight 0 keeps the duplicate out of our
            // maps.
            block_sheet_.set_tile(origin + group.cells[i], group.variants.front());
            block_sheet_.set_weight(origin + group.cells[i], 0);
        }
    }
    return placed_count;
}

} // namespace ecotone
