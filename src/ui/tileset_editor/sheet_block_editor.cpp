#include "ui/tileset_editor/sheet_block_editor.hpp"

#include "core/limits.hpp"
#include "detect/terrain_proposals.hpp"
#include "io/layout_file.hpp"
#include "ui/base/sheet_cells.hpp"
#include "ui/tileset_editor/shared_widgets.hpp"

namespace ecotone::ui {

SheetBlockEditor::SheetBlockEditor(LazyImage image, const SheetCandidate& candidate)
    : image_(std::move(image)), layouts_(get_available_layouts(2)),
      layout_(candidate.blocks.empty() ? get_layout_by_name("godot-12x4", 2)
                                       : candidate.blocks.front().layout) {
    if (!std::ranges::contains(layouts_, layout_.name, &Layout::name)) {
        layouts_.push_back(layout_);
    }
}

std::optional<SheetCandidate>
SheetBlockEditor::draw_sheet(Ui& ui, const TilesetCandidate& tileset_candidate) {
    const SheetCandidate& candidate = tileset_candidate.sheet_candidate;
    const Sheet sheet{image_, candidate.grid, candidate.color_key};
    const ScopeGuard clip = viewport_.begin("sheet", image_.get_image().size());
    viewport_.draw(ui, sheet);
    draw_outlines(tileset_candidate);

    const Viewport::PointerState& pointer = viewport_.get_pointer();
    const Point cell = pixel_to_sheet_cell(sheet.grid, pointer.position);
    const Point press_cell = pixel_to_sheet_cell(sheet.grid, pointer.press_position);
    const auto hovered_block =
        std::ranges::find_if(candidate.blocks, [&](const PlacedBlock& block) {
            return block.get_cell_rect().contains(cell);
        });
    if (hovered_block != candidate.blocks.end() && !is_adding_block_) {
        if (pointer.is_right_clicked) {
            SheetCandidate edited_candidate = candidate;
            std::erase(edited_candidate.blocks, *hovered_block);
            return edited_candidate;
        }
        if (pointer.is_pressed) {
            dragged_block_ = *hovered_block;
        } else if (pointer.is_hovered && !pointer.is_held) {
            draw_tooltip(hovered_block->layout.name, {},
                         "Drag to move it. Right-click to leave it out.");
        }
    }
    const bool is_dragging = pointer.is_held || pointer.is_released;
    if (dragged_block_ || (is_adding_block_ && (pointer.is_hovered || is_dragging))) {
        PlacedBlock block = dragged_block_.value_or(PlacedBlock{layout_});
        const Size size = block.layout.size;
        const Point center = dragged_block_ ? block.origin + cell - press_cell +
                                                  Point{size.width / 2, size.height / 2}
                                            : cell;
        block.origin = center_block_on_cell(center, size, sheet.get_size_in_cells()).get_origin();
        return drag_block(candidate, block);
    }
    if (!is_dragging) {
        return std::nullopt;
    }
    const Rect cells =
        Rect::from_corners(press_cell, cell) & Rect::from_size(sheet.get_size_in_cells());
    draw_highlight(viewport_.to_screen_rect(sheet_cells_to_pixels(sheet.grid, cells)),
                   colors::warning);
    return pointer.is_released && cells.size().get_area() > 1 ? place_patch(candidate, cells)
                                                              : std::nullopt;
}

std::optional<SheetCandidate> SheetBlockEditor::draw_grid_controls(SheetCandidate candidate) const {
    draw_field_label("Tile size");
    bool has_changed = draw_size_field("##tile", candidate.grid.tile_size, limits::min_tile_size,
                                       limits::max_tile_size);
    has_changed |= draw_sheet_grid_fields(candidate.grid, candidate.color_key, image_.get_image());
    return has_changed ? std::optional(std::move(candidate)) : std::nullopt;
}

void SheetBlockEditor::draw_layout_controls() {
    draw_field_label("Layout");
    if (std::optional<Layout> selected_layout =
            draw_layout_combo("##layout", layouts_, layout_.name)) {
        layout_ = std::move(*selected_layout);
        is_adding_block_ = true;
    }
    if (draw_wide_button(is_adding_block_ ? "Now Click on the Sheet###add"
                                          : "Add an Outline###add")) {
        is_adding_block_ = !is_adding_block_;
    }
}

void SheetBlockEditor::draw_outlines(const TilesetCandidate& candidate) const {
    const SheetGrid& grid = candidate.sheet_candidate.grid;
    const auto to_screen_rect = [&](Rect cells) {
        return viewport_.to_screen_rect(sheet_cells_to_pixels(grid, cells));
    };
    const auto [column_count, row_count] = grid.get_size_in_cells(image_.get_image().size());
    if (candidate.sheet_candidate.blocks.empty() &&
        grid.tile_size.width * viewport_.get_zoom() >= 6) {
        const Color line_color = with_alpha(white, 28);
        for (int column = 0; column < column_count && row_count > 0; ++column) {
            stroke_rect(to_screen_rect({column, 0, 1, row_count}), line_color);
        }
        for (int row = 0; row < row_count && column_count > 0; ++row) {
            stroke_rect(to_screen_rect({0, row, column_count, 1}), line_color);
        }
    }
    for (const Tileset& tileset : candidate.tilesets) {
        for (const Prop& prop : tileset.props) {
            stroke_rect(viewport_.to_screen_rect(prop.region), with_alpha(white, 170));
        }
    }
    for (const PlacedBlock& block : candidate.sheet_candidate.blocks) {
        draw_highlight(to_screen_rect(block.get_cell_rect()), colors::accent);
    }
}

/// Adds the best reading of `cells` as a terrain.
std::optional<SheetCandidate> SheetBlockEditor::place_patch(SheetCandidate candidate, Rect cells) {
    const Scheme scheme =
        candidate.blocks.empty() ? Scheme::corners : get_supported_schemes(candidate).front();
    const Tileset tileset{.scheme = scheme,
                          .tile_size = candidate.grid.tile_size,
                          .sheets = {{image_, candidate.grid, candidate.color_key}}};
    for (const TerrainProposal& proposal : propose_terrains(tileset, 0, cells)) {
        for (const Block& block : proposal.terrain.blocks) {
            place_block(candidate, {block.layout, block.origin});
        }
        if (!proposal.terrain.blocks.empty()) {
            error_message_ = {};
            return candidate;
        }
    }
    error_message_ = "Those tiles do not make a terrain. Drag over a patch with its corners and "
                     "edges, such as 3 × 3 tiles.";
    return std::nullopt;
}

/// Draws the dragged outline, and places `block` when the button is released.
std::optional<SheetCandidate> SheetBlockEditor::drag_block(SheetCandidate candidate,
                                                           const PlacedBlock& block) {
    const Rect screen_rect =
        viewport_.to_screen_rect(sheet_cells_to_pixels(candidate.grid, block.get_cell_rect()));
    fill_rect(screen_rect, with_alpha(white, 40));
    draw_highlight(screen_rect, white);
    if (!viewport_.get_pointer().is_released) {
        return std::nullopt;
    }
    const std::optional<PlacedBlock> original_block = std::exchange(dragged_block_, std::nullopt);
    is_adding_block_ = false;
    error_message_ = {};
    if (original_block == block) {
        return std::nullopt;
    }
    std::erase(candidate.blocks, original_block);
    place_block(candidate, block);
    return candidate;
}

} // namespace ecotone::ui
