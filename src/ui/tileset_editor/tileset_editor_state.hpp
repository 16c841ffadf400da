#pragma once

#include "detect/seam_check.hpp"
#include "editor/tileset_editor/feature_edits.hpp"
#include "tileset/coverage.hpp"
#include "ui/ui.hpp"

namespace ecotone::ui {

struct TilesetValidation {
    TilesetPtr tileset;
    Coverage coverage{};
    std::vector<Seam> seams{};
};

/// State shared by the tileset editor's panels: the edited tileset and the selection within it.
struct TilesetEditorState {
    enum InspectorTab : int { tile_tab, neighbors_tab, checks_tab, props_tab };
    enum LowerTab : int { sample_tab, readings_tab };
    enum TerrainTab : int { basics_tab, face_tab, slopes_tab };

    /// Index into the current map's tilesets.
    int tileset_index = 0;
    TilesetPtr tileset{};
    TerrainRules rules{};
    /// See `get_composer`.
    std::shared_ptr<TileComposer> composer{};
    /// Null if a sheet image fails to load; see `atlas_error`.
    std::shared_ptr<Atlas> atlas{};
    std::string atlas_error{};
    /// All known layouts, plus `base-n` for the tileset's terrain count.
    std::vector<Layout> layouts{};
    /// Null until validation of this exact `tileset` has finished.
    const TilesetValidation* validation = nullptr;

    Terrain terrain = 0;
    /// Keeps the same terrain selected when the terrain list changes.
    std::string terrain_name{};
    int sheet_index = 0;
    /// Selection on the current sheet, in tiles.
    Rect selected_cells{};
    int prop_index = 0;
    Pattern neighborhood{};
    int inspector_tab = tile_tab;
    int terrain_tab = basics_tab;
    /// Selection in the grid of the face or slope art of `terrain`.
    std::optional<FeatureSlot> feature_slot{};
    /// Layout of the block being placed for `terrain`. Its outline follows the mouse over the
    /// sheet.
    std::optional<Layout> placement_layout{};

    /// Dragging on the sheet paints `terrain` onto tile labels, instead of selecting tiles.
    bool is_label_brush_active = false;
    int lower_tab = sample_tab;

    /// Sheet region to scroll into view, in pixels.
    std::optional<Rect> focus_request{};
    /// The sheet tile under the mouse. The sample panel highlights its uses.
    SheetTile hovered_tile{};
    /// Source tiles of the tile under the mouse. The sheet panel highlights them.
    std::vector<SheetTile> highlighted_tiles{};

    const TerrainDefinition& get_terrain_definition() const { return tileset->terrains[terrain]; }
    SheetTile get_selected_tile() const {
        return selected_cells.empty()
                   ? SheetTile{}
                   : SheetTile::from_cell(sheet_index, selected_cells.get_origin());
    }

    /// Created on first use. Precondition: `atlas` is not null.
    TileComposer& get_composer();

    /// Switches to `new_tileset` and resets the selections that are no longer valid.
    void set_tileset(Ui& ui, const TilesetPtr& new_tileset);
    /// Also focuses the terrain's art and resets `neighborhood`.
    void select_terrain(Terrain new_terrain);
    /// Returns an unused name, and selects the terrain with that name once it is added.
    std::string reserve_terrain_name();
    void select_tile(SheetTile tile);
    void focus_cells(int new_sheet_index, Rect cells);

    /// Applies `change` as one undo step, after the current frame.
    void apply_edit(Ui& ui, std::string name, TilesetEdit change) const;
    /// Like `apply_edit`, but merges into the last undo step. For typing and dragging.
    void apply_merged_edit(Ui& ui, std::string name, TilesetEdit change) const;
};

} // namespace ecotone::ui
