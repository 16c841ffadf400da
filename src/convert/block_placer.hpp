#pragma once

#include "convert/tile_converter.hpp"

#include <map>
#include <optional>
#include <vector>

namespace ecotone {

/// Arranges converted tiles in blocks of one layout, on a sheet with one row of blocks per border.
class BlockPlacer {
public:
    /// `result` receives the blocks, and `sheet` their tiles. All three references must outlive
    /// this.
    BlockPlacer(Tileset& result, SheetBuilder& sheet, TileConverter& tile_converter,
                const Layout& layout);

    /// The slot for each cell of a block.
    const Layout& get_slot_layout() const { return slot_layout_; }

    /// Adds enough blocks for the variants of the border of `terrain`. See `Block::against`.
    void place_blocks(Terrain terrain, std::optional<Terrain> against);
    /// The number of fill variants of `terrain` that the blocks contain.
    std::size_t get_placed_fill_count(Terrain terrain) const {
        return placed_fill_counts_[terrain];
    }

private:
    /// The cells of a block that share one pattern, and the variants assigned to them in order.
    struct SlotGroup {
        std::vector<Point> cells;
        CompositeTiles variants;
    };

    std::map<Pattern, SlotGroup> group_slots(Terrain terrain, std::optional<Terrain> against);
    int count_required_blocks(const std::map<Pattern, SlotGroup>& groups) const;
    std::size_t place_group(const SlotGroup& group, Point origin, std::size_t block_index,
                            bool is_background);

    Tileset& result_;
    SheetBuilder& block_sheet_;
    TileConverter& tile_converter_;
    Layout layout_;
    bool uses_quarters_;

    Layout slot_layout_;
    int next_row_ = 0;
    std::vector<std::size_t> placed_fill_counts_;
};

} // namespace ecotone
