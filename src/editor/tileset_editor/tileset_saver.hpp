#pragma once

#include "editor/editor.hpp"
#include "io/file_io.hpp"

namespace ecotone {

/// Writes tilesets in a job. An image without a file is written next to its tileset, under an
/// unused name.
class TilesetSaver {
public:
    /// Writes `tileset` to `file`, replacing whatever is there now. `source` is its open tileset,
    /// if it has one.
    void add_tileset(TilesetHandle source, TilesetPtr tileset, const Path& file);
    /// Adds the edited tilesets that `document` uses or has edited. One that has no file, or whose
    /// file has changes that were not loaded, goes in a new file next to `map_file`.
    void add_modified_tilesets(Editor& editor, const Document& document, const Path& map_file);

    /// For the job's thread. Returns `map` with the new locations of its tilesets.
    Map stage_tilesets(FileTransaction& transaction, Map map = {});
    /// For the job's thread, after the commit.
    void read_stamps(const FileTransaction& transaction);
    /// For the job's completion. Makes `document`, if not null, use the written files.
    void finish(Editor& editor, Document* document) const;

private:
    struct Entry {
        TilesetHandle source;
        /// After staging, as it is written.
        TilesetPtr tileset;
        Path file;
        /// Before the commit, the stamp that `file` must have. Empty if any unused name will do.
        std::optional<FileStamp> stamp;
        /// What the map's layers point to, if the tileset gets another file.
        TilesetPtr instance{};
    };

    std::vector<Entry> entries_;
};

/// Writes one of the current document's tilesets. The document then uses that file.
void save_tileset_as(Editor& editor, const TilesetPtr& tileset, const Path& file,
                     std::function<void()> on_success = {});
/// Writes `source`, a tileset of the current document, in `layout`. A new file is opened. If `file`
/// is the source's own, the conversion is an undoable edit that keeps the old sheets.
void save_converted_tileset(Editor& editor, const TilesetPtr& source, const Layout& layout,
                            const Path& file);

} // namespace ecotone
