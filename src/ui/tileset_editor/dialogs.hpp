#pragma once

#include "ui/ui.hpp"

/// Dialogs that create and save tilesets. Call these functions between frames.
namespace ecotone::ui {

enum class SheetPurpose {
    any,
    /// For the current map. No terrain is searched for.
    tile_layer,
};

/// Analyzes images and directories as a job, then offers to paint with them.
void open_sheet_dialog(Ui& ui, const std::vector<Path>& paths,
                       SheetPurpose purpose = SheetPurpose::any);
void open_generate_tileset_dialog(Ui& ui);
/// `tileset` must belong to the current document.
void prompt_save_tileset(Ui& ui, const TilesetPtr& tileset,
                         const std::function<void()>& on_saved = {});

} // namespace ecotone::ui
