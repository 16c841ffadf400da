#pragma once

#include "generate/tileset/block_painter.hpp"

namespace ecotone::generator {

/// Packs images into a sheet, row by row. Nothing is drawn until the sheet's size is known to be
/// valid.
class SheetBuilder {
public:
    using DrawFunction = std::function<Image(BlockPainter&)>;

    /// `width` is in tiles.
    SheetBuilder(Size tile_size, int width) : grid_{tile_size}, width_(width) {}

    /// Reserves `size` tiles, and returns the first cell.
    Point allocate(Size size);
    void start_row() { next_cell_ = {0, used_cells_.get_bottom()}; }
    /// `draw` is called for later frames only if `can_animate`.
    void add_image(Point cell, DrawFunction draw, bool can_animate = false) {
        entries_.push_back({cell, std::move(draw), can_animate});
    }
    const SheetGrid& get_grid() const { return grid_; }

    /// `painters` has one element per frame. The tiles that change get an animation, whose other
    /// frames are placed below everything else. Throws if the sheet is too large.
    Sheet build_sheet(std::span<BlockPainter> painters) &&;

private:
    struct Entry {
        Point cell;
        DrawFunction draw;
        bool can_animate;
    };

    Size get_validated_size() const;

    SheetGrid grid_;
    int width_;
    Point next_cell_{};
    Rect used_cells_{};
    std::vector<Entry> entries_;
};

} // namespace ecotone::generator
