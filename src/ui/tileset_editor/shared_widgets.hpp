#pragma once

#include "editor/tileset_editor/async_value.hpp"
#include "ui/tileset_editor/tileset_editor_state.hpp"

/// Widgets shared by the tileset editor's panels and dialogs.
namespace ecotone::ui {

/// Updates `value`, waiting briefly so that a quick result shows in this frame. Otherwise requests
/// another frame and returns false.
template <class Input, class Output>
bool update_for_frame(Ui& ui, AsyncValue<Input, Output>& value,
                      const std::type_identity_t<Input>& input) {
    const bool is_ready = value.update(input, std::chrono::milliseconds(10));
    if (!is_ready) {
        ui.request_redraw(0);
    }
    return is_ready;
}

/// Draws a heading with a top margin.
void draw_section_heading(std::string_view name);
bool draw_wide_button(const char* name);
/// Draws a row of equal-width buttons. Returns true if `selected_index` changed.
bool draw_segmented_control(std::span<const std::string_view> names, int& selected_index);
/// A "Name" row. Returns the new name, trimmed, if it was edited and is neither empty nor taken by
/// another item. `item_kind` names that item in the warning.
std::optional<std::string>
draw_unique_name_field(std::string name, float label_width, std::string_view item_kind,
                       const std::function<bool(std::string_view)>& is_taken);
bool draw_point_field(const char* id, Point& value, int minimum, int maximum);

/// Returns the newly selected terrain among `candidates`, if any.
std::optional<Terrain> draw_terrain_combo(const char* id, const Tileset& tileset,
                                          std::span<const Terrain> candidates,
                                          Terrain selected_terrain);
/// Returns the newly selected layout, if any.
std::optional<Layout> draw_layout_combo(const char* id, std::span<const Layout> layouts,
                                        std::string_view selected_name);
/// Returns the known layouts, plus `base-n` if it supports `terrain_count` terrains.
std::vector<Layout> get_available_layouts(std::size_t terrain_count);

/// Edits a sheet's margin, spacing and color key. Returns true if any changed.
bool draw_sheet_grid_fields(SheetGrid& grid, std::optional<Color>& color_key, const Image& image);

/// Returns a block's bounds, centered on `cell` and clamped to the sheet if it fits. All in tiles.
Rect center_block_on_cell(Point cell, Size block_size, Size sheet_size);

/// The clicked button of `draw_neighbor_buttons`.
struct NeighborClick {
    /// Empty for the center button.
    std::optional<Direction> direction{};

    Terrain& get_terrain(Pattern& pattern) const {
        return direction ? pattern[*direction] : pattern.center;
    }
};

/// Draws `pattern` as 3×3 buttons, each with its contribution to `key`. Only positions that the
/// scheme reads are clickable. With `is_tile_pattern` (a tile, not a map position), a corner scheme
/// reads only corners.
std::optional<NeighborClick> draw_neighbor_buttons(Ui& ui, const TilesetEditorState& state,
                                                   const Pattern& pattern, Key key,
                                                   bool is_tile_pattern);
/// Returns what `direction` adds to `key`; 0 in `base-n`, whose keys are not bitmasks.
Key get_key_contribution(Scheme scheme, Key key, Direction direction);

/// `tile` is an ID in the atlas of `state`.
void draw_atlas_tile(Ui& ui, const TilesetEditorState& state, TileId tile, Rect screen_rect);

} // namespace ecotone::ui
