#pragma once

#include "ui/tileset_editor/panels.hpp"

namespace ecotone::ui {

/// Editor for the current map's tilesets. It replaces the canvas and its panels.
class TilesetEditor {
public:
    void draw(Ui& ui, Rect screen_rect);

    /// Returns the Tileset menu. The commands hold references to this object and `ui`. Also
    /// extends Undo and Redo in `ui.commands` to the sample.
    Commands make_commands(Ui& ui);

private:
    enum Page : int { sheet_page, compare_page };

    static TilesetValidation validate_tileset(const TilesetPtr& tileset);

    /// Returns the current document's tileset being edited, or else the active layer's. May be
    /// null.
    TilesetPtr get_selected_tileset(const Editor& editor) const;
    void open_page(Editor& editor, Page page);
    void sync_state(Ui& ui, const TilesetPtr& tileset);
    void draw_header(Ui& ui);
    void draw_validation_summary();
    void draw_sheet_page(Ui& ui);
    void draw_terrain_pane(Ui& ui);
    void draw_lower_pane(Ui& ui);
    void draw_inspector(Ui& ui);
    /// Null unless the sample belongs to the tileset editor that is shown.
    PreviewMap* find_shown_sample(const Editor& editor);
    /// Makes Undo or Redo take the sample's steps in turn with the document's.
    void extend_history_command(Ui& ui, Command& command);

    const Document* document_ = nullptr;
    TilesetEditorState state_;
    int page_ = sheet_page;
    SheetPanel sheet_panel_;
    SamplePanel sample_panel_;
    /// The `EditState::map_key` and tileset index that the sample was painted for.
    std::pair<int, int> sample_owner_;
    ReadingsPanel readings_panel_;
    ComparePanel compare_panel_;
    ShapeEditor shape_editor_;
    AsyncValue<TilesetPtr, TilesetValidation> validation_{validate_tileset};
};

/// Disables, while the tileset editor is open, the commands that would modify the hidden map.
void restrict_commands_to_canvas(const Editor& editor, Commands& commands);

} // namespace ecotone::ui
