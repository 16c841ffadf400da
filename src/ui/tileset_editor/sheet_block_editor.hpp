#pragma once

#include "editor/tileset_editor/sheet_candidates.hpp"
#include "ui/tileset_editor/viewport.hpp"

namespace ecotone::ui {

/// Shows a candidate's grid, blocks and props on its sheet, and lets the user correct them. The
/// functions return the edited candidate, if there was an edit.
class SheetBlockEditor {
public:
    SheetBlockEditor(LazyImage image, const SheetCandidate& candidate);

    std::optional<SheetCandidate> draw_sheet(Ui& ui, const TilesetCandidate& candidate);
    std::optional<SheetCandidate> draw_grid_controls(SheetCandidate candidate) const;
    void draw_layout_controls();

    /// Why the last drag added no block; otherwise empty.
    std::string_view get_error_message() const { return error_message_; }

private:
    void draw_outlines(const TilesetCandidate& candidate) const;
    std::optional<SheetCandidate> place_patch(SheetCandidate candidate, Rect cells);
    std::optional<SheetCandidate> drag_block(SheetCandidate candidate, const PlacedBlock& block);

    LazyImage image_;
    Viewport viewport_;
    std::string_view error_message_;
    std::vector<Layout> layouts_;
    Layout layout_;
    /// True while an outline of `layout_` follows the mouse.
    bool is_adding_block_ = false;
    /// The block being dragged, at its original position.
    std::optional<PlacedBlock> dragged_block_;
};

} // namespace ecotone::ui
