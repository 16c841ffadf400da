#pragma once

#include "editor/editor.hpp"
#include "editor/tileset_editor/tileset_transaction.hpp"

/// A tileset is edited as part of a map. A tileset opened by itself gets a small preview map, which
/// is never saved.
namespace ecotone {

/// True if the current tab shows the tileset editor. Always true for a tileset document.
bool is_tileset_editor_shown(const Editor& editor);
/// Loads a map, or a tileset with its preview map.
Map load_document(const Path& file);
/// Opens a new map for the first tileset of a .tsx or .tsj file, with a layer for each additional
/// tileset.
void open_tiled_tilesets(Editor& editor, const Path& file);
/// Opens a new map that uses `tileset`, and selects the brush.
void open_map_for_tileset(Editor& editor, Tileset tileset);

/// Edits one of the current document's tilesets as a job, because repairing a large map's borders
/// is slow. Sets a notice if any were repaired.
void edit_tileset_async(Editor& editor, const std::string& name, int tileset_index,
                        TilesetEdit edit);

} // namespace ecotone
